"""Advanced indexing of rows. The table selects a quarter of some rows of floats, by 64-bit indices."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from .data import Data
from .family import Dice, Entry, Family, described
from .foreign import Array
from .machine import Machine
from .measure import Case
from .views import Form, View, ours, pointers, room, theirs

WIDTHS = [1, 3, 16, 128]
UNIQUE = 4
HOT_SHARE = 16
"""A hot index gets this share of the positions, since peers add them one after another."""


@dataclass(frozen=True)
class Selection:
    rows: int
    width: int
    count: int
    kind: str = "uniform"
    """Or "unique", or "hot" for one row over and over."""
    tensors: int = 1
    """With two, the rows form a matrix."""
    dtype: Any = np.float32
    index_dtype: Any = np.int64
    offset: int = 0

    @property
    def row(self) -> tuple[int, ...]:
        return (self.width,) * (self.width > 1)

    @property
    def columns(self) -> int:
        return 1 << self.rows.bit_length() // 2 if self.tensors == 2 else 1

    @property
    def indexed(self) -> Form:
        outer = (self.rows // self.columns, self.columns)[: self.tensors]
        return Form(outer + self.row, self.dtype, self.offset)

    @property
    def selected(self) -> Form:
        return Form((self.count, *self.row), self.dtype)


def quarter(machine: Machine, width: int) -> Selection:
    """Of a power of two of rows, within a GPU's operand or half of the CPU's."""
    floats = machine.operand_bytes // (4 if machine.is_gpu else 8)
    rows = 1 << (floats // width).bit_length() - 1
    return Selection(rows, width, rows // 4)


def table(machine: Machine) -> Iterator[Entry]:
    for width in WIDTHS:
        plain = quarter(machine, width)
        hot = replace(plain, kind="hot", count=plain.count // HOT_SHARE)
        yield f"get, width {width}", partial(get, machine, plain)
        yield f"set, last wins, width {width}", partial(update, machine, plain, False)
        yield f"add, uniform indices, width {width}", partial(update, machine, plain, True)
        yield f"set, unique, width {width}", partial(update, machine, replace(plain, kind="unique"), False)
        yield f"add, one hot index, width {width}", partial(update, machine, hot, True)
    pairs = replace(quarter(machine, 1), tensors=2)
    yield "get, two index tensors", partial(get, machine, pairs)
    yield "set, last wins, two index tensors", partial(update, machine, pairs, False)
    yield "set, a scalar, width 128", partial(fill_rows, machine, quarter(machine, 128))
    yield "get, a mask", partial(masked, machine, Form((pairs.rows,)), 0.25, False)
    yield "set, a mask", partial(masked, machine, Form((pairs.rows,)), 0.25, True)
    for name, memory in [("device", machine.memory), ("ordinary", None)][machine.is_native :]:
        for size, rows in [("1024", 1024), ("all", machine.operand_bytes // 4)]:
            yield (
                f"set, 16 of {size} rows in {name} memory",
                partial(sparse_set, machine, rows, memory is None),
            )


def draw(machine: Machine, dice: Dice) -> Entry:
    op = dice.pick(["get", "get", "get", "set", "set", "set unique", "add", "add", "fill", "mask"])
    dtype = np.dtype(dice.pick(["f4", "f4", "f8"] + ["u1", "i4", "i8", "c8"] * (op != "add")))
    elements = dice.count(room(machine, dtype, "f4"))
    width = 1 if dice.chance(0.3) else dice.size(2, min(1024, elements // 8))
    rows, offset = elements // width, dice.gap()
    if op == "mask":
        form, share, sets = (
            Form((rows, width)[: 1 + (width > 1)], dtype, offset),
            dice.pick([0.02, 0.5]),
            dice.chance(0.5),
        )
        return f"{'set' if sets else 'get'} {share:.0%} of {form} by a mask", partial(
            masked, machine, form, share, sets
        )
    kind, tensors = "unique" if op == "set unique" else "uniform", 2 if dice.chance(0.15) else 1
    count = dice.size(max(1, rows // 64), rows // 4 if kind == "unique" else rows)
    selection = Selection(
        rows, width, count, kind, tensors, dtype, np.dtype(dice.pick(["i8", "i8", "i4"])), offset
    )
    makers = {"get": partial(get, machine), "fill": partial(fill_rows, machine)}
    name = described(f"{op} {count} of {selection.indexed}", f"{tensors} x {selection.index_dtype} indices")
    return name, partial(makers.get(op, partial(update, machine, adds=op == "add")), selection)


def sized(machine: Machine, size: int) -> Entry:
    rows = size // 4 // 4
    return f"add {rows // 4} of {rows} rows of 4", partial(
        update, machine, Selection(rows, 4, rows // 4), True
    )


def distinct_rows(rows: int, count: int) -> Array:
    """Multiplying by an odd number and folding the high bits down both permute a power of two of rows."""
    bits, mixed = rows.bit_length() - 1, np.arange(count, dtype=np.uint32)
    for _ in range(3):
        mixed *= np.uint32(0x9E3779B1)
        mixed &= np.uint32((1 << bits) - 1)
        mixed ^= mixed >> (bits + 1) // 2
    return mixed.astype(np.int64)


@lru_cache(maxsize=1)
def random_indices(selection: Selection) -> tuple[Array, list[View]]:
    """The rows that are selected, and the index tensors that select them."""
    rows = selection.rows // selection.columns * selection.columns
    match selection.kind:
        case "unique":
            flat = distinct_rows(rows, selection.count)
        case "hot":
            flat = np.full(selection.count, 1)
        case _:
            flat = np.random.default_rng(2).integers(rows, size=selection.count)
    parts = np.divmod(flat, selection.columns) if selection.tensors == 2 else (flat,)
    return flat, [View(Data(part.astype(selection.index_dtype, copy=False))) for part in parts]


def get(machine: Machine, selection: Selection) -> Case:
    (flat, indices), tensors = random_indices(selection), selection.tensors
    src, out = selection.indexed.input(machine), selection.selected.output(machine)
    arguments = src.for_qlin(machine), pointers(machine, indices), tensors, out.for_qlin(machine), 0
    contenders = [ours(machine, out, "index_get", *arguments)]
    for name, module in machine.array_libraries():
        source, key, target = src.of(module), tuple(index.of(module) for index in indices), out.of(module)
        if tensors > 1 or module is machine.torch:
            contenders.append(theirs(machine, out, name, module, partial(operator.getitem, source, key)))
        if tensors == 1 and module is machine.torch:
            select = partial(module.index_select, source, 0, key[0], out=target)
            contenders.append(theirs(machine, out, f"{name} index_select", module, select))
        elif tensors == 1:
            # NumPy's default mode copies through a buffer.
            take = partial(source.take, key[0], 0, target, *["wrap"] * (module is np))
            contenders.append(theirs(machine, out, f"{name} take", module, take))
    return Case(contenders, src.host.reshape(-1, *selection.row)[flat[: out.checked_rows]])


def deterministically(torch: Any, work: Callable[[], object]) -> None:
    """use_deterministic_algorithms does the same, but takes microseconds."""
    torch.set_deterministic_debug_mode("error")
    try:
        work()
    finally:
        torch.set_deterministic_debug_mode("default")


def update(machine: Machine, selection: Selection, adds: bool) -> Case:
    (flat, indices), is_unique = random_indices(selection), selection.kind == "unique"
    dst, values = selection.indexed.output(machine), selection.selected.input(machine)
    arguments = dst.for_qlin(machine), pointers(machine, indices), len(indices), values.for_qlin(machine)
    contenders = [ours(machine, dst, "index_add" if adds else "index_set", *arguments, UNIQUE * is_unique)]
    for name, module in machine.array_libraries():
        target, key, source = dst.of(module), tuple(index.of(module) for index in indices), values.of(module)
        if module is machine.torch and not is_unique:
            module.utils.deterministic.fill_uninitialized_memory = False
            work = partial(deterministically, module, partial(target.index_put_, key, source, adds))
            contenders.append(theirs(machine, dst, f"{name} deterministic", module, work))
        elif module is np or is_unique:
            work = partial(np.add.at if adds else operator.setitem, target, key, source)
            contenders.append(theirs(machine, dst, name, module, work))

    expected = np.zeros(dst.host[: dst.checked_rows].shape, np.float64 if adds else selection.dtype)
    checked = expected.reshape(-1, *selection.row)
    positions = np.flatnonzero(flat < len(checked))
    if selection.kind == "hot":
        checked[1] = values.host.sum(0, np.float64)
    elif adds:
        np.add.at(checked, flat[positions], values.host[positions])
    else:
        checked[flat[positions]] = values.host[positions]
    terms = selection.count if selection.kind == "hot" else 1
    return Case(contenders, expected, 100 * np.finfo(selection.dtype).eps * terms**0.5 if adds else 0)


def fill_rows(machine: Machine, selection: Selection) -> Case:
    flat, indices = random_indices(selection)
    dst, scalar = selection.indexed.output(machine), Form((), selection.dtype).input(machine)
    arguments = dst.for_qlin(machine), pointers(machine, indices), len(indices), scalar.for_qlin(machine), 0
    contenders = [ours(machine, dst, "index_set", *arguments)]
    for name, module in machine.array_libraries():
        key = tuple(index.of(module) for index in indices)
        work = partial(operator.setitem, dst.of(module), key, scalar.of(module))
        contenders.append(theirs(machine, dst, name, module, work))
    expected = np.zeros_like(dst.host[: dst.checked_rows])
    checked = expected.reshape(-1, *selection.row)
    checked[flat[flat < len(checked)]] = scalar.host
    return Case(contenders, expected)


def masked(machine: Machine, form: Form, share: float, sets: bool) -> Case:
    truths = machine.random(np.float32).host[: form.shape[0]] > 1 - 2 * share
    truths[0] = True
    mask, selected = View(Data(truths)), Form((int(np.count_nonzero(truths)), *form.shape[1:]), form.dtype)
    out, src = (form if sets else selected).output(machine), (selected if sets else form).input(machine)
    indexed, values = (out, src) if sets else (src, out)
    arguments = indexed.for_qlin(machine), pointers(machine, [mask]), 1, values.for_qlin(machine), 0
    contenders = [ours(machine, out, "index_set" if sets else "index_get", *arguments)]
    for name, module in machine.array_libraries():
        operands = indexed.of(module), mask.of(module), *[values.of(module)] * sets
        work = partial(operator.setitem if sets else operator.getitem, *operands)
        contenders.append(theirs(machine, out, name, module, work))
    if not sets:
        return Case(contenders, src.host[np.flatnonzero(truths)[: out.checked_rows]], keeps_alive=mask)
    expected, window = np.zeros_like(out.host[: out.checked_rows]), truths[: out.checked_rows]
    expected[window] = src.host[: np.count_nonzero(window)]
    return Case(contenders, expected, keeps_alive=mask)


def sparse_set(machine: Machine, rows: int, is_ordinary: bool) -> Case:
    """The time should not depend on the number of rows."""
    dst, values = Form((rows,)).output(machine), Form((16,)).input(machine)
    indices = View(Data(np.arange(16) * (rows // 16)))
    target = dst.for_qlin(machine)
    if is_ordinary:
        target.contents.data = dst.address(None)
    arguments = target, pointers(machine, [indices]), 1, values.for_qlin(machine), 0
    contender = ours(machine, dst, "index_set", *arguments)
    if is_ordinary:
        contender.result = lambda: dst.host[indices.host]
        return Case([contender], values.host, keeps_alive=indices)
    expected, is_checked = np.zeros(dst.checked_rows, np.float32), indices.host < dst.checked_rows
    expected[indices.host[is_checked]] = values.host[is_checked]
    return Case([contender], expected, keeps_alive=indices)


FAMILY = Family("indexing", table, draw, sized)
