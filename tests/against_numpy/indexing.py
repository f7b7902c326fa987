"""index_shape, index_get, index_set, index_add and nonzero."""

import ctypes
import math

import numpy as np

from .harness import (
    INDEX_OUT_OF_RANGE,
    INTEGERS,
    INVALID_ARGUMENT,
    NUMBERS,
    OK,
    RECORDS,
    canonical,
    scramble_truth,
    tensors,
)

WRAP, CLIP, UNIQUE = 1, 2, 4


class Expression:
    """A random `indexed[entries]`."""

    def __init__(self, world, dtype, special=True, may_repeat=False):
        self.world, self.flags = world, world.pick([0, 0, 0, WRAP, CLIP])
        self.indexed = world.filled(dtype, world.shape(dtype.itemsize), special, may_repeat=may_repeat)
        shape = self.indexed.array.shape
        plan, axis = [], 0
        while axis < len(shape) and (not plan or world.chance(0.7)) or world.chance(0.01) and len(plan) < 8:
            kind = world.pick(["whole", "integers", "integers", "mask"]) if axis < len(shape) else "mask"
            width = min(world.pick([1, 1, 2, 3]), len(shape) - axis) if kind == "mask" else 1
            plan.append((kind, shape[axis : axis + width]))
            axis += width

        masks = [sizes for kind, sizes in plan if kind == "mask"]
        whole = [sizes[0] for kind, sizes in plan if kind == "whole"] + list(shape[axis:])
        slice_count = math.prod(max(size, 1) for size in whole)
        room = world.pick([world.max_bytes, world.max_bytes / 50]) / max(slice_count * dtype.itemsize, 8)
        positions = world.shape(1, world.pick([0, 1, 1, 1, 2, 3]), room)
        if masks:
            positions = (int(world.rng.integers(min(map(math.prod, masks)) + 1)),)
        self.entries = [
            None if kind == "whole" else getattr(self, kind)(sizes, positions) for kind, sizes in plan
        ]
        self.sizes = [sizes for _, sizes in plan]

    def mask(self, shape, positions):
        values = self.world.rng.permutation(math.prod(shape)).reshape(shape) < positions[0]
        view = self.world.view(bool, shape, values)
        scramble_truth(self.world, view)
        return view

    def integers(self, sizes, positions):
        world, size = self.world, sizes[0]
        dtype, shape = (
            world.pick(INTEGERS + [np.dtype("i8"), np.dtype("i4")] * 4),
            world.broadcastable(positions),
        )
        limits = np.iinfo(dtype)
        reach = max(1, 3 * size if self.flags else size)
        values = np.array(
            world.rng.integers(max(-reach, limits.min), min(reach - 1, limits.max) + 1, shape)
        ).astype(dtype)
        if world.chance(0.4):
            # The CPU has a loop of its own for indices that are not negative.
            values = np.where(values < 0, ~values, values)
        if world.chance(0.2) and values.size:
            values[world.rng.random(shape) < world.pick([0.9, 1])] = values.flat[0]
        if values.size and world.chance(0.3 if self.flags else 0.06):
            beyond = [limits.min, limits.max, min(size, limits.max), max(-size - 1, limits.min)]
            values.flat[world.rng.integers(values.size)] = world.pick(beyond)
        return world.view(dtype, shape, values, may_repeat=True)

    def for_numpy(self):
        """The index tuple, and the messages that its bad indices may give."""
        key, complaints, axis = [], set(), 0
        for entry, sizes in zip(self.entries, self.sizes, strict=True):
            if entry is None or entry.array.dtype == bool:
                key.append(canonical(entry.array) if entry else slice(None))
            else:
                values, size = entry.array.astype("u8" if entry.array.dtype.kind == "u" else "i8"), sizes[0]
                if self.flags and size:
                    values = np.array(values % size if self.flags == WRAP else np.clip(values, 0, size - 1))
                is_bad = (values < -size) | (values >= size)
                complaints |= {
                    f"index {value} is out of range for axis {axis} of size {size}"
                    for value in values[is_bad]
                }
                key.append(np.where(is_bad, 0, values).astype("i8"))
            axis += len(sizes)
        arrays = [part for part in key if not isinstance(part, slice)]
        shapes = [(int(part.sum()),) if part.dtype == bool else part.shape for part in arrays]
        # The ellipsis keeps a single element an array.
        return (*key, ...), complaints if math.prod(np.broadcast_shapes(*shapes)) else set()

    def selection_shape(self, key):
        """From a stand-in that has no empty axis under an integer index."""
        extents = []
        for entry, sizes in zip(self.entries, self.sizes, strict=True):
            extents += [max(sizes[0], 1)] if entry and entry.array.dtype != bool else sizes
        return np.broadcast_to(False, (*extents, *self.indexed.array.shape[len(extents) :]))[key].shape

    def arguments(self):
        return self.indexed.tensor(), tensors(self.entries), len(self.entries)

    def is_unique(self, key):
        numbers = np.arange(self.indexed.array.size).reshape(self.indexed.array.shape)[key]
        return np.bincount(numbers.ravel()).max(initial=0) <= 1


