"""Reductions of a tensor over some of its axes."""

import ctypes
import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from .family import Dice, Entry, Family
from .machine import Machine
from .measure import Case
from .views import Form, ours, reduction, room, theirs

CODES = {"sum": 0, "mean": 2, "amin": 3, "amax": 4, "argmax": 6}


def entry(machine: Machine, op: str, form: Form, *axes: int) -> Entry:
    over = f"axis {axes[0]}" if len(axes) == 1 else f"axes {axes}"
    return f"{op} of {form} over {over}", partial(reduce, machine, op, form, axes)


def table(machine: Machine) -> Iterator[Entry]:
    count = machine.operand_bytes // 4
    cube, side = (count >> 16, 256, 256), 1 << count.bit_length() // 2
    for axis in range(3):
        yield entry(machine, "sum", Form(cube), axis)
    for shape in [(count // 3, 3), (count // 16, 16), (count // 96, 32, 3), (count // side, side)]:
        yield entry(machine, "sum", Form(shape), 1)
    yield entry(machine, "amax", Form(cube), 1)
    yield entry(machine, "argmax", Form((count // 4096, 4096)), 1)


def draw(machine: Machine, dice: Dice) -> Entry:
    op = dice.pick(["sum", "sum", *CODES])
    dtypes = ["f4", "f4", "f8"] + ["i1", "i4", "i8"] * (op != "mean") + ["c8"] * (op in ("sum", "mean"))
    dtype, ndim = np.dtype(dice.pick(dtypes)), dice.pick([2, 2, 3, 3, 4])
    # A result has up to 8 bytes for every two elements.
    form = Form.draw(dice, dice.shape(dice.count(room(machine, dtype, "f4")), ndim), dtype)
    reduced = 1 if op == "argmax" else dice.pick(range(1, ndim))
    return entry(machine, op, form, *sorted(dice.shuffled(range(ndim))[:reduced]))


def sized(machine: Machine, size: int) -> Entry:
    return entry(machine, "sum", Form((size // 4 // 4096, 64, 64)), 1)


def reduce(machine: Machine, op: str, form: Form, axes: tuple[int, ...]) -> Case:
    src, kept = form.input(machine), [axis for axis in range(len(form.shape)) if axis not in axes]
    axis, function = axes if len(axes) > 1 else axes[0], getattr(np, op)
    dtype = function(np.zeros(1, form.dtype)).dtype
    out = Form(tuple(form.shape[at] for at in kept), dtype).output(machine)
    arguments = src.for_qlin(machine), (ctypes.c_int32 * len(axes))(*axes), len(axes), out.for_qlin(machine)
    contenders = [ours(machine, out, "reduce", CODES[op], *arguments)]
    for name, module in machine.array_libraries():
        contenders.append(theirs(machine, out, name, module, reduction(module, op, src, axis, out)))
    window = src.host[(*[slice(None)] * kept[0], slice(out.checked_rows))]
    moved = src.host.nbytes + out.host.nbytes
    if op not in ("sum", "mean") or dtype.kind == "i":
        return Case(contenders, function(window, axis), 0, moved)
    terms = math.prod(form.shape[at] for at in axes)
    tolerance = 100 * np.finfo(dtype).eps * terms ** (0.5 if op == "sum" else -0.5)
    # NumPy adds along an outer axis in one chain, whose error in doubles can exceed the tolerance.
    wide = np.longdouble if dtype == np.float64 else np.result_type(dtype, np.float64)
    return Case(contenders, function(window, axis, wide), tolerance, moved)


FAMILY = Family("axis reductions", table, draw, sized)
