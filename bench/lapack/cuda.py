"""cuBLAS and cuSOLVER as peers. They are column-major, whatever qlin is."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from ..foreign import Array, Step, checked, create, in_turn
from ..peers import Cuda
from .operands import Batch, Method, Operands, Problem, Solver, lasts
from .ratios import adjoint

LOWER, UPPER = 0, 1
NO_TRANS, TRANS, CONJ_TRANS = 0, 1, 2
LEFT = NON_UNIT = 0
VECTORS = THIN = 1
DATA_TYPES = {"f": 0, "d": 1, "F": 4, "D": 5}
JACOBI_SVD_LIMIT = 32
WORKSPACE_LIMIT = 20 << 30


def cuda_of(on: Operands) -> Cuda:
    assert on.machine.cuda
    return on.machine.cuda


def cublas(on: Operands, routine: str, *arguments: Any) -> Step:
    cuda = cuda_of(on)
    return checked(cuda.cublas[f"cublas{on.problem.letter.upper()}{routine}"], cuda.plain_handle, *arguments)


def cusolver(on: Operands, routine: str, *arguments: Any) -> Step:
    cuda = cuda_of(on)
    assert cuda.cusolver
    typed = on.problem.typed(routine)
    name = routine if routine.startswith("X") else typed[0].upper() + typed[1:]
    return checked(cuda.cusolver[f"cusolverDn{name}"], cuda.solver, *arguments)


@cache
def defaults(cuda: Cuda, kind: str) -> int:
    """cuSOLVER's own settings: full accuracy and sorted values, as qlin gives."""
    assert cuda.cusolver
    return create(cuda.cusolver[f"cusolverDnCreate{kind}"])


def limited_workspace(on: Operands, size: int) -> int:
    if not 0 <= size <= WORKSPACE_LIMIT:
        raise RuntimeError(f"needs a workspace of {size} bytes")
    return on.workspace(size)


def workspace(on: Operands, routine: str, *arguments: Any, after: tuple[int, ...] = ()) -> tuple[int, int]:
    """Its address and length."""
    length = ctypes.c_int()
    cusolver(on, f"{routine}_bufferSize", *arguments, ctypes.byref(length), *after)()
    return limited_workspace(on, length.value * on.problem.dtype.itemsize), length.value


def workspaces(on: Operands, routine: str, *arguments: Any, after: tuple[int, ...] = ()) -> tuple[Any, ...]:
    """On the device and on the host, for the routines whose names start with X."""
    device, host = ctypes.c_size_t(), ctypes.c_size_t()
    cusolver(on, f"{routine}_bufferSize", *arguments, ctypes.byref(device), ctypes.byref(host), *after)()
    return (
        limited_workspace(on, device.value),
        device.value,
        ctypes.create_string_buffer(host.value),
        host.value,
    )


def info(on: Operands) -> int:
    return on.workspace(4 * on.count)


def host_info() -> Any:
    return ctypes.byref(ctypes.c_int())


def waited(on: Operands, steps: list[Step], outputs: Callable[[], list[Array]]) -> Solver:
    return Solver(in_turn(*steps, cuda_of(on).wait), outputs)


def data_types(problem: Problem) -> tuple[int, int]:
    return DATA_TYPES[problem.dtype.char], DATA_TYPES[problem.real.char]


def getrf_batched(on: Operands, original: Array, sides: Array | None = None) -> Solver:
    """And getrs, given right-hand sides."""
    n, a, ipiv = on.problem.n, on.input(original), on.output(on.problem.n, dtype=np.int32)
    factors = on.pointers(a), a.ld, ipiv.address
    factor = cublas(on, "getrfBatched", n, *factors, info(on), on.count)
    if sides is None:
        return waited(on, [factor], lasts(a, ipiv))
    b = on.input(sides)
    operands = *sides.shape[1:], *factors, on.pointers(b), b.ld, host_info(), on.count
    return waited(on, [factor, cublas(on, "getrsBatched", NO_TRANS, *operands)], lasts(b))


def getrf(on: Operands, original: Array, sides: Array | None = None) -> Solver:
    """Of one matrix; and getrs, given right-hand sides."""
    n, a, ipiv = on.problem.n, on.input(original), on.output(on.problem.n, dtype=np.int32)
    work, _ = workspace(on, "getrf", n, n, a.address, a.ld)
    factor = cusolver(on, "getrf", n, n, a.address, a.ld, work, ipiv.address, info(on))
    if sides is None:
        return waited(on, [factor], lasts(a, ipiv))
    b = on.input(sides)
    operands = *sides.shape[1:], a.address, a.ld, ipiv.address, b.address, b.ld, info(on)
    return waited(on, [factor, cusolver(on, "getrs", NO_TRANS, *operands)], lasts(b))


