"""The device under test, its peers, its ceiling and the shared random data."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from .data import Data, Memory
from .foreign import bind, helpers, in_turn, load
from .library import Qlin
from .measure import Ceiling, Contender
from .opencl import OpenCL
from .peers import Cuda, find_cblas, find_module

NATIVE_BACKEND, GPU_TYPE = 0, 1
MIB = 1 << 20


class Machine:
    def __init__(self, library: Path, selector: str, smoke: bool) -> None:
        self.qlin = Qlin(library, selector)
        device = self.qlin.device
        self.smoke = smoke
        self.is_native = device.backend == NATIVE_BACKEND
        self.is_gpu = device.type == GPU_TYPE
        # On the CPU, everyone reads the very same arrays.
        self.memory: Memory | None = None if self.is_native else self.qlin
        self.operand_bytes = 2 * MIB if smoke else 1024 * MIB if self.is_gpu else 512 * MIB

        self.cblas = find_cblas() if self.is_native else []
        self.opencl = None if self.is_native else OpenCL(device.name)
        self.clblast = load("libclblast.so.1") if self.is_gpu else None
        has_cuda = device.driver.startswith(b"NVIDIA")
        self.cuda = Cuda.find() if has_cuda else None
        torch = find_module("torch") if has_cuda else None
        self.torch = torch if torch and torch.cuda.is_available() else None
        self.cupy = find_module("cupy") if has_cuda else None
        self._random: dict[tuple[Any, int], Data] = {}

    def description(self) -> str:
        device = self.qlin.device
        peers = [f"{blas.name} {blas.version}" for blas in self.cblas]
        peers += [f"NumPy {np.__version__}"] if self.is_native else []
        peers += [f"cuBLAS {self.cuda.version}"] if self.cuda else []
        peers += ["cuSOLVER"] if self.cuda and self.cuda.cusolver else []
        peers += ["CLBlast"] if self.clblast else []
        peers += [f"{name} {module.__version__}" for name, module in self.array_libraries()]
        return (
            f"qlin {self.qlin.version} on {device.name.decode()} ({device.compute_units} compute units, "
            f"{device.driver.decode()}). Peers: {', '.join(peers) or 'none found'}."
        )

    def random(self, dtype: Any, number: int = 0) -> Data:
        """One of the shared operands of this real type: uniform between -1 and 1."""
        if (dtype, number) not in self._random:
            count = self.operand_bytes // np.dtype(dtype).itemsize
            values = np.random.default_rng(number).random(count, dtype)
            values *= 2
            values -= 1
            self._random[dtype, number] = Data(values)
        return self._random[dtype, number]

    @cached_property
    def scratch(self) -> Data:
        """A shared output of floats, as large as an operand."""
        return Data(np.full(self.operand_bytes // 4, 0, np.float32))

    @cached_property
    def ceiling(self) -> Ceiling:
        data = self.random(np.float32)
        if self.opencl is None:
            arguments = data.address(None), data.host.nbytes, self.qlin.device.compute_units
            return Ceiling(
                [bind(helpers().stream_read, *arguments, pattern) for pattern in range(3)], data.host.nbytes
            )
        # Twice the operand, so that the launch weighs less here than in any case.
        self._ceiling_data = data = Data(np.tile(data.host, 2))
        size = data.host.nbytes
        return Ceiling(
            [self.opencl.reader(data.address(self.opencl), size, loads) for loads in (4, 8, 32)], size
        )

    def array_libraries(self) -> list[tuple[str, ModuleType]]:
        return [(name, module) for name, module in [("PyTorch", self.torch), ("CuPy", self.cupy)] if module]

    def array_contender(
        self, name: str, module: ModuleType, work: Callable[[], object], out: Any
    ) -> Contender:
        """PyTorch or CuPy, doing `work` into the tensor `out`."""
        return Contender(name, in_turn(work, self.waiter(module)), lambda: self.on_host(module, out))

    def waiter(self, module: ModuleType) -> Any:
        return module.cuda.synchronize if module is self.torch else module.cuda.runtime.deviceSynchronize

    def on_host(self, module: ModuleType, tensor: Any) -> Any:
        return tensor.cpu().numpy() if module is self.torch else tensor.get()
