"""Batched LU and Cholesky on the native CPU, against MKL's batch routines and NumPy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .foreign import Array, bind, in_turn
from .machine import MIB, Machine
from .measure import Case, Cases, Contender, seconds
from .reductions import DTYPES

COL_MAJOR, ROW_MAJOR, LOWER = 102, 101, 122
ORDERS = [3, 4, 6, 8, 9, 12, 16, 24, 32, 33, 48, 64, 100, 128, 256]
FEW_ORDERS = [4, 16, 64, 256]
SMOKE_ORDERS = [3, 33]
CHECKED_MATRICES = 64


def cases(machine: Machine) -> Cases:
    if not machine.is_native:
        return
    for routine in (getrf, gesv, potrf):
        for letter, dtype in DTYPES.items():
            orders = ORDERS if letter in "sd" and routine is not potrf else FEW_ORDERS
            for n in SMOKE_ORDERS if machine.smoke else orders:
                batch = (MIB // 8 if machine.smoke else 32 * MIB) // (n * n * np.dtype(dtype).itemsize)
                name = f"{letter}{routine.__name__}, n = {n}, batch {batch}"
                yield name, partial(routine, machine, letter, n, batch)


def random(letter: str, *shape: int) -> Array:
    dtype = np.dtype(DTYPES[letter])
    real = np.finfo(dtype).dtype
    parts = np.random.default_rng(len(shape)).random((*shape, dtype.itemsize // real.itemsize), real)
    values: Array = (2 * parts - 1).view(dtype)
    return values.reshape(shape)


def in_place(
    name: str, call: Callable[[], object], inputs: list[tuple[Array, Array]], ratio: Callable[[], Any]
) -> Contender:
    """Restores each array from its original before a run, and leaves that out of the time."""
    restore = in_turn(*(partial(np.copyto, array, original) for array, original in inputs))

    def timer() -> float:
        restore()
        return seconds(call)

    return Contender(name, in_turn(restore, call), ratio, timer)


def residual_case(contenders: list[Contender]) -> Case:
    """Each result is a residual ratio, which LAPACK's own tests want below 30."""
    return Case(contenders, 0, 30)


def sample(array: Array) -> Array:
    """Matrices from all over the batch, in double precision."""
    return array[:: max(1, len(array) // CHECKED_MATRICES)].astype(np.result_type(array, np.float64))


def worst_ratio(residuals: Array, scales: Any, dtype: Any) -> Any:
    return np.max(norms(residuals) / scales) / (np.finfo(dtype).eps / 2)


def norms(matrices: Array) -> Any:
    return np.linalg.norm(matrices, 1, (1, 2))


def mkl_routine(machine: Machine, name: str, *arguments: Any) -> Callable[[], object] | None:
    """By Fortran's convention, with 32-bit integers."""
    mkl = next((blas.c for blas in machine.cblas if blas.name == "MKL"), None)
    arrays = [np.array(value, np.int32) if isinstance(value, int) else value for value in arguments]
    return bind(mkl[name], *(array.ctypes for array in arrays)) if mkl else None


def getrf(machine: Machine, letter: str, n: int, batch: int) -> Case:
    """Column-major, as MKL's batch is."""
    original = random(letter, batch, n, n)
    a = original.copy()

    def ratio(ipiv: Array) -> Any:
        factors, swapped = sample(a).swapaxes(1, 2), sample(original).swapaxes(1, 2)
        each = np.arange(len(factors))
        for k, rows in enumerate(sample(ipiv).astype(int).T - 1):
            swapped[each, k], swapped[each, rows] = swapped[each, rows], swapped[each, k]
        product = (np.tril(factors, -1) + np.eye(n)) @ np.triu(factors)
        return worst_ratio(product - swapped, n * norms(swapped), a.dtype)

    ipiv, info = np.zeros((batch, n), np.int64), np.zeros(batch, np.int64)
    arguments = COL_MAJOR, n, n, a.ctypes, n, n * n, ipiv.ctypes, n, info.ctypes, batch
    run = machine.qlin.operation(f"{letter}getrf_batch", *arguments)
    contenders = [in_place("qlin", run, [(a, original)], partial(ratio, ipiv))]
    ipiv, info = np.zeros((batch, n), np.int32), np.zeros(batch, np.int32)
    if mkl := mkl_routine(machine, f"{letter}getrf_batch_strided", n, n, a, n, n * n, ipiv, n, batch, info):
        contenders.append(in_place("MKL", mkl, [(a, original)], partial(ratio, ipiv)))
    return residual_case(contenders)


def gesv(machine: Machine, letter: str, n: int, batch: int) -> Case:
    """Row-major, as NumPy is, with one right-hand side."""
    original_a, original_b = random(letter, batch, n, n), random(letter, batch, n, 1)
    a, b = original_a.copy(), original_b.copy()
    ipiv, info = np.zeros((batch, n), np.int64), np.zeros(batch, np.int64)
    solve = partial(np.linalg.solve, original_a, original_b)

    def ratio(x: Array) -> Any:
        matrices, x = sample(original_a), sample(x)
        return worst_ratio(matrices @ x - sample(original_b), norms(matrices) * norms(x), a.dtype)

    operands = a.ctypes, n, n * n, ipiv.ctypes, n, b.ctypes, 1, n, info.ctypes
    run = machine.qlin.operation(f"{letter}gesv_batch", ROW_MAJOR, n, 1, *operands, batch)
    ours = in_place("qlin", run, [(a, original_a), (b, original_b)], partial(ratio, b))
    return residual_case([ours, Contender("NumPy", solve, lambda: ratio(solve()))])


def potrf(machine: Machine, letter: str, n: int, batch: int) -> Case:
    """Against NumPy, since MKL has no strided batch for it."""
    half = random(letter, batch, n, n)
    original = half + half.conj().swapaxes(1, 2) + 3 * n * np.eye(n, dtype=half.dtype)
    a, info = original.copy(), np.zeros(batch, np.int64)
    factor = partial(np.linalg.cholesky, original)

    def ratio(factors: Array) -> Any:
        lower, matrices = np.tril(sample(factors)), sample(original)
        return worst_ratio(lower @ lower.conj().swapaxes(1, 2) - matrices, n * norms(matrices), a.dtype)

    arguments = ROW_MAJOR, LOWER, n, a.ctypes, n, n * n, info.ctypes, batch
    run = machine.qlin.operation(f"{letter}potrf_batch", *arguments)
    ours = in_place("qlin", run, [(a, original)], partial(ratio, a))
    return residual_case([ours, Contender("NumPy", factor, lambda: ratio(factor()))])
