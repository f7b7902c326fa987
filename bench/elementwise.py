"""Copies and maps."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from .family import Dice, Entry, Family, described
from .machine import Machine
from .measure import Case
from .views import Form, ours, pointers, room, theirs

CODES = {"add": 0, "multiply": 2, "maximum": 6, "negative": 7, "less": 13}
DRAWN_DTYPES = [np.dtype(name) for name in "f4 f4 f4 f8 f8 f2 c8 u1 i4 i8".split()]


def table(machine: Machine) -> Iterator[Entry]:
    count = machine.operand_bytes // 4
    side, matrix = 1 << count.bit_length() // 2, Form((count // 1024, 1024))
    for name, form in {
        "copy": Form((count,)),
        "copy of 1001 of 1024 columns": Form((count // 1024, 1001), gap=23),
        f"transpose of {(count // side, side)}": Form((side, count // side), order=(1, 0)),
        f"transpose of {(count // 3, 3)}": Form((3, count // 3), order=(1, 0)),
    }.items():
        yield name, partial(copy, machine, form, Form(form.shape))
    yield "map: add", partial(map_, machine, "add", [matrix, matrix])
    yield "map: add a row", partial(map_, machine, "add", [matrix, Form((1024,))])
    yield "map: add a row of 3", partial(map_, machine, "add", [Form((count // 3, 3)), Form((3,))])
    yield "map: multiply by a scalar", partial(map_, machine, "multiply", [matrix, Form(())])
    yield "map: less", partial(map_, machine, "less", [matrix, matrix])


def draw(machine: Machine, dice: Dice) -> Entry:
    dtype, is_copy = dice.pick(DRAWN_DTYPES), dice.chance(0.4)
    target = (
        np.dtype(dice.pick(["f2", "f4", "f8"]))
        if is_copy and dtype.kind == "f" and dice.chance(0.3)
        else dtype
    )
    shape = dice.shape(dice.count(room(machine, dtype, target)), dice.pick([1, 2, 2, 3, 4]))
    first, offset = Form.draw(dice, shape, dtype), dice.gap()
    if is_copy:
        name = described(
            f"copy of {first}" + f" to {target}" * (target != dtype), **{"output offset": offset}
        )
        return name, partial(copy, machine, first, Form(shape, target, offset))
    op = dice.pick([op for op in CODES if dtype.kind != "c" or op not in ("maximum", "less")])
    broadcast = tuple(dice.pick([1, extent]) for extent in shape)
    second = Form.draw(dice, dice.pick([shape, shape, broadcast, shape[-1:], ()]), dtype)
    forms = [first] if op == "negative" else [first, second]
    name = described(f"{op} of {' and '.join(map(str, forms))}", **{"output offset": offset})
    return name, partial(map_, machine, op, forms, offset)


def sized(machine: Machine, size: int) -> Entry:
    form = Form((4096, size // 4 // 4096), order=(1, 0))
    return f"transpose of {form.shape[::-1]}", partial(copy, machine, form, Form(form.shape))


def copy(machine: Machine, source: Form, target: Form) -> Case:
    src, out = source.input(machine), target.output(machine)
    contenders = [ours(machine, out, "copy", out.for_qlin(machine), src.for_qlin(machine))]
    for name, module in machine.array_libraries():
        assign = module.Tensor.copy_ if module is machine.torch else module.copyto
        contenders.append(theirs(machine, out, name, module, partial(assign, out.of(module), src.of(module))))
    # PyTorch rounds a double twice on its way to a half.
    tolerance = 0 if source.dtype == target.dtype else np.finfo(target.dtype).eps
    expected = src.host[: out.checked_rows].astype(target.dtype)
    return Case(contenders, expected, tolerance, src.host.nbytes + out.host.nbytes)


def map_(machine: Machine, op: str, forms: list[Form], offset: int = 0) -> Case:
    inputs, shape = [form.input(machine, number) for number, form in enumerate(forms)], forms[0].shape
    out = Form(shape, bool if op == "less" else forms[0].dtype, offset).output(machine)
    arguments = CODES[op], pointers(machine, inputs), len(inputs), out.for_qlin(machine)
    contenders = [ours(machine, out, "map", *arguments)]
    for name, module in machine.array_libraries():
        work = partial(getattr(module, op), *(view.of(module) for view in inputs), out=out.of(module))
        contenders.append(theirs(machine, out, name, module, work))
    expected = getattr(np, op)(*(np.broadcast_to(view.host, shape)[: out.checked_rows] for view in inputs))
    # A complex product may or may not be fused.
    tolerance = 4 * np.finfo(expected.dtype).eps if np.iscomplexobj(expected) else 0
    return Case(contenders, expected, tolerance, sum(view.host.nbytes for view in [out, *inputs]))


FAMILY = Family("copies and maps", table, draw, sized)