def potrf_batched(on: Operands, original: Array) -> Solver:
    a = on.input(original)
    operands = LOWER, on.problem.n, on.pointers(a), a.ld, info(on), on.count
    return waited(on, [cusolver(on, "potrfBatched", *operands)], lasts(a))


def potrf(on: Operands, original: Array) -> Solver:
    """Of one matrix."""
    a = on.input(original)
    operands = LOWER, on.problem.n, a.address, a.ld
    work = workspace(on, "potrf", *operands)
    return waited(on, [cusolver(on, "potrf", *operands, *work, info(on))], lasts(a))


def trsm_steps(on: Operands, uplo: int, a: Batch, b: Batch) -> list[Step]:
    form = LEFT, uplo, NO_TRANS, NON_UNIT, on.problem.n, on.problem.nrhs, np.ones(1, on.problem.dtype).ctypes
    return [cublas(on, "trsm_v2", *form, a.at(i), a.ld, b.at(i), b.ld) for i in range(on.count)]


def trsm(on: Operands, triangle: Array, sides: Array) -> Solver:
    a, b = on.input(triangle, False), on.input(sides)
    return waited(on, trsm_steps(on, LOWER, a, b), lasts(b))


def syevj_batched(on: Operands, original: Array) -> Solver:
    a, w = on.input(original), on.output(on.problem.n, dtype=on.problem.real)
    operands = VECTORS, LOWER, on.problem.n, a.address, a.ld, w.address
    after = defaults(cuda_of(on), "SyevjInfo"), on.count
    work = workspace(on, "syevjBatched", *operands, after=after)
    return waited(on, [cusolver(on, "syevjBatched", *operands, *work, info(on), *after)], lasts(w, a))


def syev_batched(on: Operands, original: Array) -> Solver:
    a, w = on.input(original), on.output(on.problem.n, dtype=on.problem.real)
    whole, real = data_types(on.problem)
    operands = defaults(cuda_of(on), "Params"), VECTORS, LOWER, on.problem.n
    typed = whole, a.address, a.ld, real, w.address, whole
    work = workspaces(on, "XsyevBatched", *operands, *typed, after=(on.count,))
    return waited(
        on, [cusolver(on, "XsyevBatched", *operands, *typed, *work, info(on), on.count)], lasts(w, a)
    )


def syevd(on: Operands, original: Array) -> Solver:
    a, w = on.input(original), on.output(on.problem.n, dtype=on.problem.real)
    each = [(VECTORS, LOWER, on.problem.n, a.at(i), a.ld, w.at(i)) for i in range(on.count)]
    rest = *workspace(on, "syevd", *each[0]), info(on)
    return waited(on, [cusolver(on, "syevd", *operands, *rest) for operands in each], lasts(w, a))


def svd_outputs(on: Operands, is_full: bool) -> tuple[Batch, Batch, Batch, Callable[[], list[Array]]]:
    m, n = on.problem.m, on.problem.n
    k = min(m, n)
    u, v = (on.output(rows, rows if is_full else k) for rows in (m, n))
    s = on.output(k, dtype=on.problem.real)
    return u, s, v, lambda: [u.last()[:, :, :k], s.last(), adjoint(v.last()[:, :, :k])]


def gesvdj_batched(on: Operands, original: Array) -> Solver:
    a, (u, s, v, outputs) = on.input(original), svd_outputs(on, True)
    operands = VECTORS, *original.shape[1:], a.address, a.ld, s.address, u.address, u.ld, v.address, v.ld
    after = defaults(cuda_of(on), "GesvdjInfo"), on.count
    work = workspace(on, "gesvdjBatched", *operands, after=after)
    return waited(on, [cusolver(on, "gesvdjBatched", *operands, *work, info(on), *after)], outputs)


def gesvda_batched(on: Operands, original: Array) -> Solver:
    a, (u, s, v, outputs) = on.input(original), svd_outputs(on, False)
    strided = [value for batch in (a, s, u, v) for value in (batch.address, *batch.sizes)]
    name, operands = "gesvdaStridedBatched", (VECTORS, on.problem.n, *original.shape[1:], *strided)
    work = workspace(on, name, *operands, after=(on.count,))
    return waited(on, [cusolver(on, name, *operands, *work, info(on), None, on.count)], outputs)


def gesvdp(on: Operands, original: Array) -> Solver:
    a, (u, s, v, outputs) = on.input(original), svd_outputs(on, False)
    whole, real = data_types(on.problem)
    job = defaults(cuda_of(on), "Params"), VECTORS, THIN, *original.shape[1:]
    each = [
        (*job, whole, a.at(i), a.ld, real, s.at(i), whole, u.at(i), u.ld, whole, v.at(i), v.ld, whole)
        for i in range(on.count)
    ]
    rest = *workspaces(on, "Xgesvdp", *each[0]), info(on), ctypes.byref(ctypes.c_double())
    return waited(on, [cusolver(on, "Xgesvdp", *operands, *rest) for operands in each], outputs)


