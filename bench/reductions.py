"""Vector reductions and column totals."""

import ctypes
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from .data import Data
from .foreign import Array, bind, checked, compiled_timer, in_turn
from .machine import MIB, Machine
from .measure import Case, Cases, Contender

DTYPES: dict[str, Any] = {"s": np.float32, "d": np.float64, "c": np.complex64, "z": np.complex128}
ROW_MAJOR, TRANSPOSE = 101, 112
COLUMN_COUNTS = [1, 2, 3, 16, 100, 127, 1001, 1024, 16384, 65537, 1 << 20, (1 << 22) - 1, 1 << 22]


def cases(machine: Machine) -> Cases:
    size = machine.operand_bytes
    # The two vectors of a dot fill a GPU's operands, and half of the CPU's.
    dot_bytes = size if machine.is_gpu else size // 2
    for letter, name in [("s", "sdot"), ("d", "ddot"), ("c", "cdotu"), ("z", "zdotc")]:
        n = dot_bytes // np.dtype(DTYPES[letter]).itemsize
        yield f"{name}, {2 * dot_bytes // MIB} MiB", partial(dot, machine, letter, name, n)
    yield "sdot, n = 1024, with the wait", partial(small_dot, machine, 1024)
    for family, names in [
        (iamax, ["isamax", "idamax", "icamax", "izamax"]),
        (nrm2, ["snrm2", "dnrm2", "scnrm2", "dznrm2"]),
        (asum, ["sasum", "dasum", "scasum", "dzasum"]),
    ]:
        for letter, name in zip(DTYPES, names, strict=True):
            yield f"{name}, {size // MIB} MiB", partial(family, machine, letter, name)
    for letter, counts in [("s", COLUMN_COUNTS), ("d", [3, 1001, 1 << 20])]:
        item = np.dtype(DTYPES[letter]).itemsize
        for columns in (count for count in counts if count * item <= size):
            shape = size // item // columns, columns
            yield (
                f"column totals, f{8 * item}, {shape[0]} x {columns}",
                partial(totals, machine, letter, shape),
            )
    if not machine.is_native:
        yield f"column totals, {size // MIB} MiB of ordinary memory", partial(ordinary_totals, machine)
        yield "a new process's first sdot, after the driver's start-up", partial(first_dot, machine)


def operand(machine: Machine, letter: str, number: int = 0) -> tuple[Data, Array]:
    data = machine.random(np.finfo(DTYPES[letter]).dtype.type, number)
    return data, data.host.view(DTYPES[letter])


