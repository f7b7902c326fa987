"""One call with random arguments, and the checks of what it did.

A routine's extents are not known here. Its pointers start out of bounds, and each refusal tells the extent
that the library checked for one of them. That operand then gets exactly so much memory, between guards,
and the call is made again. So whatever a routine touches beyond what it checked lands on a guard.
"""

import ctypes
import math
import re
import signal
from ctypes import addressof, byref, c_double, c_float, c_int32, c_int64, c_size_t, c_void_p

from ..against_numpy.harness import Tensor
from .header import DTYPES, ENUMS, FUNCTIONS, STATUSES
from .memory import GUARD_BYTES, MAX_BYTES, Block
from .values import ITEM_BYTES, format_of

# Room for a slow compiler on a busy machine. A loop over one of the vast sizes takes days.
SECONDS_A_CALL = 120
DATA_ERRORS = {"INDEX_OUT_OF_RANGE", "NUMERICAL"}
REFUSALS = {"INVALID_ARGUMENT", "OUT_OF_BOUNDS", "WRONG_DEVICE", "OUT_OF_MEMORY", "NO_DEVICE", "UNSUPPORTED"}

INTEGERS = {"int64_t": c_int64, "size_t": c_size_t, "int32_t": c_int32, "uint32_t": c_int32, "int": c_int32}
# What a pointer may point to, and the format of its data.
POINTEES = {
    "float": "f",
    "double": "d",
    "qlin_complex_float": "f",
    "qlin_complex_double": "d",
    "int64_t": "q",
}
POINTEES |= dict.fromkeys(["int32_t", "qlin_memory"], "i")
POINTEES |= dict.fromkeys(["void", "bool", "size_t", "qlin_device_info", "qlin_counters", "char *"], "b")
# Out-parameters that receive a handle, or NULL on failure, and what releases it.
RELEASES = {"void **": "free", "int64_t **": "free", "qlin_queue **": "queue_destroy"}
RELEASES |= dict.fromkeys(["cl_mem *", "cl_command_queue *"])
TENSOR_IS_OUTPUT = {"src": False, "values": False, "dst": True, "indices": True}


class Operand:
    """A pointer that is an argument, or else the data of a tensor."""

    def __init__(self, code, is_output, tensor=None):
        self.code, self.is_output, self.tensor = code, is_output, tensor
        self.pointer = c_void_p.from_buffer(tensor) if tensor else c_void_p()
        self.extent = self.block = None


