"""One strided view of shared data, as each contender takes it."""

import ctypes
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from .data import Data
from .foreign import Array, in_turn
from .machine import Machine
from .measure import Contender

DTYPES = [np.dtype(name) for name in "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split()]
CHECKED_SHARE = 64
"""Only this share of a large output is compared, since reading it all would take longer than the timing."""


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
    """`arrange` takes the flat data as an array of NumPy, PyTorch or CuPy."""

    def __init__(self, data: Data, arrange: Callable[[Any], Any] = lambda flat: flat) -> None:
        self.data, self.arrange = data, arrange
        self.host: Array = arrange(data.host)

    @staticmethod
    def shaped(data: Data, *shape: int) -> "View":
        return View(data, lambda flat: flat[: np.prod(shape, dtype=int)].reshape(shape))

    def of(self, module: ModuleType) -> Any:
        return self.host if module is np else self.arrange(self.data.tensor(module))

    def for_qlin(self, machine: Machine) -> Any:
        host = self.host
        shape, strides = ((ctypes.c_int64 * host.ndim)(*values) for values in (host.shape, host.strides))
        start = self.data.address(machine.memory) + host.ctypes.data - self.data.host.ctypes.data
        return ctypes.pointer(Tensor(start, DTYPES.index(host.dtype), host.ndim, shape, strides, 0))

    @property
    def checked_rows(self) -> int:
        return max(1, len(self.host) // CHECKED_SHARE)


def pointers(machine: Machine, views: list[View]) -> Any:
    return (ctypes.POINTER(Tensor) * len(views))(*(view.for_qlin(machine) for view in views))


def libraries(machine: Machine) -> list[tuple[str, ModuleType]]:
    return [("NumPy", np)] if machine.is_native else machine.array_libraries()


def ours(machine: Machine, out: View, name: str, *arguments: Any) -> Contender:
    """qlin's operation into the dense `out`. Its result is the checked rows, from a start of zeros."""
    run, rows = machine.qlin.operation(name, *arguments), np.zeros_like(out.host[: out.checked_rows])

    def result() -> Array:
        found, address = rows.copy(), out.data.address(machine.memory)
        machine.qlin.write(address, rows)
        run()
        machine.qlin.read(found, address)
        return found

    return Contender("qlin", run, result)


def theirs(machine: Machine, out: View, name: str, module: ModuleType, work: Callable[[], Any]) -> Contender:
    """As `ours`. `work` fills `out`, or returns a new array."""
    run = work if module is np else in_turn(work, machine.waiter(module))

    def result() -> Array:
        out.of(module)[: out.checked_rows] = 0
        fresh = work()
        rows = (out.of(module) if fresh is None else fresh)[: out.checked_rows]
        return np.array(rows if module is np else machine.on_host(module, rows))

    return Contender(name, run, result)