def sum_of_blocks(term: Callable[..., Array], *arrays: Array) -> Any:
    """The reference: `term` of each block of rows in double precision, summed on every core."""
    rows = max(1, MIB // arrays[0][0].size)
    wide = np.result_type(arrays[0], np.float64)
    with ThreadPoolExecutor() as pool:
        sums = pool.map(
            lambda at: term(*(a[at : at + rows].astype(wide) for a in arrays)), range(0, len(arrays[0]), rows)
        )
        return np.sum(list(sums), 0)


def tolerance(dtype: Any, scale: Any) -> Any:
    return 200 * np.finfo(dtype).eps * scale


def blas_contenders(machine: Machine, name: str, n: int, vectors: list[Data], dtype: Any) -> list[Contender]:
    """Everyone's BLAS routine of this name, which reduces the vectors to one `dtype`."""
    is_index = dtype is np.int64
    result = Data.blank(1, dtype)

    def arguments(memory: Any) -> list[int]:
        return [value for vector in vectors for value in (vector.address(memory), 1)]

    run = machine.qlin.operation(name, n, *arguments(machine.memory), result.address(machine.memory))
    contenders = [Contender("qlin", run, result.reader(machine.memory))]
    for blas in machine.cblas:
        if np.issubdtype(dtype, np.complexfloating):
            out = Data.blank(1, dtype)
            call = bind(blas.c[f"cblas_{name}_sub"], n, *arguments(None), out.address(None))
            contenders.append(Contender(blas.name, call, out.reader(None)))
        else:
            call = bind(
                blas.c[f"cblas_{name}"], n, *arguments(None), returns=np.ctypeslib.as_ctypes_type(dtype)
            )
            contenders.append(Contender(blas.name, call, call))
    if cuda := machine.cuda:
        function = cuda.cublas[f"cublas{name.capitalize()}_v2"]
        theirs = Data.blank(1, np.int32 if is_index else dtype)
        call = checked(function, cuda.handle, n, *arguments(cuda), theirs.address(cuda))
        # cuBLAS counts from 1.
        contenders.append(
            Contender("cuBLAS", in_turn(call, cuda.wait), lambda: theirs.reader(cuda)() - is_index)
        )
    if machine.clblast and (opencl := machine.opencl) and name[:2] not in ("sc", "dz"):
        function = machine.clblast[f"CLBlast{'i' + name[1:].capitalize() if is_index else name.capitalize()}"]
        out = Data.blank(4, np.uint32 if is_index else dtype)
        buffers = [value for vector in vectors for value in (vector.address(opencl), 0, 1)]
        call = checked(
            function, n, out.address(opencl), 0, *buffers, ctypes.byref(ctypes.c_int64(opencl.queue)), None
        )
        contenders.append(Contender("CLBlast", in_turn(call, opencl.wait), lambda: out.reader(opencl)()[0]))
    return contenders


def dot(machine: Machine, letter: str, name: str, n: int) -> Case:
    (x, xs), (y, ys) = operand(machine, letter, 0), operand(machine, letter, 1)
    expected = sum_of_blocks(lambda a, b: np.sum((a.conj() if name.endswith("c") else a) * b), xs[:n], ys[:n])
    contenders = blas_contenders(machine, name, n, [x, y], DTYPES[letter])
    return Case(contenders, expected, tolerance(xs.dtype, n**0.5), 2 * xs[:n].nbytes)


def small_dot(machine: Machine, n: int) -> Case:
    case = dot(machine, "s", "sdot", n)
    case.bytes_moved = None
    x, y, result = machine.random(np.float32, 0), machine.random(np.float32, 1), Data.blank(1, np.float32)

    def arguments(memory: Any) -> list[int]:
        return [n, x.address(memory), 1, y.address(memory), 1, result.address(memory)]

    qlin, repeats = machine.qlin, 10_000 if machine.is_native else 100
    # A native call has ended when it returns.
    wait = None if machine.is_native else (qlin.c.qlin_queue_wait, [qlin.queue])
    timers = {
        "qlin": compiled_timer(repeats, (qlin.c.qlin_sdot, [qlin.queue, *arguments(machine.memory)]), wait)
    }
    timers |= {
        blas.name: compiled_timer(repeats, (blas.c.cblas_sdot, arguments(None))) for blas in machine.cblas
    }
    if cuda := machine.cuda:
        call = cuda.cublas.cublasSdot_v2, [cuda.handle, *arguments(cuda)]
        timers["cuBLAS"] = compiled_timer(repeats, call, (cuda.runtime.cudaStreamSynchronize, [0]))
    case.contenders = [contender for contender in case.contenders if contender.name in timers]
    for contender in case.contenders:
        contender.timer = timers[contender.name]
    case.keeps_alive = result
    return case


def iamax(machine: Machine, letter: str, name: str) -> Case:
    x, values = operand(machine, letter)
    sizes = np.abs(x.host)
    expected = np.argmax(sizes[::2] + sizes[1::2] if np.iscomplexobj(values) else sizes)
    return Case(blas_contenders(machine, name, len(values), [x], np.int64), expected, 0, values.nbytes)


def nrm2(machine: Machine, letter: str, name: str) -> Case:
    x, values = operand(machine, letter)
    expected = np.sqrt(sum_of_blocks(lambda block: np.sum(block * block), x.host))
    contenders = blas_contenders(machine, name, len(values), [x], x.host.dtype.type)
    return Case(contenders, expected, tolerance(x.host.dtype, expected), values.nbytes)


def asum(machine: Machine, letter: str, name: str) -> Case:
    x, values = operand(machine, letter)
    expected = sum_of_blocks(lambda block: np.sum(np.abs(block)), x.host)
    contenders = blas_contenders(machine, name, len(values), [x], x.host.dtype.type)
    return Case(contenders, expected, tolerance(x.host.dtype, expected), values.nbytes)


def exact_totals(matrix: Array) -> Array:
    """Joins short rows first: NumPy is slow on them, and sums rows one after another."""
    rows, columns = matrix.shape
    joined = max(1, min(rows, (1 << 16) // columns))
    whole = rows // joined * joined
    sums = matrix[:whole].reshape(-1, joined * columns).sum(0, np.float64).reshape(joined, columns)
    return np.asarray(np.ascontiguousarray(sums.T).sum(1) + matrix[whole:].sum(0, np.float64))


def totals(machine: Machine, letter: str, shape: tuple[int, int]) -> Case:
    (data, values), (rows, columns) = operand(machine, letter), shape
    matrix, result = values[: rows * columns].reshape(shape), Data.blank(columns, values.dtype)
    name = f"columnwise_total_f{8 * values.itemsize}"
    run = machine.qlin.operation(
        name, rows, columns, data.address(machine.memory), result.address(machine.memory)
    )
    contenders = [Contender("qlin", run, result.reader(machine.memory))]
    if machine.is_native:
        ones, out = np.ones(rows, values.dtype), np.empty(columns, values.dtype)
        contenders.append(Contender("NumPy", lambda: matrix.sum(0, out=out), lambda: out))
        real = np.ctypeslib.as_ctypes_type(values.dtype)
        for blas in machine.cblas:
            shared = ROW_MAJOR, TRANSPOSE, rows, columns, real(1), matrix.ctypes, columns
            call = bind(blas.c[f"cblas_{letter}gemv"], *shared, ones.ctypes, 1, real(0), out.ctypes, 1)
            contenders.append(Contender(f"{blas.name} gemv", call, lambda: out))
    for library, module in machine.array_libraries():
        tensor, sums = data.tensor(module)[: rows * columns].reshape(shape), result.tensor(module)
        contenders.append(
            machine.array_contender(library, module, partial(module.sum, tensor, 0, out=sums), sums)
        )
    moved = matrix.nbytes + result.host.nbytes
    return Case(contenders, exact_totals(matrix), tolerance(values.dtype, rows**0.5), moved)


def ordinary_totals(machine: Machine) -> Case:
    assert machine.opencl
    data, result = machine.random(np.float32), Data.blank(1024, np.float32)
    matrix = data.host.reshape(-1, 1024)
    run = machine.qlin.operation(
        "columnwise_total_f32", *matrix.shape, data.address(None), result.address(None)
    )
    upload = partial(machine.opencl.write, data.address(machine.opencl), data.host)
    uploaded = data.reader(machine.opencl)
    contenders = [
        Contender("qlin", run, result.reader(None)),
        Contender("a pageable upload alone", upload, lambda: exact_totals(uploaded().reshape(matrix.shape))),
    ]
    return Case(contenders, exact_totals(matrix), tolerance(np.float32, len(matrix) ** 0.5))


FIRST_DOT = """
import ctypes as c, sys, time
qlin, queue, x, out, n = c.CDLL(sys.argv[1]), c.c_void_p(), (c.c_float * 3)(1, 2, 3), c.c_float(), c.c_int64
assert qlin.qlin_queue_create(sys.argv[2].encode(), c.byref(queue)) == 0
start = time.perf_counter()
qlin.qlin_sdot(queue, n(3), x, n(1), x, n(1), c.byref(out), None)
print(time.perf_counter() - start, out.value)
"""


def first_dot(machine: Machine) -> Case:
    """With a warm disk cache. Creating the queue is what starts the driver."""
    command = [sys.executable, "-S", "-c", FIRST_DOT, str(machine.qlin.path), machine.qlin.device.selector]
    runs: list[list[float]] = []

    def run() -> None:
        runs.append([float(word) for word in subprocess.check_output(command).split()])

    return Case([Contender("qlin", run, lambda: runs[-1][1], lambda: runs[-1][0])], 14)
