"""Random views of memory that qlin and NumPy each have a copy of."""

import ctypes
import math

import numpy as np

NUMBERS = [np.dtype(name) for name in "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()]
INTEGERS = NUMBERS[1:9]
RECORDS = [np.dtype(f"V{size}") for size in (3, 24, 1000)]
OK, INVALID_ARGUMENT, INDEX_OUT_OF_RANGE = 0, 1, 3
GUARD_BYTES = 64


class Tensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_void_p),
        ("dtype", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("item_size", ctypes.c_size_t),
    ]


class Device:
    def __init__(self, library, selector):
        self.c, self.queue = ctypes.CDLL(library), ctypes.c_void_p()
        self.is_native = selector == "cpu" or selector.startswith("native")
        self.compiles_slowly = selector.startswith("opencl:cpu")
        self.is_gpu = "gpu" in selector
        self.c.qlin_last_error.restype = ctypes.c_char_p
        assert self.c.qlin_queue_create(selector.encode(), ctypes.byref(self.queue)) == OK, self.error()

    def error(self):
        return self.c.qlin_last_error().decode()

    def status(self, name, *arguments):
        """Of an operation and its wait."""
        arguments = [ctypes.c_int64(value) if isinstance(value, int) else value for value in arguments]
        return self.c["qlin_" + name](self.queue, *arguments, None) or self.c.qlin_queue_wait(self.queue)

    def run(self, name, *arguments):
        assert self.status(name, *arguments) == OK, self.error()


class Block:
    """NumPy's bytes, and qlin's once `share` has run."""

    def __init__(self, rng, size, memory):
        self.bytes = np.frombuffer(bytearray(rng.bytes(size)), np.uint8)
        self.memory, self.address = memory, None

    def share(self, device):
        if self.memory == "ordinary":
            self.copy = self.bytes.copy()
            self.address = self.copy.ctypes.data
            return
        address = ctypes.c_void_p()
        allocate = device.c["qlin_malloc_" + self.memory]
        assert allocate(device.queue, ctypes.c_size_t(self.bytes.size), ctypes.byref(address)) == OK
        self.address = address.value
        device.run("memcpy", self.address, self.bytes.ctypes.data, self.bytes.size)

    def read(self, device):
        found = np.empty_like(self.bytes)
        device.run("memcpy", found.ctypes.data, self.address, found.size)
        return found


class View:
    def __init__(self, block, dtype, shape, strides, offset):
        self.block, self.offset = block, offset
        self.array = np.ndarray(shape, dtype, block.bytes, offset, strides)

    def over(self, image):
        return np.ndarray(self.array.shape, self.array.dtype, image, self.offset, self.array.strides)

    def tensor(self):
        array = self.array
        shape, strides = ((ctypes.c_int64 * array.ndim)(*values) for values in (array.shape, array.strides))
        code = NUMBERS.index(array.dtype) if array.dtype in NUMBERS else len(NUMBERS)
        is_plain = array.flags.c_contiguous and self.offset % 3
        data = self.block.address + self.offset if array.size else None
        return ctypes.pointer(
            Tensor(data, code, array.ndim, shape, None if is_plain else strides, array.itemsize)
        )


def tensors(views):
    return (ctypes.POINTER(Tensor) * len(views))(*(view and view.tensor() for view in views))


