"""Vector reductions and column totals."""

import ctypes
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from .constants import DTYPES, MIB, ROW_MAJOR, TRANS
from .data import Data, Memory
from .family import Dice, Entry, Family, described
from .foreign import Array, bind, by_value, checked, in_turn
from .machine import Machine
from .measure import Case, Contender
from .views import Form, View, filling, ours, reduction, room, theirs

NAMES = {
    "dot": ["sdot", "ddot", "cdotu", "zdotc"],
    "iamax": ["isamax", "idamax", "icamax", "izamax"],
    "nrm2": ["snrm2", "dnrm2", "scnrm2", "dznrm2"],
    "asum": ["sasum", "dasum", "scasum", "dzasum"],
}
COLUMN_COUNTS = [1, 2, 3, 16, 100, 127, 1001, 1024, 16384, 65537, 1 << 20, (1 << 22) - 1, 1 << 22]


def table(machine: Machine) -> Iterator[Entry]:
    size = machine.operand_bytes
    for kind, names in NAMES.items():
        # The two vectors of a dot fill a GPU's operands, and half of the CPU's.
        count = 2 if kind == "dot" else 1
        each = size if machine.is_gpu else size // count
        for dtype, name in zip(DTYPES.values(), names, strict=True):
            forms = [Form((each // dtype.itemsize,), dtype)] * count
            yield f"{name}, {count * each // MIB} MiB", partial(reduce, machine, name, forms)
    yield "sdot, n = 1024, with the wait", partial(reduce, machine, "sdot", [Form((1024,))] * 2)
    for dtype, counts in [(DTYPES["s"], COLUMN_COUNTS), (DTYPES["d"], [3, 1001, 1 << 20])]:
        elements = size // dtype.itemsize
        yield from (totals_entry(machine, Form((elements // n, n), dtype)) for n in counts if n <= elements)
    if not machine.is_native:
        yield f"column totals, {size // MIB} MiB of ordinary memory", partial(ordinary_totals, machine)
        yield "a new process's first sdot, after the driver's start-up", partial(first_dot, machine)


def totals_entry(machine: Machine, form: Form) -> Entry:
    parts = "column totals", f"f{8 * form.dtype.itemsize}", " x ".join(map(str, form.shape))
    return described(*parts, offset=form.offset), partial(totals, machine, form)


def draw(machine: Machine, dice: Dice) -> Entry:
    if dice.chance(0.35):
        dtype = DTYPES[dice.pick("ssd")]
        return totals_entry(machine, Form(dice.shape(dice.count(room(machine, dtype)), 2), dtype, dice.gap()))
    kind, letter = dice.pick([*NAMES]), dice.letter()
    name, n = NAMES[kind][[*DTYPES].index(letter)], dice.count(room(machine, DTYPES[letter]))
    forms = [Form.draw(dice, (n,), DTYPES[letter]) for _ in range(2 if kind == "dot" else 1)]
    return f"{name} of {' and '.join(map(str, forms))}", partial(reduce, machine, name, forms)


def sized(machine: Machine, size: int) -> Entry:
    return totals_entry(machine, Form((size // 4 // 100, 100), DTYPES["s"]))


def sum_of_blocks(term: Callable[..., Array], *arrays: Array) -> Any:
    """The reference: `term` of each block in double precision, summed on every core."""
    wide = np.result_type(arrays[0], np.float64)

    def block_sum(at: int) -> Any:
        return np.sum(term(*(array[at : at + MIB].astype(wide) for array in arrays)))

    with ThreadPoolExecutor() as pool:
        return sum(pool.map(block_sum, range(0, len(arrays[0]), MIB)))


def tolerance(dtype: Any, scale: Any) -> Any:
    return 200 * np.finfo(dtype).eps * scale


def blas_contenders(machine: Machine, name: str, vectors: list[View], dtype: Any) -> list[Contender]:
    """Everyone's BLAS routine of this name, which reduces the vectors to one `dtype`."""
    n, item, is_index = len(vectors[0].host), vectors[0].host.itemsize, dtype is np.int64
    result = Data.blank(1, dtype)

    def arguments(memory: Memory | None) -> list[int]:
        return [value for x in vectors for value in (x.address(memory), x.host.strides[0] // item)]

    run = machine.qlin.operation(name, n, *arguments(machine.memory), result.address(machine.memory))
    contenders = [Contender("qlin", run, result.reader(machine.memory))]
    for blas in machine.cblas:
        if np.issubdtype(dtype, np.complexfloating):
            out = Data.blank(1, dtype)
            call = bind(blas[f"cblas_{name}_sub"], n, *arguments(None), out.address(None))
            contenders.append(Contender(blas.name, call, out.reader(None)))
        else:
            call = bind(
                blas[f"cblas_{name}"], n, *arguments(None), returns=np.ctypeslib.as_ctypes_type(dtype)
            )
            contenders.append(Contender(blas.name, call, call))
    if cuda := machine.cuda:
        function = cuda.cublas[f"cublas{name.capitalize()}_v2"]
        found = Data.blank(1, np.int32 if is_index else dtype)
        run = in_turn(checked(function, cuda.handle, n, *arguments(cuda), found.address(cuda)), cuda.wait)
        # cuBLAS counts from 1.
        contenders.append(Contender("cuBLAS", run, lambda: found.reader(cuda)() - is_index))
    if machine.clblast and (opencl := machine.opencl) and name[:2] not in ("sc", "dz"):
        function = machine.clblast[f"CLBlast{'i' + name[1:].capitalize() if is_index else name.capitalize()}"]
        out, queue = (
            Data.blank(4, np.uint32 if is_index else dtype),
            ctypes.byref(ctypes.c_int64(opencl.queue)),
        )
        buffers = [
            v for x in vectors for v in (x.data.address(opencl), x.offset // item, x.host.strides[0] // item)
        ]
        run = in_turn(checked(function, n, out.address(opencl), 0, *buffers, queue, None), opencl.wait)
        contenders.append(Contender("CLBlast", run, lambda: out.reader(opencl)()[0]))
    return contenders


def magnitudes(x: Array) -> Array:
    return np.asarray(np.abs(x.real) + np.abs(x.imag) if np.iscomplexobj(x) else np.abs(x))


def reduce(machine: Machine, name: str, forms: list[Form]) -> Case:
    vectors = [form.input(machine, number) for number, form in enumerate(forms)]
    x, moved = vectors[0].host, sum(vector.host.nbytes for vector in vectors)
    if "amax" in name:
        contenders = blas_contenders(machine, name, vectors, np.int64)
        # Long vectors have ties, and a peer may pick any.
        for each in contenders:
            each.result = partial(lambda index: magnitudes(x[index()]), each.result)
        return Case(contenders, magnitudes(x).max(), 0, moved)
    if "dot" in name:
        expected = sum_of_blocks(lambda a, b: (a.conj() if name.endswith("c") else a) * b, x, vectors[1].host)
        contenders = blas_contenders(machine, name, vectors, x.dtype)
        return Case(contenders, expected, tolerance(x.dtype, len(x) ** 0.5), moved)
    expected = (
        sum_of_blocks(lambda a: np.abs(a) ** 2, x) ** 0.5 if "nrm2" in name else sum_of_blocks(magnitudes, x)
    )
    return Case(
        blas_contenders(machine, name, vectors, x.real.dtype), expected, tolerance(x.dtype, expected), moved
    )


def exact_totals(matrix: Array) -> Array:
    """Joins short rows first: NumPy is slow on them, and sums rows one after another."""
    rows, columns = matrix.shape
    joined = max(1, min(rows, (1 << 16) // columns))
    whole = rows // joined * joined
    sums = matrix[:whole].reshape(-1, joined * columns).sum(0, np.float64).reshape(joined, columns)
    return np.asarray(np.ascontiguousarray(sums.T).sum(1) + matrix[whole:].sum(0, np.float64))


def totals(machine: Machine, form: Form) -> Case:
    matrix, (rows, columns), dtype = form.input(machine), form.shape, form.dtype
    out = Form((columns,), dtype).output(machine)
    operands = matrix.address(machine.memory), out.address(machine.memory)
    contenders = [ours(machine, out, f"columnwise_total_f{8 * dtype.itemsize}", rows, columns, *operands)]
    for name, module in machine.array_libraries():
        contenders.append(theirs(machine, out, name, module, reduction(module, "sum", matrix, 0, out)))
    for blas in machine.cblas:
        inputs = by_value(dtype.type(1)), matrix.address(None), columns, np.ones(rows, dtype).ctypes, 1
        gemv, result = blas[f"cblas_{'s' if dtype == np.float32 else 'd'}gemv"], out.address(None)
        run = bind(gemv, ROW_MAJOR, TRANS, rows, columns, *inputs, by_value(dtype.type(0)), result, 1)
        contenders.append(filling(f"{blas.name} gemv", None, machine, out, run))
    expected = exact_totals(matrix.host)[: out.checked_rows]
    return Case(contenders, expected, tolerance(dtype, rows**0.5), matrix.host.nbytes + out.host.nbytes)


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

    def timer() -> float:
        runs.append([float(word) for word in subprocess.check_output(command).split()])
        return runs[-1][0]

    return Case([Contender("qlin", timer, lambda: runs[-1][1], timer=timer)], 14)


FAMILY = Family("vector reductions", table, draw, sized)
