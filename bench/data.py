"""A host array, and its copy in each contender's memory, made on first use."""

import ctypes
import weakref
from collections.abc import Callable
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from .foreign import Array


class Memory(Protocol):
    def allocate(self, size: int) -> int: ...
    def free(self, address: int) -> None: ...
    def write(self, address: int, values: Array) -> None: ...
    def read(self, values: Array, address: int) -> None: ...


class Host:
    """Ordinary memory, from NumPy's allocator."""

    def __init__(self) -> None:
        self._blocks: dict[int, Array] = {}

    def allocate(self, size: int) -> int:
        block = np.empty(size, np.uint8)
        self._blocks[block.ctypes.data] = block
        return int(block.ctypes.data)

    def free(self, address: int) -> None:
        del self._blocks[address]

    def copy(self, to: int, source: int, size: int) -> None:
        ctypes.memmove(to, source, size)

    def write(self, address: int, values: Array) -> None:
        self.copy(address, values.ctypes.data, values.nbytes)

    def read(self, values: Array, address: int) -> None:
        self.copy(values.ctypes.data, address, values.nbytes)


HOST = Host()


class Data:
    def __init__(self, host: Array) -> None:
        self.host = host
        self._addresses: dict[Memory, int] = {}
        self._tensors: dict[ModuleType, Any] = {}

    @staticmethod
    def blank(shape: int | tuple[int, ...], dtype: Any) -> "Data":
        """Filled with NaNs, or -1, so that an unwritten result shows."""
        host = np.empty(shape, dtype)
        host.view(np.uint8).fill(0xFF)
        return Data(host)

    def address(self, memory: Memory | None) -> int:
        """With no memory, the host array's."""
        if memory is None:
            return int(self.host.ctypes.data)
        if memory not in self._addresses:
            self._addresses[memory] = memory.allocate(self.host.nbytes)
            weakref.finalize(self, memory.free, self._addresses[memory])
            memory.write(self._addresses[memory], self.host)
        return self._addresses[memory]

    def reader(self, memory: Memory | None) -> Callable[[], Array]:
        def read() -> Array:
            if memory is None:
                return self.host
            values = np.empty_like(self.host)
            memory.read(values, self.address(memory))
            return values

        return read

    def tensor(self, module: ModuleType) -> Any:
        """On the GPU, for PyTorch or CuPy."""
        if module not in self._tensors:
            is_torch = module.__name__ == "torch"
            self._tensors[module] = (
                module.from_numpy(self.host).cuda() if is_torch else module.asarray(self.host)
            )
        return self._tensors[module]
