"""Axis reductions, copies and maps of floats."""

import ctypes
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .data import Data
from .machine import Machine
from .measure import Case, Cases
from .views import View, libraries, ours, pointers, theirs

REDUCTIONS = {"sum": 0, "amax": 4, "argmax": 6}
MAPS = {"add": 0, "multiply": 2, "less": 13}


def cases(machine: Machine) -> Cases:
    count = machine.operand_bytes // 4
    cube, side = (count >> 16, 256, 256), 1 << count.bit_length() // 2
    for axis in range(3):
        yield f"sum of {cube} over axis {axis}", partial(reduce, machine, "sum", cube, axis)
    for op, shape, axis in [
        ("sum", (count // 3, 3), 1),
        ("sum", (count // 16, 16), 1),
        ("sum", (count // 96, 32, 3), 1),
        ("sum", (count // side, side), 1),
        ("amax", cube, 1),
        ("argmax", (count // 4096, 4096), 1),
    ]:
        yield f"{op} of {shape} over axis {axis}", partial(reduce, machine, op, shape, axis)
    layouts: dict[str, Callable[[Any], Any]] = {
        "copy": lambda flat: flat,
        "copy of 1001 of 1024 columns": lambda flat: flat.reshape(-1, 1024)[:, :1001],
        f"transpose of {(count // side, side)}": lambda flat: flat.reshape(-1, side).T,
        f"transpose of {(count // 3, 3)}": lambda flat: flat[: count // 3 * 3].reshape(-1, 3).T,
    }
    for name, arrange in layouts.items():
        yield name, partial(copy, machine, arrange)
    matrix = (count // 1024, 1024)
    yield "map: add", partial(map_, machine, "add", matrix, matrix)
    yield "map: add a row", partial(map_, machine, "add", matrix, (1024,))
    yield "map: add a row of 3", partial(map_, machine, "add", (count // 3, 3), (3,))
    yield "map: multiply by a scalar", partial(map_, machine, "multiply", matrix, ())
    yield "map: less", partial(map_, machine, "less", matrix, matrix)


def reduce(machine: Machine, op: str, shape: tuple[int, ...], axis: int) -> Case:
    src, kept = View.shaped(machine.random(np.float32), *shape), shape[:axis] + shape[axis + 1 :]
    out = View.shaped(Data.blank(kept[0], np.int64) if op == "argmax" else machine.scratch, *kept)
    axes = ctypes.byref(ctypes.c_int32(axis))
    contenders = [
        ours(machine, out, "reduce", REDUCTIONS[op], src.for_qlin(machine), axes, 1, out.for_qlin(machine))
    ]
    for name, module in libraries(machine):
        work = partial(getattr(module, op), src.of(module), axis, out=out.of(module))
        contenders.append(theirs(machine, out, name, module, work))
    window = src.host[:, : out.checked_rows] if axis == 0 else src.host[: out.checked_rows]
    expected = getattr(np, op)(window.astype(np.float64), axis)
    return Case(
        contenders, expected, 1e-5 * shape[axis] ** 0.5 * (op == "sum"), src.host.nbytes + out.host.nbytes
    )


def copy(machine: Machine, arrange: Callable[[Any], Any]) -> Case:
    src = View(machine.random(np.float32), arrange)
    out = View.shaped(machine.scratch, *src.host.shape)
    contenders = [ours(machine, out, "copy", out.for_qlin(machine), src.for_qlin(machine))]
    for name, module in libraries(machine):
        assign = module.Tensor.copy_ if module is machine.torch else module.copyto
        contenders.append(theirs(machine, out, name, module, partial(assign, out.of(module), src.of(module))))
    return Case(contenders, src.host[: out.checked_rows], 0, 2 * out.host.nbytes)


def map_(machine: Machine, op: str, shape: tuple[int, ...], other_shape: tuple[int, ...]) -> Case:
    inputs = [View.shaped(machine.random(np.float32, k), *own) for k, own in enumerate([shape, other_shape])]
    out = View.shaped(Data.blank(inputs[0].host.size, bool) if op == "less" else machine.scratch, *shape)
    contenders = [ours(machine, out, "map", MAPS[op], pointers(machine, inputs), 2, out.for_qlin(machine))]
    for name, module in libraries(machine):
        work = partial(getattr(module, op), *(view.of(module) for view in inputs), out=out.of(module))
        contenders.append(theirs(machine, out, name, module, work))
    expected = getattr(np, op)(*(np.broadcast_to(view.host, shape)[: out.checked_rows] for view in inputs))
    return Case(contenders, expected, 0, sum(view.host.nbytes for view in [out, *inputs]))
