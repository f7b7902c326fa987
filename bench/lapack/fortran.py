"""The CPU's libraries as peers: a loop in C over their LAPACK, and MKL's batch of LU."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ..constants import COL_MAJOR, LEFT, LOWER, NO_TRANS, NON_UNIT
from ..foreign import Array, Step, bind, by_value, looped
from ..machine import Machine
from ..peers import Cblas
from .operands import Batch, Method, Operands, Problem, Solver, lasts


def by_address(blas: Cblas, *arguments: Any) -> list[Any]:
    return [np.array(value, blas.integer).ctypes if isinstance(value, int) else value for value in arguments]


def loop(blas: Cblas, on: Operands, *arguments: Any, routine: str = "") -> Step:
    """Fortran's arguments end with `info` and the lengths of the characters."""
    stepping = [value.each if isinstance(value, Batch) else value for value in arguments]
    function = blas[f"{on.problem.typed(routine or on.problem.routine)}_"]
    return looped(on.count, function, *by_address(blas, *stepping, 0), 1, 1)


def work(on: Operands) -> tuple[Any, int]:
    """An array and its length, enough for any of these routines to run blocked."""
    larger = max(on.problem.m, on.problem.n, on.problem.nrhs)
    length = 5 * larger**2 + 256 * larger + 8192
    return np.zeros(length, on.problem.dtype).ctypes, length


def getrf(blas: Cblas, on: Operands, original: Array) -> Solver:
    n, a, ipiv = on.problem.n, on.input(original), on.output(on.problem.n, dtype=blas.integer)
    return Solver(loop(blas, on, n, n, a, a.ld, ipiv), lasts(a, ipiv))


def getrf_batch(mkl: Cblas, on: Operands, original: Array) -> Solver:
    n, a, ipiv = on.problem.n, on.input(original), on.output(on.problem.n, dtype=mkl.integer)
    info = on.output(dtype=mkl.integer)
    operands = (
        a.address,
        *by_address(mkl, *a.sizes),
        ipiv.address,
        *by_address(mkl, n, on.count),
        info.address,
    )
    run = bind(mkl[f"{on.problem.letter}getrf_batch_strided"], *by_address(mkl, n, n), *operands)
    return Solver(run, lasts(a, ipiv))


def gesv(blas: Cblas, on: Operands, original: Array, sides: Array) -> Solver:
    a, ipiv, b = on.input(original), on.output(on.problem.n, dtype=blas.integer), on.input(sides)
    return Solver(loop(blas, on, *sides.shape[1:], a, a.ld, ipiv, b, b.ld), lasts(b))


def potrf(blas: Cblas, on: Operands, original: Array) -> Solver:
    a = on.input(original)
    return Solver(loop(blas, on, b"L", on.problem.n, a, a.ld), lasts(a))


def trsm(blas: Cblas, on: Operands, triangle: Array, sides: Array) -> Solver:
    a, b, one = on.input(triangle, False), on.input(sides), by_value(on.problem.dtype.type(1))
    arguments = COL_MAJOR, LEFT, LOWER, NO_TRANS, NON_UNIT, *sides.shape[1:], one, a.each, a.ld, b.each, b.ld
    return Solver(looped(on.count, blas[f"cblas_{on.problem.letter}trsm"], *arguments), lasts(b))


def syevd(blas: Cblas, on: Operands, original: Array) -> Solver:
    a, w = on.input(original), on.output(on.problem.n, dtype=on.problem.real)
    spaces = [value for _ in range(2 + np.iscomplexobj(original)) for value in work(on)]
    return Solver(loop(blas, on, b"V", b"L", on.problem.n, a, a.ld, w, *spaces), lasts(w, a))


def gesdd(blas: Cblas, on: Operands, original: Array) -> Solver:
    (_, m, n), k, a = original.shape, min(original.shape[1:]), on.input(original)
    u, s, vt = on.output(m, k), on.output(k, dtype=on.problem.real), on.output(k, n)
    spaces = *work(on), *(work(on)[0] for _ in range(1 + np.iscomplexobj(original)))
    run = loop(blas, on, b"S", m, n, a, a.ld, s, u, u.ld, vt, vt.ld, *spaces, routine="gesdd")
    return Solver(run, lasts(u, s, vt))


def geqrf(blas: Cblas, on: Operands, original: Array) -> Solver:
    a, tau = on.input(original), on.output(min(original.shape[1:]))
    return Solver(loop(blas, on, *original.shape[1:], a, a.ld, tau, *work(on)), lasts(a, tau))


def orgqr(blas: Cblas, on: Operands, factors: Array, scalars: Array) -> Solver:
    a, tau = on.input(factors), on.input(scalars, False)
    return Solver(loop(blas, on, *factors.shape[1:], on.problem.n, a, a.ld, tau, *work(on)), lasts(a))


def gels(blas: Cblas, on: Operands, original: Array, sides: Array) -> Solver:
    a, b, sizes = on.input(original), on.input(sides), (*original.shape[1:], on.problem.nrhs)
    return Solver(loop(blas, on, b"N", *sizes, a, a.ld, b, b.ld, *work(on)), lasts(b))


FOR_ANY_BATCH: dict[str, Method] = {"getrf": getrf, "gesv": gesv, "potrf": potrf, "trsm": trsm}
FOR_FEW: dict[str, Method] = {"syevd": syevd, "gesvd": gesdd, "geqrf": geqrf, "orgqr": orgqr, "gels": gels}
FEW = 100
"""NumPy loops over these same routines, but on few matrices its microseconds in Python would show."""


def methods(machine: Machine, problem: Problem) -> Iterator[tuple[str, Method]]:
    method = (FOR_ANY_BATCH | (FOR_FEW if problem.batch <= FEW else {})).get(problem.routine)
    for blas in machine.cblas:
        if method:
            yield blas.name, partial(method, blas)
        if blas.name == "MKL" and problem.routine == "getrf" and problem.batch > 1:
            yield "MKL getrf_batch", partial(getrf_batch, blas)
