"""Batched LU and Cholesky on an OpenCL device, against cuBLAS, cuSOLVER and PyTorch's MAGMA.

A batch repeats a few random matrices, so that it can be laid out and restored on the device.
"""

import ctypes
import weakref
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from .data import Data
from .foreign import Array, checked, create, in_turn
from .lapack_cpu import (
    COL_MAJOR,
    FEW_ORDERS,
    LOWER,
    ORDERS,
    ROW_MAJOR,
    gesv,
    norms,
    random,
    residual_case,
    sample,
    worst_ratio,
)
from .library import Qlin
from .machine import Machine
from .measure import Case, Cases, Contender, seconds
from .peers import Cuda

DISTINCT_ELEMENTS = 1 << 16
CUDA_DEVICE_TO_DEVICE = 3
CUDA_LOWER = CUDA_NO_TRANSPOSE = 0


def cases(machine: Machine) -> Cases:
    if machine.is_native:
        return
    routines = {"getrf": factor_lu, "gesv": solve, "potrf": factor_cholesky}
    if machine.smoke:
        for name, routine in routines.items():
            yield f"s{name}, n = 20, batch 8", partial(routine, machine, "s", 20, 8, COL_MAJOR)
        return
    for name, routine in routines.items():
        variants = [(letter, COL_MAJOR, ORDERS) for letter in "sd"]
        variants += [(letter, COL_MAJOR, FEW_ORDERS) for letter in "cz"] + [("d", ROW_MAJOR, FEW_ORDERS)]
        for letter, layout, orders in variants:
            for n in orders:
                batch = batch_size(machine, n)
                label = f"{letter}{name}, n = {n}, batch {batch}{', row-major' * (layout == ROW_MAJOR)}"
                yield label, partial(routine, machine, letter, n, batch, layout)
    batch = batch_size(machine, 16) // 2
    yield f"dgesv, n = 16, batch {batch}, in ordinary memory", partial(gesv, machine, "d", 16, batch)


def batch_size(machine: Machine, n: int) -> int:
    limits = [(8, 1 << 20), (32, 1 << 17), (64, 1 << 14), (128, 1 << 12), (n, 1 << 10)]
    return next(batch for largest, batch in limits if n <= largest) >> (0 if machine.is_gpu else 8)