def geqrf_batched(on: Operands, original: Array) -> Solver:
    a, tau = on.input(original), on.output(min(original.shape[1:]))
    operands = *original.shape[1:], on.pointers(a), a.ld, on.pointers(tau), host_info(), on.count
    return waited(on, [cublas(on, "geqrfBatched", *operands)], lasts(a, tau))


def geqrf_steps(on: Operands, a: Batch, tau: Batch) -> list[Step]:
    sizes = on.problem.m, on.problem.n
    rest = *workspace(on, "geqrf", *sizes, a.address, a.ld), info(on)
    return [cusolver(on, "geqrf", *sizes, a.at(i), a.ld, tau.at(i), *rest) for i in range(on.count)]


def geqrf(on: Operands, original: Array) -> Solver:
    a, tau = on.input(original), on.output(min(original.shape[1:]))
    return waited(on, geqrf_steps(on, a, tau), lasts(a, tau))


def orgqr(on: Operands, factors: Array, scalars: Array) -> Solver:
    a, tau, (_, m, n) = on.input(factors), on.input(scalars, False), factors.shape
    each = [(m, n, n, a.at(i), a.ld, tau.at(i)) for i in range(on.count)]
    rest = *workspace(on, "orgqr", *each[0]), info(on)
    return waited(on, [cusolver(on, "orgqr", *operands, *rest) for operands in each], lasts(a))


def gels_batched(on: Operands, original: Array, sides: Array) -> Solver:
    a, b = on.input(original), on.input(sides)
    operands = *original.shape[1:], on.problem.nrhs, on.pointers(a), a.ld, on.pointers(b), b.ld
    return waited(
        on, [cublas(on, "gelsBatched", NO_TRANS, *operands, host_info(), info(on), on.count)], lasts(b)
    )


def gels(on: Operands, original: Array, sides: Array) -> Solver:
    """By geqrf, ormqr and trsm."""
    (_, m, n), nrhs = original.shape, on.problem.nrhs
    a, b, tau = on.input(original), on.input(sides), on.output(n)
    trans = CONJ_TRANS if np.iscomplexobj(original) else TRANS
    each = [(LEFT, trans, m, nrhs, n, a.at(i), a.ld, tau.at(i), b.at(i), b.ld) for i in range(on.count)]
    rest = *workspace(on, "ormqr", *each[0]), info(on)
    steps = geqrf_steps(on, a, tau) + [cusolver(on, "ormqr", *operands, *rest) for operands in each]
    return waited(on, steps + trsm_steps(on, UPPER, a, b), lasts(b))


def methods(problem: Problem) -> Iterator[tuple[str, Method]]:
    """The routines for one matrix run in a loop, where that has a chance."""
    size = max(problem.m, problem.n)
    batches, loops = problem.batch > 1 or size <= 64, problem.batch == 1 or size > 64
    lu: list[tuple[str, Method, bool]] = [
        ("cuBLAS getrfBatched", getrf_batched, batches),
        ("cuSOLVER getrf", getrf, problem.batch == 1),
    ]
    choices: dict[str, list[tuple[str, Method, bool]]] = {
        "getrf": lu,
        "gesv": lu,
        "potrf": [
            ("cuSOLVER potrfBatched", potrf_batched, batches),
            ("cuSOLVER potrf", potrf, problem.batch == 1),
        ],
        "trsm": [("cuBLAS", trsm, True)],
        "syevd": [
            ("cuSOLVER syevjBatched", syevj_batched, size <= 64),
            ("cuSOLVER XsyevBatched", syev_batched, True),
            ("cuSOLVER syevd", syevd, loops),
        ],
        "gesvd": [
            ("cuSOLVER gesvdjBatched", gesvdj_batched, size <= JACOBI_SVD_LIMIT),
            ("cuSOLVER gesvdaStridedBatched", gesvda_batched, problem.m >= problem.n),
            ("cuSOLVER Xgesvdp", gesvdp, loops),
        ],
        "geqrf": [("cuBLAS geqrfBatched", geqrf_batched, batches), ("cuSOLVER geqrf", geqrf, loops)],
        "orgqr": [("cuSOLVER orgqr", orgqr, True)],
        "gels": [("cuBLAS gelsBatched", gels_batched, batches), ("cuSOLVER geqrf and ormqr", gels, loops)],
    }
    return ((name, method) for name, method, applies in choices[problem.routine] if applies)
