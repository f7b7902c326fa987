"""qlin's call for each routine."""

from typing import Any

import numpy as np

from ..constants import LEFT, LOWER, NO_TRANS, NON_UNIT
from ..foreign import Array, Step, by_value
from .operands import Batch, Operands, Solver, lasts

THIN = 1


def call(on: Operands, *arguments: Any) -> Step:
    problem, flat = on.problem, []
    for argument in arguments:
        flat += [argument.address, *argument.sizes] if isinstance(argument, Batch) else [argument]
    return on.machine.qlin.operation(
        f"{problem.typed(problem.routine)}_batch", problem.layout, *flat, on.count
    )


def info(on: Operands) -> Batch:
    return on.output(dtype=np.int64)


def getrf(on: Operands, original: Array) -> Solver:
    a, ipiv = on.input(original), on.output(on.problem.n, dtype=np.int64)
    return Solver(call(on, on.problem.n, on.problem.n, a, ipiv, info(on)), lasts(a, ipiv))


def gesv(on: Operands, original: Array, sides: Array) -> Solver:
    a, ipiv, b = on.input(original), on.output(on.problem.n, dtype=np.int64), on.input(sides)
    return Solver(call(on, *sides.shape[1:], a, ipiv, b, info(on)), lasts(b))


def potrf(on: Operands, original: Array) -> Solver:
    a = on.input(original)
    return Solver(call(on, LOWER, on.problem.n, a, info(on)), lasts(a))


def trsm(on: Operands, triangle: Array, sides: Array) -> Solver:
    a, b, one = on.input(triangle, False), on.input(sides), by_value(on.problem.dtype.type(1))
    return Solver(call(on, LEFT, LOWER, NO_TRANS, NON_UNIT, *sides.shape[1:], one, a, b), lasts(b))


def syevd(on: Operands, original: Array) -> Solver:
    a, w = on.input(original), on.output(on.problem.n, dtype=on.problem.real)
    return Solver(call(on, True, LOWER, on.problem.n, a, w, info(on)), lasts(w, a))


def gesvd(on: Operands, original: Array) -> Solver:
    _, m, n = original.shape
    k = min(m, n)
    u, s, vt = on.output(m, k), on.output(k, dtype=on.problem.real), on.output(k, n)
    return Solver(call(on, THIN, m, n, on.input(original), s, u, vt, info(on)), lasts(u, s, vt))


def geqrf(on: Operands, original: Array) -> Solver:
    _, m, n = original.shape
    a, tau = on.input(original), on.output(min(m, n))
    return Solver(call(on, m, n, a, tau), lasts(a, tau))


def orgqr(on: Operands, factors: Array, tau: Array) -> Solver:
    _, m, n = factors.shape
    a = on.input(factors)
    return Solver(call(on, m, n, n, a, on.input(tau, False)), lasts(a))


def gels(on: Operands, original: Array, sides: Array) -> Solver:
    a, b = on.input(original), on.input(sides)
    return Solver(call(on, NO_TRANS, *original.shape[1:], on.problem.nrhs, a, b, info(on)), lasts(b))
