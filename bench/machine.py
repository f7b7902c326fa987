"""The device under test, its peers, its ceiling and the shared random data."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from .constants import MIB
from .data import Data, Memory
from .foreign import Step, bind, helpers, load
from .library import GPU_TYPE, NATIVE_BACKEND, Qlin
from .measure import Ceiling
from .opencl import OpenCL
from .peers import Cuda, find_cblas, find_module

TORCH_MEMORY_SHARE = 0.3
"""PyTorch never returns memory, and its batched eigh asks for huge workspaces."""


class Peers(Enum):
    ALL = auto()
    COMPILING = auto()
    """Those that build programs for a case, and keep them on disk."""
    NONE = auto()


@dataclass(frozen=True)
class Setup:
    """What another process needs to make the same cases."""

    library: Path
    selector: str
    smoke: bool
    operand_mib: tuple[int, int] = (1024, 512)
    """On a GPU, and on a CPU."""
    peers: Peers = Peers.ALL


class Machine:
    def __init__(self, setup: Setup) -> None:
        self.qlin = Qlin(setup.library, setup.selector)
        device = self.qlin.device
        self.smoke = setup.smoke
        self.is_native = device.backend == NATIVE_BACKEND
        self.is_gpu = device.type == GPU_TYPE
        self.is_nvidia = device.driver.startswith(b"NVIDIA")
        # On the CPU, everyone reads the very same arrays.
        self.memory: Memory | None = None if self.is_native else self.qlin
        self.operand_bytes = (2 if self.smoke else setup.operand_mib[not self.is_gpu]) * MIB

        wants_all = setup.peers is Peers.ALL
        self.cblas = find_cblas() if self.is_native and wants_all else []
        self.numpy = np if self.is_native and wants_all else None
        self.opencl = OpenCL(device.name) if wants_all and not self.is_native else None
        self.clblast = load("libclblast.so.1") if self.is_gpu and wants_all else None
        self.cuda = Cuda.find() if self.is_nvidia and wants_all else None
        torch = find_module("torch") if self.cuda else None
        self.torch = torch if torch and torch.cuda.is_available() else None
        if self.torch:
            self.torch.cuda.set_per_process_memory_fraction(TORCH_MEMORY_SHARE)
        self.cupy = find_module("cupy") if self.is_nvidia and setup.peers is not Peers.NONE else None
        self._only_compiles = setup.peers is Peers.COMPILING
        self._random: dict[tuple[Any, int], Data] = {}

    def description(self) -> str:
        device = self.qlin.device
        peers = [f"{blas.name} {blas.version}" for blas in self.cblas]
        peers += [f"cuBLAS {self.cuda.version}"] if self.cuda else []
        peers += ["cuSOLVER"] if self.cuda and self.cuda.cusolver else []
        peers += ["CLBlast"] if self.clblast else []
        peers += [f"{name} {module.__version__}" for name, module in self.array_libraries()]
        return (
            f"qlin {self.qlin.version} on {device.name.decode()} ({device.compute_units} compute units, "
            f"{device.driver.decode()}). Peers: {', '.join(peers) or 'none found'}."
        )

    def random(self, dtype: Any, number: int = 0) -> Data:
        """One of the shared operands: uniform between -1 and 1. Integers are the bits of the floats."""
        real = np.finfo(dtype).dtype if np.issubdtype(dtype, np.inexact) else np.dtype(np.float32)
        # Building programs needs no particular values, and many processes do it at once.
        if self._only_compiles:
            real, number = np.dtype(np.float32), 0
        if (real, number) not in self._random:
            count = self.operand_bytes // real.itemsize
            values = np.random.default_rng(number).random(count, np.promote_types(real, np.float32))
            values *= 2
            values -= 1
            self._random[real, number] = Data(values.astype(real, copy=False))
        return self._random[real, number]

    @cached_property
    def scratch(self) -> Data:
        """A shared output, as large as an operand."""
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
        modules = [("NumPy", self.numpy), ("PyTorch", self.torch), ("CuPy", self.cupy)]
        return [(name, module) for name, module in modules if module]

    def waiter(self, module: ModuleType) -> Step:
        """For PyTorch or CuPy. PyTorch's own spends microseconds in Python."""
        wait: Step = self.cuda.wait if self.cuda else module.cuda.runtime.deviceSynchronize
        return wait

    def on_host(self, module: ModuleType, tensor: Any) -> Any:
        return tensor.cpu().numpy() if module is self.torch else tensor.get()
