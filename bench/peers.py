"""Finds the other libraries that are installed."""

import ctypes
import importlib
import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from .foreign import Array, bind, checked, create, load

HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE = 1, 2, 3
POINTERS_ON_DEVICE = 1


@dataclass
class Cblas:
    name: str
    version: str
    c: ctypes.CDLL
    symbol: str = "{}"
    integer: Any = np.int32

    def __getitem__(self, routine: str) -> Any:
        return self.c[self.symbol.format(routine)]

    def __contains__(self, routine: str) -> bool:
        return hasattr(self.c, self.symbol.format(routine))


def find_cblas() -> list[Cblas]:
    found = []
    if openblas := load("libopenblas.so.0"):
        configuration = bind(openblas.openblas_get_config, returns=ctypes.c_char_p)().decode().split()
        core = bind(openblas.openblas_get_corename, returns=ctypes.c_char_p)().decode()
        found.append(Cblas("OpenBLAS", f"{configuration[1]} ({core})", openblas))
    if bundled := load(*Path(np.__file__).parent.with_name("numpy.libs").glob("libscipy_openblas64_*")):
        version = bind(bundled.scipy_openblas_get_config64_, returns=ctypes.c_char_p)().decode().split()[1]
        found.append(Cblas("NumPy's OpenBLAS", version, bundled, "scipy_{}64_", np.int64))
    if mkl := load(*Path(sys.prefix, "lib").glob("libmkl_rt.so*"), "libmkl_rt.so"):
        text = ctypes.create_string_buffer(256)
        bind(mkl.MKL_Get_Version_String, text, len(text))()
        found.append(Cblas("MKL", text.value.decode().split("Version ")[1].split("-")[0], mkl))
    return found


class Cuda:
    """CUDA's first device, with cuBLAS set to leave its results there."""

    def __init__(self, runtime: ctypes.CDLL, cublas: ctypes.CDLL) -> None:
        self.runtime, self.cublas = runtime, cublas
        self.cusolver = load("libcusolver.so", "libcusolver.so.12", "libcusolver.so.11")
        self.handle = create(cublas.cublasCreate_v2)
        checked(cublas.cublasSetPointerMode_v2, self.handle, POINTERS_ON_DEVICE)()
        # Some batched routines crash on a handle whose scalars are on the device.
        self.plain_handle = create(cublas.cublasCreate_v2)
        self.solver = create(self.cusolver.cusolverDnCreate) if self.cusolver else 0
        version = create(cublas.cublasGetVersion_v2, self.handle)
        self.version = f"{version // 10000}.{version // 100 % 100}"
        self.wait = checked(runtime.cudaStreamSynchronize, 0)

    @staticmethod
    def find() -> "Cuda | None":
        runtime, cublas = (
            load(*(f"lib{name}.so{end}" for end in ("", ".13", ".12"))) for name in ("cudart", "cublas")
        )
        return Cuda(runtime, cublas) if runtime and cublas else None

    def used_bytes(self) -> int:
        """By every process, and by OpenCL too."""
        free, total = ctypes.c_size_t(), ctypes.c_size_t()
        checked(self.runtime.cudaMemGetInfo, ctypes.byref(free), ctypes.byref(total))()
        return total.value - free.value

    def allocate(self, size: int) -> int:
        address = ctypes.c_int64()
        checked(self.runtime.cudaMalloc, ctypes.byref(address), size)()
        return address.value

    def free(self, address: int) -> None:
        checked(self.runtime.cudaFree, address)()

    def copy(self, to: int, source: int, size: int) -> None:
        checked(self.runtime.cudaMemcpy, to, source, size, DEVICE_TO_DEVICE)()
        self.wait()

    def write(self, address: int, values: Array) -> None:
        checked(self.runtime.cudaMemcpy, address, values.ctypes.data, values.nbytes, HOST_TO_DEVICE)()

    def read(self, values: Array, address: int) -> None:
        checked(self.runtime.cudaMemcpy, values.ctypes.data, address, values.nbytes, DEVICE_TO_HOST)()


def find_module(name: str) -> ModuleType | None:
    return importlib.import_module(name) if importlib.util.find_spec(name) else None
