"""A LAPACK problem, and its operands in one contender's memory.

A batch repeats some random matrices, so that it can be laid out and restored on the device.
"""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..constants import COL_MAJOR, DTYPES, ROW_MAJOR
from ..data import Data, Host
from ..foreign import Array, Step, Stepping
from ..library import Qlin
from ..machine import Machine
from ..peers import Cuda

COMPLEX_NAMES = {"sy": "he", "or": "un"}


@dataclass(frozen=True)
class Problem:
    routine: str
    letter: str
    m: int
    n: int
    batch: int
    layout: int = COL_MAJOR
    gap: int = 0
    """Elements between a matrix's lines, and before the first."""
    nrhs: int = 1
    is_ordinary: bool = False
    """Whether qlin's operands are in ordinary memory, even on a device."""

    @property
    def dtype(self) -> np.dtype[Any]:
        return DTYPES[self.letter]

    @property
    def real(self) -> np.dtype[Any]:
        return np.finfo(self.dtype).dtype

    def typed(self, routine: str) -> str:
        """Such as cheevd for syevd."""
        start = COMPLEX_NAMES.get(routine[:2], routine[:2]) if self.dtype.kind == "c" else routine[:2]
        return self.letter + start + routine[2:]

    def __str__(self) -> str:
        parts = [self.typed(self.routine), f"n = {self.n}" if self.m == self.n else f"{self.m} x {self.n}"]
        parts += [f"batch {self.batch}" if self.batch > 1 else "one matrix"]
        parts += [f"nrhs = {self.nrhs}"] * (self.nrhs > 1) + ["row-major"] * (self.layout == ROW_MAJOR)
        parts += [f"gap {self.gap}"] * (self.gap > 0) + ["in ordinary memory"] * self.is_ordinary
        return ", ".join(parts)


class Batch:
    """`count` matrices, vectors or numbers, which repeat those of `pattern`."""

    def __init__(self, memory: Qlin | Cuda | Host, pattern: Array, count: int, layout: int, gap: int) -> None:
        self.memory, self.count = memory, count
        self.is_transposed = pattern.ndim == 3 and layout == COL_MAJOR
        lines = pattern.swapaxes(1, 2) if self.is_transposed else pattern
        self.length, gap = lines.shape[-1], gap * (pattern.ndim == 3)
        self.pattern = Data(np.ascontiguousarray(np.pad(lines, [(0, 0), (0, 0), (0, gap)]) if gap else lines))
        self.ld, self.stride, self.item_bytes = self.length + gap, self.pattern.host[0].size, pattern.itemsize
        self.sizes = [[], [self.stride], [self.ld, self.stride]][pattern.ndim - 1]
        block = memory.allocate((gap + count * self.stride) * self.item_bytes)
        weakref.finalize(self, memory.free, block)
        self.address = block + gap * self.item_bytes

    def at(self, index: int) -> int:
        return int(self.address + index * self.stride * self.item_bytes)

    @property
    def each(self) -> Stepping:
        return Stepping(self.address, self.at(1) - self.address)

    def restore(self) -> None:
        done, size = self.pattern.host.nbytes, self.at(self.count) - self.address
        source = self.pattern.address(None if isinstance(self.memory, Host) else self.memory)
        self.memory.copy(self.address, source, done)
        while done < size:
            self.memory.copy(self.address + done, self.address, min(done, size - done))
            done *= 2

    def last(self) -> Array:
        """The last repeat of each of the pattern's items."""
        values = np.empty_like(self.pattern.host)
        self.memory.read(values, self.at(self.count - len(values)))
        values = in_pattern_order(values, self.count)[..., : self.length]
        return values.swapaxes(1, 2) if self.is_transposed else values


def in_pattern_order(last_items: Array, count: int) -> Array:
    return np.roll(last_items, count, 0) if count % len(last_items) else last_items


class Operands:
    """Makes and keeps the operands of one contender, for the first `count` of a problem's matrices."""

    def __init__(
        self, machine: Machine, problem: Problem, memory: Qlin | Cuda | Host, count: int, distinct: int
    ) -> None:
        self.machine, self.problem, self.memory, self.count = machine, problem, memory, count
        self.distinct = min(distinct, count)
        self.restorers: list[Step] = []
        self.kept: list[object] = []

    def _batch(self, pattern: Array, count: int) -> Batch:
        self.kept.append(batch := Batch(self.memory, pattern, count, self.problem.layout, self.problem.gap))
        return batch

    def input(self, pattern: Array, is_overwritten: bool = True) -> Batch:
        batch = self._batch(pattern, self.count)
        if is_overwritten:
            self.restorers.append(batch.restore)
        else:
            batch.restore()
        return batch

    def output(self, *shape: int, dtype: Any = None) -> Batch:
        """Of NaNs, or -1, so that an unwritten result shows."""
        return self.input(Data.blank((self.distinct, *shape), dtype or self.problem.dtype).host, False)

    def workspace(self, size: int) -> int:
        return self._batch(np.zeros(1, np.uint8), max(1, size)).address

    def pointers(self, batch: Batch) -> int:
        """An array of the items' addresses, which is how CUDA takes a batch."""
        self.kept.append(addresses := Data(np.arange(batch.at(0), batch.at(self.count), batch.each.step)))
        return addresses.address(self.memory)


@dataclass
class Solver:
    """One contender's way to do a problem."""

    run: Step
    outputs: Callable[[], list[Array]]
    """In the form that the routine's ratio takes."""


def lasts(*batches: Batch) -> Callable[[], list[Array]]:
    return lambda: [batch.last() for batch in batches]


Method = Callable[..., Solver]
"""Takes `Operands` and the patterns of the inputs."""