def check_complaint(world, status, complaints):
    assert status == INDEX_OUT_OF_RANGE, (status, world.device.error())
    assert world.device.error().split(": ")[-1] in complaints, world.device.error()


def get(world):
    dtype = world.dtype(NUMBERS + RECORDS)
    expression = Expression(world, dtype, may_repeat=True)
    key, complaints = expression.for_numpy()
    shape = expression.selection_shape(key)
    dst = world.view(dtype, shape, may_alias=world.pick([expression.indexed, *expression.entries]))
    world.share()

    ndim, extents = ctypes.c_int32(-1), (ctypes.c_int64 * 32)()
    world.device.run("index_shape", *expression.arguments(), ctypes.byref(ndim), extents)
    assert tuple(extents[: ndim.value]) == shape
    status = world.device.status("index_get", *expression.arguments(), dst.tensor(), expression.flags)
    if complaints:
        check_complaint(world, status, complaints)
        return world.check(dst)
    assert status == OK, world.device.error()
    world.check(dst, expression.indexed.array[key].copy() if dst.array.size else None)


def update(world, name, dtype, model):
    moves = name == "index_set"
    expression = Expression(world, dtype, special=moves)
    dst, (key, complaints) = expression.indexed, expression.for_numpy()
    shape = expression.selection_shape(key)
    values = world.filled(
        dtype,
        world.broadcastable(shape),
        moves,
        may_repeat=True,
        may_alias=dst if moves or dtype.kind not in "fc" else None,
    )
    has_effect = not complaints and math.prod(shape) > 0
    flags = expression.flags | (
        UNIQUE if has_effect and world.chance(0.5) and expression.is_unique(key) else 0
    )
    world.share()
    status = world.device.status(name, *expression.arguments(), values.tensor(), flags)
    if complaints:
        check_complaint(world, status, complaints)
    else:
        assert status == OK, world.device.error()
    if not has_effect:
        return world.check()
    # Flat, so that the order among duplicates is the selection's C order.
    numbers = np.arange(dst.array.size).reshape(dst.array.shape)[key].ravel()
    expected, tolerance = model(dst.array.flatten(), numbers, np.broadcast_to(values.array, shape).flatten())
    world.check(
        dst,
        expected.reshape(dst.array.shape),
        None if tolerance is None else tolerance.reshape(dst.array.shape),
    )


def set_(world):
    def model(elements, numbers, values):
        elements[numbers] = values
        return elements, None

    update(world, "index_set", world.dtype(NUMBERS + RECORDS), model)


def add(world):
    def model(elements, numbers, values):
        if elements.dtype.kind not in "fc":
            np.add.at(elements := canonical(elements), numbers, canonical(values))
            return elements, np.zeros(len(elements))
        np.add.at(exact := elements.astype(np.clongdouble), numbers, values.astype(np.clongdouble))
        counts = np.bincount(numbers, minlength=len(elements))
        magnitudes = np.abs(elements) + np.bincount(numbers, np.abs(values), len(elements))
        # Any order is allowed, so this is the bound for the worst: one addition after another.
        tolerance = counts * float(np.finfo(elements.dtype).eps) * magnitudes
        return exact.astype(elements.dtype), np.where(
            magnitudes < np.finfo(elements.dtype).max, tolerance, np.inf
        )

    update(world, "index_add", world.dtype(NUMBERS), model)


def nonzero(world):
    dtype = world.dtype(NUMBERS + [np.dtype(bool)] * 10)
    src = world.filled(dtype, world.shape(max(dtype.itemsize, 4)), may_repeat=True)
    expected = np.argwhere(canonical(src.array)).T
    found = expected.shape[1]
    room = max(0, found + world.pick([0, 0, 5, -1]))
    indices = world.view(
        "i8", (room,) if len(expected) == 1 and world.chance(0.5) else (len(expected), room), may_alias=src
    )
    count = world.view("i8", ())
    count.offset -= count.offset % 8
    count.array = count.over(count.block.bytes)
    world.share()

    address = count.block.address + count.offset
    if world.chance(0.2):
        world.device.run("nonzero", src.tensor(), None, address)
    elif room < found:
        assert world.device.status("nonzero", src.tensor(), indices.tensor(), address) == INVALID_ARGUMENT
        return world.check()
    else:
        world.device.run("nonzero", src.tensor(), indices.tensor(), address)
        indices.array[..., :found] = expected
    world.check(count, np.int64(found))
