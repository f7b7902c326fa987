"""qlin, through its C interface."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .foreign import Array, bind, checked, create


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

    def operation(self, name: str, *arguments: Any) -> Callable[[], None]:
        """The call and its wait."""
        call = bind(self.c[f"qlin_{name}"], self.queue, *arguments, None)
        wait = bind(self.c.qlin_queue_wait, self.queue)

        def run() -> None:
            if call() or wait():
                raise RuntimeError(self.last_error())

        return run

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