class World:
    """One case's memory and choices."""

    def __init__(self, device, rng, seed):
        self.device, self.rng, self.blocks, self.notes = device, rng, [], []
        # Most cases are small. Some span many tiles and threads, and a few several chunks of staging.
        self.max_bytes = (
            48 << 20 if seed % 100 == 99 else 3 << 20 if seed % 10 == 9 else 40_000 if seed % 3 else 600
        )
        self.memories = self.pick([["device"], ["device"], ["device", "host", "ordinary"]])
        self.is_tidy, self.has_many_axes = self.chance(0.3), self.chance(0.1)

    def dtype(self, options):
        """Large loops and many axes need their own programs; a slow compiler builds one dtype's."""
        is_special = self.has_many_axes or self.max_bytes > 1 << 20
        return np.dtype("f4") if self.device.compiles_slowly and is_special else self.pick(options)

    def pick(self, options):
        return options[self.rng.integers(len(options))]

    def chance(self, probability):
        return self.rng.random() < probability

    def shape(self, item_size, ndim=None, max_bytes=None):
        ndim = self.pick([7] if self.has_many_axes else [0, 1, 1, 2, 2, 2, 3, 3, 4]) if ndim is None else ndim
        count = max(1, (max_bytes or self.max_bytes) / item_size * self.rng.uniform(0.3, 1))
        shape = [max(1, int(count**share)) for share in self.rng.dirichlet([0.8] * ndim)] if ndim else []
        shape = [size - size % 4 if size > 4 and self.is_tidy else size for size in shape]
        return tuple(0 if self.chance(0.015) else size for size in shape)

    def broadcastable(self, shape):
        if self.chance(0.6):
            return shape
        return tuple(1 if self.chance(0.4) else size for size in shape[self.rng.integers(len(shape) + 1) :])

    def view(self, dtype, shape, values=None, may_repeat=False, may_alias=None):
        """Permuted, stepped, reversed, padded and misaligned at random; perhaps inside another's memory."""
        dtype, rng, odds = np.dtype(dtype), self.rng, 0 if self.is_tidy else 1
        is_misaligned = self.chance(0.1 * odds)
        order = rng.permutation(len(shape)) if self.chance(0.35) else range(len(shape))[::-1]
        strides, span, offset = [0] * len(shape), dtype.itemsize, 0
        for axis in order:
            if not (may_repeat and self.chance(0.05)):
                step = span * (2 if span < 1 << 20 and self.chance(0.12 * odds) else 1)
                step += (1 if is_misaligned else dtype.itemsize) * self.chance(0.15 * odds)
                is_reversed, last = self.chance(0.15 * odds), step * max(shape[axis] - 1, 0)
                strides[axis] = -step if is_reversed else step
                offset, span = offset + last * is_reversed, last + step
        offset += (
            shift := int(rng.integers(4)) * (1 if is_misaligned else dtype.itemsize) * odds
        ) + GUARD_BYTES
        size = span + shift + 2 * GUARD_BYTES
        if may_alias and may_alias.block.bytes.size >= size and self.chance(0.3):
            block = may_alias.block
        else:
            self.blocks.append(block := Block(rng, size, self.pick(self.memories)))
        view = View(block, dtype, shape, strides, offset)
        if values is not None:
            view.array[...] = values
        where = f"{block.memory} block {self.blocks.index(block)} + {offset}"
        self.notes.append(f"{dtype} {shape} strides {strides} in {where}")
        return view

    def values(self, dtype, shape, special=True):
        """With ties, and perhaps extremes."""
        rng, count = self.rng, math.prod(shape)
        if dtype.kind == "V":
            return np.frombuffer(rng.bytes(count * dtype.itemsize), dtype).reshape(shape)
        if dtype.kind == "b":
            return rng.random(shape) < self.pick([0.001, 0.5, 0.999])
        if dtype.kind == "c":
            parts = np.stack([self.values(np.finfo(dtype).dtype, shape, special) for _ in "ri"], -1)
            return np.ascontiguousarray(parts).view(dtype).reshape(shape)
        if dtype.kind == "f":
            values = rng.integers(-3, 4, shape) if self.chance(0.3) else rng.standard_normal(shape)
            extremes = [np.nan, np.inf, -np.inf, 0, np.finfo(dtype).max, np.finfo(dtype).smallest_subnormal]
        else:
            extremes = [np.iinfo(dtype).min, np.iinfo(dtype).max]
            values = rng.integers(-3, 4, shape) if self.chance(0.5) else rng.integers(*extremes, shape, dtype)
        values = np.array(values).astype(dtype)
        if special and count and self.chance(0.4):
            for _ in range(4):
                values.flat[rng.integers(count)] = self.pick(extremes)
        return values

    def filled(self, dtype, shape, special=True, **options):
        view = self.view(dtype, shape, self.values(dtype, shape, special), **options)
        if dtype.kind == "b":
            scramble_truth(self, view)
        return view

    def share(self):
        for block in self.blocks:
            block.share(self.device)

    def check(self, output=None, expected=None, tolerance=None):
        """The output holds what is expected, or anything if that is None, and no other byte has changed."""
        for block in self.blocks:
            image = block.read(self.device)
            if output and output.block is block:
                found = output.over(image)
                if expected is not None:
                    compare(found, np.broadcast_to(expected, found.shape), tolerance)
                as_bytes(output.array)[...] = as_bytes(found)
            assert np.array_equal(image, block.bytes), f"a stray write in block {self.blocks.index(block)}"

    def free(self):
        for block in self.blocks:
            if block.address and block.memory != "ordinary":
                assert self.device.c.qlin_free(ctypes.c_void_p(block.address)) == OK


def as_bytes(array):
    return array.view(f"V{array.itemsize}")


def scramble_truth(world, view):
    """Any non-zero byte is true."""
    raw = view.array.view(np.uint8)
    raw[...] = np.where(raw, world.pick([1, 2, 128, 255]), 0)


def canonical(array):
    """A copy whose booleans are 0 and 1, as NumPy assumes."""
    return np.asarray(array.view(np.uint8) != 0) if array.dtype == bool else array.copy()


def compare(found, expected, tolerance):
    """With no tolerance the bytes must be equal; with any, the values must, NaN being one value."""
    assert found.dtype == expected.dtype, (found.dtype, expected.dtype)
    if tolerance is None:
        is_right = as_bytes(found) == as_bytes(expected)
    else:
        found, expected = canonical(found), canonical(expected)
        is_right = (found == expected) | ((found != found) & (expected != expected))
        if found.dtype.kind in "fc":
            is_right |= np.abs(found.astype(complex) - expected.astype(complex)) <= tolerance
    wrong = [tuple(index) for index in np.argwhere(~np.asarray(is_right))[:3].tolist()]
    assert not wrong, [(index, found[index], expected[index]) for index in wrong]