class Call:
    def __init__(self, device, function, dice, announce):
        self.device, self.function, self.dice, self.announce = device, function, dice, announce
        self.operands, self.blocks, self.arrays, self.releases, self.notes = {}, [], [], [], {}
        self.made, self.done = [], None
        self.queue = None if dice.chance(0.1) else device.queue
        self.consumes = function.name.endswith(("_destroy", "_free"))
        # A wide allocation would be granted.
        dice.may_be_wide &= not any(parameter.type in RELEASES for parameter in function.parameters)
        if any("qlin_tensor" in parameter.type for parameter in function.parameters):
            self.dtype, self.shape = dice.dtype(), dice.shape()
            self.axes = dice.sample(range(len(self.shape)), dice.randint(0, len(self.shape)))
            self.item_size = dice.step(dice.choice([3, 24]))
        self.list_length = 0
        # Steps come last, because they follow the sizes.
        in_order = sorted(function.parameters, key=lambda parameter: is_step(parameter.name))
        arguments = {name: self.argument(kind, name) for kind, name in in_order}
        self.arguments = [arguments[name] for _, name in function.parameters]

    def argument(self, kind, name):
        device, dice = self.device, self.dice
        pointee = kind.removeprefix("const ").removesuffix("*").strip()
        match kind:
            case "qlin_queue *":
                return device.make("queue_create_like", device.queue) if self.consumes else self.queue
            case "qlin_event *":
                return self.event()
            case "const qlin_deps *":
                return self.deps()
            case "const qlin_tensor *":
                return self.tensor(name, TENSOR_IS_OUTPUT[name], self.dtype, self.shape_of(name))
            case "const qlin_tensor *const *":
                return self.tensor_list(name)
            case "const int32_t *" if name == "axes":
                self.list_length = len(self.axes)
                return self.on_host(name, c_int32, [dice.code([axis]) for axis in self.axes + [0] * 32])
            case "const char *":
                return self.text(name)
            case "cl_command_queue" | "cl_mem" if device.is_native or dice.is_wild():
                return None
            case "cl_command_queue":
                return device.make("queue_get_opencl", device.shared)
            case "cl_mem":
                device.run(
                    "pointer_get_opencl",
                    c_void_p(device.live),
                    byref(buffer := c_void_p()),
                    byref(c_size_t()),
                )
                return buffer
            case "float" | "double":
                return (c_float if kind == "float" else c_double)(dice.coefficient())
            case "bool":
                # Only the low byte of its register counts.
                return c_int32(dice.choice([2, 255, 256, -256, 257] if dice.is_wild() else [0, 1]))
            case _ if kind in INTEGERS:
                return INTEGERS[kind](self.integer(name))
            case _ if kind in ENUMS:
                return c_int32(dice.code(list(ENUMS[kind].values())))
            case _ if kind in RELEASES:
                self.made.append((RELEASES[kind], self.on_host(name, c_size_t, [0]), self.arrays[-1]))
                return self.made[-1][1]
            case _ if kind.endswith("*") and pointee in POINTEES:
                is_output = not kind.startswith("const") or pointee.endswith("*")
                return self.add(name, Operand(POINTEES[pointee], is_output)).pointer
        raise AssertionError(f"{name} has the unknown type {kind!r}: teach it to {__file__}")

    def integer(self, name):
        dice = self.dice
        padded = dice.largest + dice.choice([0, 0, 1, 5])
        if name.startswith("inc"):
            return dice.step(dice.choice([1, 1, 1, 2, -1, -3]))
        if name.startswith("stride"):
            return dice.step((dice.largest + 5) * padded)
        if is_step(name):
            return dice.step(padded)
        if name in ("n_indices", "n_inputs", "n_axes"):
            return dice.code([self.list_length])
        if name in ("flags", "index"):
            return dice.code([0, 0, 0, 1, 2, 4, 5])
        return dice.size()

    def text(self, name):
        dice, routine = self.dice, self.dice.choice(FUNCTIONS).name
        if dice.is_wild():
            odd = [None, b"", b"\xff%n", "é".encode(), b"s" * 100_000]
            return dice.choice([*odd, c_void_p(self.device.live), c_void_p(self.device.freed)])
        return (self.device.selector if name == "selector" else routine[dice.choice([0, 5]) :]).encode()

    def on_host(self, name, item, values):
        """The address of an array, or perhaps one that the host cannot use."""
        self.arrays.append(array := (item * len(values))(*values))
        if self.dice.is_wild() and self.dice.chance(0.3):
            self.notes[name] = "a bad address"
            return c_void_p(self.dice.choice([0, self.device.live, self.device.freed, addressof(array) + 1]))
        return c_void_p(addressof(array))

    def extents(self, name, values):
        return ctypes.cast(self.on_host(name, c_int64, values), ctypes.POINTER(c_int64))

    def event(self):
        if self.dice.chance(0.2):
            return c_void_p()
        self.device.run("instrument", self.dice.choice([1, 3]))
        queue, event = self.device.make("queue_create_like", self.device.queue), c_void_p()
        self.device.run("queue_barrier", queue, (c_size_t * 3)(0, 0, addressof(event)))
        self.releases += [("queue_destroy", queue)] + [("event_destroy", event)] * (not self.consumes)
        return event

    def deps(self):
        dice = self.dice
        if dice.chance(0.9):
            return None
        after = self.on_host("deps->after", c_void_p, [self.event(), None]).value or 0
        done = self.on_host("deps->done", c_size_t, [0]).value or 0
        self.done = self.arrays[-1] if done == addressof(self.arrays[-1]) else None
        n_after = dice.choice([2**60, 2**64 - 1]) if dice.is_wild() else dice.randint(0, 2)
        deps = self.on_host("deps", c_size_t, [after, n_after, done])
        self.done = self.done if deps.value == addressof(self.arrays[-1]) else None
        return deps

    def shape_of(self, name):
        dice = self.dice
        if dice.is_wild():
            return dice.shape()
        if name == "indices":
            return [len(self.shape), math.prod(self.shape) % 2**63]
        if name == "dst" and self.function.has("axes"):
            return [1 if axis in self.axes else size for axis, size in enumerate(self.shape)]
        return self.shape[dice.randint(0, len(self.shape)) :] if dice.chance(0.15) else self.shape

    def tensor(self, name, is_output, dtype, shape):
        dice = self.dice
        if dice.is_wild() or self.function.name == "qlin_copy" and dice.chance(0.5):
            dtype = dice.dtype()
        strides = None if dice.chance(0.3) else dice.strides(shape, ITEM_BYTES.get(dtype) or self.item_size)
        self.notes[name] = f"shape {shape}, strides {strides}, item_size {self.item_size}"
        tensor = Tensor(None, dtype, len(shape), item_size=self.item_size)
        if dice.is_wild() and dice.chance(0.2):
            tensor.ndim = dice.choice([-1, 33, 2**31 - 1, -(2**31)])
        tensor.shape = self.extents(name + "->shape", shape)
        tensor.strides = None if strides is None else self.extents(name + "->strides", strides)
        pointer = self.on_host(name + " struct", Tensor, [tensor])
        self.add(name, Operand(format_of(dtype), is_output, self.arrays[-1][0]))
        return pointer

    def tensor_list(self, name):
        """Mostly indices whose selection has the common shape, or inputs of that shape."""
        dice, entries = self.dice, []
        count = dice.randint(0, min(len(self.shape), 32)) if name == "indices" else dice.choice([1, 2, 2, 3])
        for k in range(count):
            dtype, shape = self.dtype, self.shape_of(name + "[]")
            if name == "indices":
                words = ["I64"] if dice.is_frugal else ["I8", "I16", "I32", "I64", "U8", "U32", "U64"]
                dtype = DTYPES["QLIN_" + dice.choice(["BOOL", *words, *words])]
                if not dice.is_wild():
                    shape = [self.shape[k]] + [1] * (count - 1 - k) * (dtype != DTYPES["QLIN_BOOL"])
            is_null = dice.is_wild() or name == "indices" and dice.chance(0.2)
            entries.append(None if is_null else self.tensor(f"{name}[{k}]", False, dtype, shape))
        self.list_length = count
        return self.on_host(name, c_void_p, entries + [None] * 33)

    def add(self, name, operand):
        device, dice = self.device, self.dice
        operand.pointer.value = device.probe
        if dice.is_wild() and dice.chance(0.5):
            foreign = [] if self.consumes else [device.foreign]
            operand.pointer.value = dice.choice([0, 0, device.freed, device.live - 16, *foreign])
        elif dice.chance(0.5 if name == "ptr" else 0.1):
            # Anywhere in an allocation, whether or not the operand fits.
            size = dice.choice([16, 1000, 50_000])
            self.blocks.append(block := Block(device, "device", dice.image(operand.code, size)))
            block.writable += [(0, size)] * operand.is_output
            operand.pointer.value = block.address + dice.choice(
                [0, 0, 16 * dice.randrange(size // 16), -16, 1]
            )
        self.operands[name] = operand
        return operand

    def place(self, operand, first, end, kinds):
        """Gives an operand its bytes from `first` to `end`."""
        dice, size = self.dice, end - first
        roomy = [block for block in self.blocks if len(block.image) >= size and block.kind in kinds]
        if roomy and dice.chance(0.1):
            block = dice.choice(roomy)
            offset = min(
                dice.choice([0, GUARD_BYTES, GUARD_BYTES + 16, 2 * GUARD_BYTES]), len(block.image) - size
            )
        else:
            kind = dice.choice(kinds)
            offset = GUARD_BYTES + (dice.randrange(16) if dice.is_wild() else 8 * dice.randrange(3))
            offset *= kind != "begins"
            image = dice.image(operand.code, offset + size + GUARD_BYTES * (kind != "ends"), offset)
            self.blocks.append(block := Block(self.device, kind, image))
        block.writable += [(offset, offset + size)] * operand.is_output
        operand.extent, operand.block, operand.pointer.value = (
            (first, end),
            block,
            block.address + offset - first,
        )

    def mend(self, message):
        """Removes the cause of a refusal, if it is one of those that were to be expected."""
        name, _, complaint = message.partition(" ")
        if not (operand := self.operands.get(name)):
            return False
        span = re.match(r"spans bytes (-?\d+) to (-?\d+) ", complaint)
        if span and operand.pointer.value == self.device.probe:
            first, end = (int(bound) - GUARD_BYTES for bound in span.groups())
            if 0 < end - first <= MAX_BYTES:
                self.place(operand, first, end, ["device"] * 4 + ["host", "begins", "ends"])
                return True
        elif complaint.startswith("is device memory") and operand.block and operand.block.kind == "device":
            self.place(operand, *operand.extent, ["host", "begins", "ends"])
            return True
        elif operand.tensor and (dtype := re.fullmatch(r"is QLIN.*, must be (QLIN_\w+)", complaint)):
            operand.tensor.dtype, operand.code = DTYPES[dtype[1]], format_of(DTYPES[dtype[1]])
            return True
        return False

    def attempt(self):
        function, device = self.function, self.device
        routine = getattr(device.c, function.name)
        self.announce(self)
        signal.alarm(SECONDS_A_CALL)
        if function.returns == "const char *":
            routine.restype = ctypes.c_char_p
            return "OK" if routine(*self.arguments) is not None else "NULL", ""
        assert function.returns == "qlin_status", f"the unknown return type {function.returns!r}"
        if self.done:
            self.done[0] = 1
        status = STATUSES[routine(*self.arguments)]
        if self.done:
            assert self.done[0] != 1 and bool(self.done[0]) == (status == "OK"), f"*done is {self.done[0]}"
            self.releases.append(("event_destroy", c_void_p(self.done[0])))
        if status == "OK":
            return status, ""
        assert status in REFUSALS | DATA_ERRORS, f"{status}: {device.error()}"
        name, _, message = device.error().partition(": ")
        assert name == function.name and message, f"the message is {device.error()!r}"
        return status, message

    def run(self):
        """The outcome, which is "worked" if the call succeeded and wrote to any output that it has."""
        device = self.device
        # Counting a call's work is arithmetic on its sizes too.
        device.run("instrument", self.dice.choice([0, 1]))
        status, message = self.attempt()
        # Stopping early shows that these refusals write nothing either.
        while status in REFUSALS and self.dice.chance(0.97) and self.mend(message):
            status, message = self.attempt()
        waited = STATUSES[device.c.qlin_queue_wait(device.queue)]
        assert waited == "OK" or status == "OK" and waited in DATA_ERRORS, f"{waited}: {device.error()}"
        if status == "OK" and self.function.name == "qlin_free":
            self.blocks = [block for block in self.blocks if block.address != self.arguments[0].value]
        has_written = any([block.check(status not in REFUSALS) for block in self.blocks])
        for release, _, (made,) in self.made:
            assert status == "OK" or not made, "a refused call made something"
            self.releases += [(release, c_void_p(made))] if release else []
        if status != "OK" or waited != "OK":
            return status if status != "OK" else waited
        has_outputs = self.function.has("deps") and any(
            operand.is_output for operand in self.operands.values()
        )
        return "worked" if has_written or not has_outputs else "idle"

    def release(self):
        for release, handle in self.releases:
            self.device.run(release, handle)
        for block in self.blocks:
            block.free()

    def __str__(self):
        def show(argument):
            value = getattr(argument, "value", argument)
            return hex(value or 0) if isinstance(argument, c_void_p) else repr(value)[:40]

        pairs = zip(self.function.parameters, self.arguments, strict=True)
        lines = [f"{self.function.name}({', '.join(f'{name}={show(value)}' for (_, name), value in pairs)})"]
        lines += [f"{name}: {note}" for name, note in self.notes.items()]
        for name, operand in self.operands.items():
            dtype = f", dtype {operand.tensor.dtype}" if operand.tensor else ""
            kind = (
                f", bytes {operand.extent} in memory that is {operand.block.kind!r}" if operand.block else ""
            )
            lines.append(f"{name} is at {operand.pointer.value or 0:#x}{dtype}{kind}")
        return "\n    ".join(lines)


def is_step(name):
    return name.startswith(("ld", "inc", "stride")) or name.endswith("pitch")
