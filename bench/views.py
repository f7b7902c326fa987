"""One strided view of shared data, as each contender takes it."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from .constants import MIB
from .data import Data, Memory
from .family import Dice, described
from .foreign import Array, Step, in_turn
from .machine import Machine
from .measure import Contender

DTYPES = [np.dtype(name) for name in "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()]
CHECKED_SHARE = 64
"""Beyond a MiB, only this share of an output is compared: reading it all would outlast the timing."""


class Tensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_void_p),
        ("dtype", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("item_size", ctypes.c_size_t),
    ]


class View:
    """`host` is an array of any type over the bytes of `data`."""

    def __init__(self, data: Data, host: Array | None = None) -> None:
        self.data, self.host = data, data.host if host is None else host
        self.offset = int(self.host.ctypes.data - data.host.ctypes.data)

    def address(self, memory: Memory | None) -> int:
        return self.data.address(memory) + self.offset

    def of(self, module: ModuleType) -> Any:
        host = self.host
        if module is np:
            return host
        flat = self.data.tensor(module)
        if module.__name__ == "cupy":
            return module.ndarray(host.shape, host.dtype, flat.data + self.offset, host.strides)
        strides = [stride // host.itemsize for stride in host.strides]
        return flat.view(getattr(module, host.dtype.name)).as_strided(
            host.shape, strides, self.offset // host.itemsize
        )

    def for_qlin(self, machine: Machine) -> Any:
        host = self.host
        shape, strides = ((ctypes.c_int64 * host.ndim)(*values) for values in (host.shape, host.strides))
        code = DTYPES.index(host.dtype)
        return ctypes.pointer(Tensor(self.address(machine.memory), code, host.ndim, shape, strides, 0))

    @property
    def checked_rows(self) -> int:
        rows, row_bytes = len(self.host), int(self.host[0].nbytes)
        return max(1, rows // CHECKED_SHARE, min(rows, MIB // row_bytes))


@dataclass
class Form:
    """How a tensor lies in memory."""

    shape: tuple[int, ...]
    dtype: Any = np.float32
    offset: int = 0
    gap: int = 0
    """Elements after each innermost line."""
    step: int = 1
    order: tuple[int, ...] = ()
    """The axes from the outermost, if not in C's order."""

    @staticmethod
    def draw(dice: Dice, shape: tuple[int, ...], dtype: Any) -> "Form":
        """It spans up to twice its elements, and its offset."""
        order = tuple(dice.shuffled(range(len(shape)))) if dice.chance(0.4) else ()
        step = 2 if dice.chance(0.1) else 1
        gap = min(dice.gap(), *shape) if step == 1 and len(shape) > 1 else 0
        return Form(shape, dtype, dice.gap(), gap, step, () if list(order) == sorted(order) else order)

    def __str__(self) -> str:
        kind = "" if self.dtype == np.float32 else f"{np.dtype(self.dtype)} "
        notes = described(
            order=self.order, offset=self.offset, gap=self.gap, step=self.step * (self.step > 1)
        )
        return f"{kind}{self.shape}" + f" [{notes}]" * bool(notes)

    def over(self, data: Data) -> View:
        strides, span = [0] * len(self.shape), self.step
        for index, axis in enumerate(reversed(self.order or range(len(self.shape)))):
            strides[axis], span = span, span * self.shape[axis] + self.gap * (index == 0)
        item = np.dtype(self.dtype).itemsize
        return View(
            data,
            np.ndarray(self.shape, self.dtype, data.host, self.offset * item, [s * item for s in strides]),
        )

    def input(self, machine: Machine, number: int = 0) -> View:
        return self.over(machine.random(self.dtype, number))

    def output(self, machine: Machine) -> View:
        return self.over(machine.scratch)


def room(machine: Machine, *dtypes: Any) -> int:
    """The most elements that a drawn form of any of these types can have."""
    return machine.operand_bytes // 2 // max(int(np.dtype(dtype).itemsize) for dtype in dtypes) - 8


def pointers(machine: Machine, views: list[View]) -> Any:
    return (ctypes.POINTER(Tensor) * len(views))(*(view.for_qlin(machine) for view in views))


def reduction(module: ModuleType, op: str, src: View, axis: Any, out: View) -> Step:
    """NumPy's functions spend microseconds in Python, which its ufuncs and methods do not."""
    lean: dict[str, Any] = {
        "sum": np.add.reduce,
        "amin": np.minimum.reduce,
        "amax": np.maximum.reduce,
        "argmax": np.ndarray.argmax,
    }
    function = lean.get(op) if module is np else None
    return partial(function or getattr(module, op), src.of(module), axis, out=out.of(module))


def filling(name: str, memory: Memory | None, machine: Machine, out: View, run: Step) -> Contender:
    """Its result is the checked rows of the dense `out`, from a start of zeros."""
    zeros = np.zeros_like(out.host[: out.checked_rows])

    def result() -> Array:
        found, address = zeros.copy(), out.address(memory)
        machine.qlin.write(address, zeros)
        run()
        machine.qlin.read(found, address)
        return found

    return Contender(name, run, result)


def ours(machine: Machine, out: View, name: str, *arguments: Any) -> Contender:
    return filling("qlin", machine.memory, machine, out, machine.qlin.operation(name, *arguments))


def theirs(machine: Machine, out: View, name: str, module: ModuleType, work: Callable[[], Any]) -> Contender:
    """As `ours`. `work` fills `out`, or returns a new array."""
    run = work if module is np else in_turn(work, machine.waiter(module))

    def result() -> Array:
        out.of(module)[: out.checked_rows] = 0
        fresh = work()
        rows = (out.of(module) if fresh is None else fresh)[: out.checked_rows]
        return np.array(rows if module is np else machine.on_host(module, rows))

    return Contender(name, run, result)
