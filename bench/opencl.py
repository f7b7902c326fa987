"""Plain OpenCL on qlin's device: the read ceiling, a pageable upload, and a queue for CLBlast."""

import ctypes
from typing import Any

from .foreign import Array, Step, bind, checked, in_turn

DEVICE_NAME = 0x102B
ALL_DEVICES = 0xFFFFFFFF
READ_KERNEL = b"""
kernel void stream_read(const global uint4 *data, global uint *sink) {
    data += get_group_id(0) * get_local_size(0) * LOADS + get_local_id(0);
    uint4 seen = 0;
    _Pragma("unroll 8") for (int load = 0; load < LOADS; load++) seen ^= data[load * get_local_size(0)];
    if ((seen.x ^ seen.y) == 0x9e3779b9 && (seen.z ^ seen.w) == 0x7f4a7c15) *sink = 1;
}
"""


class OpenCL:
    def __init__(self, device_name: bytes) -> None:
        self.c = ctypes.CDLL("libOpenCL.so.1")
        self.device = next(device for device in self._devices() if self._name(device) == device_name)
        self.context = self._make(
            "clCreateContext", None, 1, ctypes.byref(ctypes.c_int64(self.device)), None, None
        )
        self.queue = self._make("clCreateCommandQueue", self.context, self.device, 0)
        self.wait = checked(self.c.clFinish, self.queue)

    def _list(self, function: Any, *arguments: int) -> list[int]:
        ids, count = (ctypes.c_int64 * 64)(), ctypes.c_uint()
        bind(function, *arguments, len(ids), ids, ctypes.byref(count))()
        return list(ids[: count.value])

    def _devices(self) -> list[int]:
        platforms = self._list(self.c.clGetPlatformIDs)
        return [device for at in platforms for device in self._list(self.c.clGetDeviceIDs, at, ALL_DEVICES)]

    def _name(self, device: int) -> bytes:
        name = ctypes.create_string_buffer(1024)
        checked(self.c.clGetDeviceInfo, device, DEVICE_NAME, len(name), name, None)()
        return name.value.strip()

    def _make(self, name: str, *arguments: Any) -> int:
        status = ctypes.c_int()
        handle = bind(self.c[name], *arguments, ctypes.byref(status), returns=ctypes.c_int64)()
        if status.value:
            raise RuntimeError(f"{name} returned {status.value}")
        return int(handle)

    def allocate(self, size: int) -> int:
        return self._make("clCreateBuffer", self.context, 0, size, None)

    def free(self, address: int) -> None:
        checked(self.c.clReleaseMemObject, address)()

    def _transfer(self, function: Any, buffer: int, values: Array) -> None:
        checked(function, self.queue, buffer, 1, 0, values.nbytes, values.ctypes.data, 0, None, None)()

    def write(self, address: int, values: Array) -> None:
        self._transfer(self.c.clEnqueueWriteBuffer, address, values)

    def read(self, values: Array, address: int) -> None:
        self._transfer(self.c.clEnqueueReadBuffer, address, values)

    def reader(self, buffer: int, size: int, loads: int) -> Step:
        """Reads a buffer with this many 16-byte loads a work-item."""
        source = ctypes.c_char_p(READ_KERNEL)
        program = self._make("clCreateProgramWithSource", self.context, 1, ctypes.byref(source), None)
        checked(self.c.clBuildProgram, program, 0, None, f"-DLOADS={loads}".encode(), None, None)()
        kernel = self._make("clCreateKernel", program, b"stream_read")
        for position, argument in enumerate([buffer, self.allocate(4)]):
            checked(self.c.clSetKernelArg, kernel, position, 8, ctypes.byref(ctypes.c_int64(argument)))()
        items, group = (ctypes.byref(ctypes.c_size_t(count)) for count in (size // 16 // loads, 256))
        launch = checked(
            self.c.clEnqueueNDRangeKernel, self.queue, kernel, 1, None, items, group, 0, None, None
        )
        return in_turn(launch, self.wait)
