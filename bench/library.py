"""qlin, through its C interface."""

import ctypes
from pathlib import Path
from typing import Any

from .foreign import Array, Step, bind, checked, create, in_turn

NATIVE_BACKEND, GPU_TYPE = 0, 1


class DeviceInfo(ctypes.Structure):
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("selector", ctypes.c_char_p),
        ("driver", ctypes.c_char_p),
        ("backend", ctypes.c_int32),
        ("type", ctypes.c_int32),
        ("has_doubles", ctypes.c_bool),
        ("memory_bytes", ctypes.c_size_t),
        ("max_allocation_bytes", ctypes.c_size_t),
        ("compute_units", ctypes.c_int64),
    ]


class Qlin:
    def __init__(self, path: Path, selector: str) -> None:
        self.path = path.resolve()
        self.c = ctypes.CDLL(str(self.path))
        try:
            self.queue = create(self.c.qlin_queue_create, selector.encode())
        except RuntimeError:
            raise SystemExit(self.last_error()) from None
        self.device = DeviceInfo()
        checked(self.c.qlin_queue_get_device_info, self.queue, ctypes.byref(self.device))()
        self.version = bind(self.c.qlin_version, returns=ctypes.c_char_p)().decode()

    def last_error(self) -> str:
        return str(bind(self.c.qlin_last_error, returns=ctypes.c_char_p)().decode())

    def operation(self, name: str, *arguments: Any) -> Step:
        """The call and its wait. A native call has ended when it returns."""
        call = checked(self.c[f"qlin_{name}"], self.queue, *arguments, None, explain=self.last_error)
        if self.device.backend == NATIVE_BACKEND:
            return call
        return in_turn(call, checked(self.c.qlin_queue_wait, self.queue, explain=self.last_error))

    def allocate(self, size: int) -> int:
        return create(self.c.qlin_malloc_device, self.queue, size)

    def free(self, address: int) -> None:
        checked(self.c.qlin_free, address)()

    def copy(self, to: int, source: int, size: int) -> None:
        self.operation("memcpy", to, source, size)()

    def write(self, address: int, values: Array) -> None:
        self.copy(address, values.ctypes.data, values.nbytes)

    def read(self, values: Array, address: int) -> None:
        self.copy(values.ctypes.data, address, values.nbytes)