def distinct(letter: str, n: int, columns: int, batch: int) -> Array:
    """A power of two of matrices, which therefore divides the batch."""
    count = 1 << max(1, (DISTINCT_ELEMENTS // (n * n)).bit_length() - 1)
    return random(letter, min(count, batch), n, columns)


class Batch:
    """`count` items in a contender's memory, which repeat those of `pattern`."""

    def __init__(self, memory: Qlin | Cuda, pattern: Array, count: int, layout: int = COL_MAJOR) -> None:
        self.memory, self.count, self.is_transposed = memory, count, pattern.ndim == 3 and layout == COL_MAJOR
        self.pattern = Data(np.ascontiguousarray(pattern.swapaxes(1, 2) if self.is_transposed else pattern))
        self.bytes = count * pattern[0].nbytes
        self.address = memory.allocate(self.bytes)
        weakref.finalize(self, memory.free, self.address)

    def restore(self) -> None:
        done = self.pattern.host.nbytes
        self.copy(self.address, self.pattern.address(self.memory), done)
        while done < self.bytes:
            self.copy(self.address + done, self.address, done)
            done *= 2

    def copy(self, to: int, source: int, size: int) -> None:
        if isinstance(self.memory, Qlin):
            self.memory.operation("memcpy", to, source, size)()
        else:
            checked(self.memory.runtime.cudaMemcpy, to, source, size, CUDA_DEVICE_TO_DEVICE)()
            self.memory.wait()

    def last(self) -> Array:
        """The items where the pattern's last repeat was."""
        values = np.empty_like(self.pattern.host)
        self.memory.read(values, self.address + self.bytes - values.nbytes)
        return values.swapaxes(1, 2) if self.is_transposed else values

    def pointers(self) -> int:
        """The address of an array of the items' addresses, which is how CUDA takes a batch."""
        self._pointers = Data(self.address + np.arange(self.count) * (self.bytes // self.count))
        return self._pointers.address(self.memory)


def integers(memory: Qlin | Cuda, a: Array, count: int) -> tuple[Batch, Batch]:
    """Pivots and `info`."""
    dtype = np.int64 if isinstance(memory, Qlin) else np.int32
    return Batch(memory, np.zeros(a.shape[:2], dtype), count), Batch(memory, np.zeros(len(a), dtype), count)


def overwriting(
    name: str, call: Callable[[], object], restore: Callable[[], object], ratio: Callable[[], Any], *held: Any
) -> Contender:
    """Restores the inputs before each run, and leaves that out of the time."""

    def timer(_held: Any = held) -> float:
        restore()
        return seconds(call)

    return Contender(name, in_turn(restore, call), ratio, timer)


def lu_ratio(a: Array, factors: Array, ipiv: Array) -> Any:
    swapped, factors, n = sample(a), sample(factors), a.shape[1]
    each = np.arange(len(factors))
    for k, rows in enumerate(sample(ipiv).astype(int).T - 1):
        swapped[each, k], swapped[each, rows] = swapped[each, rows], swapped[each, k]
    product = (np.tril(factors, -1) + np.eye(n)) @ np.triu(factors)
    return worst_ratio(product - swapped, n * norms(swapped), a.dtype)


def cublas_getrf(
    cuda: Cuda, letter: str, n: int, pointers: int, ipiv: Batch, info: Batch
) -> Callable[[], None]:
    getrf = cuda.cublas[f"cublas{letter.upper()}getrfBatched"]
    return checked(getrf, cuda.handle, n, pointers, n, ipiv.address, info.address, info.count)


def factor_lu(machine: Machine, letter: str, n: int, batch: int, layout: int) -> Case:
    """The peers are column-major, whatever qlin is."""
    original = distinct(letter, n, n, batch)

    def contender(name: str, call: Callable[[], object], a: Batch, ipiv: Batch, info: Batch) -> Contender:
        return overwriting(name, call, a.restore, lambda: lu_ratio(original, a.last(), ipiv.last()), info)

    a, (ipiv, info) = Batch(machine.qlin, original, batch, layout), integers(machine.qlin, original, batch)
    operands = a.address, n, n * n, ipiv.address, n, info.address
    run = machine.qlin.operation(f"{letter}getrf_batch", layout, n, n, *operands, batch)
    contenders = [contender("qlin", run, a, ipiv, info)]
    if cuda := machine.cuda:
        a, (ipiv, info) = Batch(cuda, original, batch), integers(cuda, original, batch)
        run = in_turn(cublas_getrf(cuda, letter, n, a.pointers(), ipiv, info), cuda.wait)
        contenders.append(contender("cuBLAS", run, a, ipiv, info))
    if machine.torch and machine.torch.cuda.has_magma:
        contenders.append(magma_lu(machine.torch, original, batch))
    return residual_case(contenders)


def magma_lu(torch: Any, original: Array, batch: int) -> Contender:
    """In place and column-major, so that PyTorch copies nothing."""

    count, n, _ = original.shape
    pattern = torch.from_numpy(original).cuda().mT.contiguous()
    repeats = pattern.new_empty((batch // count, count, n, n))
    a = repeats.view(batch, n, n).mT
    ipiv, info = (torch.empty(shape, dtype=torch.int32, device="cuda") for shape in [(batch, n), (batch,)])
    prefer = torch.backends.cuda.preferred_linalg_library
    factor = partial(torch.linalg.lu_factor_ex, a, out=(a, ipiv, info))
    return overwriting(
        "MAGMA",
        in_turn(partial(prefer, "magma"), factor, partial(prefer, "default"), torch.cuda.synchronize),
        in_turn(lambda: repeats.copy_(pattern), torch.cuda.synchronize),
        lambda: lu_ratio(original, a[-count:].cpu().numpy(), ipiv[-count:].cpu().numpy()),
    )


def solve(machine: Machine, letter: str, n: int, batch: int, layout: int) -> Case:
    """One right-hand side."""
    original_a, original_b = distinct(letter, n, n, batch), distinct(letter, n, 1, batch)

    def contender(name: str, call: Callable[[], object], a: Batch, b: Batch, *held: Batch) -> Contender:
        def ratio() -> Any:
            matrices, x = sample(original_a), sample(b.last())
            return worst_ratio(
                matrices @ x - sample(original_b), norms(matrices) * norms(x), original_a.dtype
            )

        return overwriting(name, call, in_turn(a.restore, b.restore), ratio, *held)

    a, b = (Batch(machine.qlin, values, batch, layout) for values in (original_a, original_b))
    ipiv, info = integers(machine.qlin, original_a, batch)
    operands = a.address, n, n * n, ipiv.address, n, b.address, n if layout == COL_MAJOR else 1, n
    run = machine.qlin.operation(f"{letter}gesv_batch", layout, n, 1, *operands, info.address, batch)
    contenders = [contender("qlin", run, a, b, ipiv, info)]
    if cuda := machine.cuda:
        a, b = (Batch(cuda, values, batch) for values in (original_a, original_b))
        (ipiv, info), pointers = integers(cuda, original_a, batch), a.pointers()
        getrs = cuda.cublas[f"cublas{letter.upper()}getrsBatched"]
        arguments = n, 1, pointers, n, ipiv.address, b.pointers(), n, ctypes.byref(ctypes.c_int()), batch
        substitute = checked(getrs, handle_of(cuda.cublas, "cublasCreate_v2"), CUDA_NO_TRANSPOSE, *arguments)
        run = in_turn(cublas_getrf(cuda, letter, n, pointers, ipiv, info), substitute, cuda.wait)
        contenders.append(contender("cuBLAS", run, a, b, ipiv, info))
    return residual_case(contenders)


def factor_cholesky(machine: Machine, letter: str, n: int, batch: int, layout: int) -> Case:
    half = distinct(letter, n, n, batch)
    original = half + half.conj().swapaxes(1, 2) + 3 * n * np.eye(n, dtype=half.dtype)

    def contender(name: str, call: Callable[[], object], a: Batch, info: Batch) -> Contender:
        def ratio() -> Any:
            lower, matrices = np.tril(sample(a.last())), sample(original)
            return worst_ratio(
                lower @ lower.conj().swapaxes(1, 2) - matrices, n * norms(matrices), half.dtype
            )

        return overwriting(name, call, a.restore, ratio, info)

    a, (_, info) = Batch(machine.qlin, original, batch, layout), integers(machine.qlin, original, batch)
    run = machine.qlin.operation(
        f"{letter}potrf_batch", layout, LOWER, n, a.address, n, n * n, info.address, batch
    )
    contenders = [contender("qlin", run, a, info)]
    if (cuda := machine.cuda) and cuda.cusolver:
        a, (_, info) = Batch(cuda, original, batch), integers(cuda, original, batch)
        potrf = cuda.cusolver[f"cusolverDn{letter.upper()}potrfBatched"]
        handle = handle_of(cuda.cusolver, "cusolverDnCreate")
        run = in_turn(checked(potrf, handle, CUDA_LOWER, n, a.pointers(), n, info.address, batch), cuda.wait)
        contenders.append(contender("cuSOLVER", run, a, info))
    return residual_case(contenders)


@cache
def handle_of(library: ctypes.CDLL, constructor: str) -> int:
    """With default settings: cuBLAS's getrs crashes on a handle whose scalars are on the device."""
    return create(library[constructor])
