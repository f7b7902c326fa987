"""Batches in guarded memory of any kind, layout and spacing, and the calls that take them."""

import ctypes

import numpy as np

from ..against_numpy.harness import GUARD_BYTES, OK, Block, View, as_bytes

TYPES = {"s": np.dtype("f4"), "d": np.dtype("f8"), "c": np.dtype("c8"), "z": np.dtype("c16")}
ROW_MAJOR, COL_MAJOR = 101, 102
NUMERICAL = 8
COMPLEX_NAMES = {"syevd": "heevd", "orgqr": "ungqr"}


class Operand:
    """`values` is a batch of matrices, of vectors or of numbers. All round it is random bytes."""

    def __init__(self, setting, values, is_written=True):
        rng, self.device, self.is_written = setting.rng, setting.device, is_written
        count, *shape = values.shape
        gap = (lambda: 0) if setting.is_packed else (lambda: int(rng.integers(4)))
        if len(shape) == 2:
            lines, length = shape if setting.layout == ROW_MAJOR else shape[::-1]
            ld = max(length, 1) + gap()
            steps = [lines * ld + gap(), *((ld, 1) if setting.layout == ROW_MAJOR else (1, ld))]
            self.sizes = [ld, steps[0]]
        else:
            steps = [shape[0] + gap(), 1] if shape else [1]
            self.sizes = steps[: len(shape)]
        part = values.real.itemsize
        offset = GUARD_BYTES + gap() * part
        block = Block(rng, offset + count * steps[0] * values.itemsize + GUARD_BYTES, setting.memory())
        self.view = View(
            block, values.dtype, values.shape, [step * values.itemsize for step in steps], offset
        )
        self.view.array[...] = values
        block.share(self.device)

    def arguments(self, is_batch):
        sizes = self.sizes if is_batch else self.sizes[:-1]
        return [self.view.block.address + self.view.offset if self.view.array.size else 0, *sizes]

    def collect(self):
        """Frees the memory, having checked that only an output's own elements changed."""
        block = self.view.block
        image = block.read(self.device)
        if block.memory != "ordinary":
            assert self.device.c.qlin_free(ctypes.c_void_p(block.address)) == OK
        found = self.view.over(image)
        if self.is_written:
            as_bytes(self.view.array)[...] = as_bytes(found)
        assert np.array_equal(image, block.bytes), "a write outside the outputs"
        return found.copy()


class Setting:
    """One case's device, type and seeded choices."""

    def __init__(self, device, letter, seed):
        self.device, self.letter, self.rng = device, letter, np.random.default_rng(seed)
        self.dtype = TYPES[letter]
        self.real = np.finfo(self.dtype).dtype
        self.layout = self.pick([ROW_MAJOR, COL_MAJOR])
        self.is_packed = self.pick([True, False])
        self.memories = self.pick([["device"], ["device"], ["device", "host", "ordinary"]])
        self.drops_batch_suffix = False

    def __str__(self):
        return f"layout {self.layout}, {'packed' if self.is_packed else 'with gaps'}, in {self.memories}"

    def pick(self, options):
        return options[self.rng.integers(len(options))]

    def memory(self):
        return self.pick(self.memories)

    def output(self, *shape, dtype=None):
        return Operand(self, np.full(shape, np.nan, dtype or self.dtype))

    def info(self, count):
        return Operand(self, np.full(count, -99, np.int64))

    def name(self, routine):
        return self.letter + (COMPLEX_NAMES.get(routine, routine) if self.dtype.kind == "c" else routine)

    def status(self, routine, *arguments):
        """The call's status and its operands' contents. A tuple holds raw arguments, the stride last."""
        operands = [argument for argument in arguments if isinstance(argument, Operand)]
        count = len(operands[0].view.array)
        is_batch = count != 1 or not self.drops_batch_suffix
        flat = [self.layout]
        for argument in arguments:
            if isinstance(argument, Operand):
                flat += argument.arguments(is_batch)
            elif isinstance(argument, tuple):
                flat += argument if is_batch else argument[:-1]
            else:
                flat.append(int(argument))
        status = self.device.status(self.name(routine) + "_batch" * is_batch, *flat, *[count] * is_batch)
        self.message = self.device.error()
        return status, [operand.collect() for operand in operands]

    def call(self, routine, *arguments):
        status, contents = self.status(routine, *arguments)
        assert status == OK, self.message
        return contents
