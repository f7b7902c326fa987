"""BLAS levels 1 and 2. Results are checked at samples, since reading them whole would take longest."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from .constants import COL_MAJOR, CONJ_TRANS, DTYPES, MIB, NO_TRANS, TRANS
from .data import HOST, Data, Memory
from .family import Dice, Entry, Family, described
from .foreign import Array, Step, Stepping, bind, by_value, checked, in_turn, looped
from .machine import Machine
from .measure import Case, Contender
from .peers import Cblas, Cuda
from .views import Form, View, room

TRANSPOSES = {"N": NO_TRANS, "T": TRANS, "C": CONJ_TRANS}
REAL_COEFFICIENT = {"cscal": "csscal", "zscal": "zdscal", "crot": "csrot", "zrot": "zdrot"}
SAMPLES = 32


@dataclass
class Routine:
    """A call as CBLAS takes it. Coefficients are NumPy scalars."""

    name: str
    arguments: list[Any]
    before: Callable[[Memory | None], Array]
    """Reads what the sampled outputs should become."""
    after: Callable[[Memory | None], Array]
    bytes_moved: int
    tolerance: float
    """In rounding errors of the largest sample, or of 1."""


def table(machine: Machine) -> Iterator[Entry]:
    size = machine.operand_bytes
    for name in ["saxpy", "daxpy", "zaxpy", "saxpby", "sscal", "zdscal", "scopy", "dswap", "srot"]:
        n = size // 2 // DTYPES[name[0]].itemsize
        yield f"{name}, vectors of {size // 2 // MIB} MiB", partial(update, machine, name, n)
    yield "saxpy, the same, y misaligned", partial(update, machine, "saxpy", size // 8 - 64, 1)
    for n in (100, 1024):
        yield f"daxpy, n = {n}, with the wait", partial(update, machine, "daxpy", n)
    for trans in "NT":
        for letter, widths in [("s", (3, 16, 128)), ("d", (16,)), ("z", ())]:
            count = size // DTYPES[letter].itemsize
            order = math.isqrt(count) // 64 * 64
            yield gemv_entry(machine, letter, "C" if trans == "T" and letter == "z" else trans, order, order)
            for width in widths:
                yield gemv_entry(machine, letter, trans, count // width, width)
                yield gemv_entry(machine, letter, trans, width, count // width)
        odd = math.isqrt(size // 4) // 64 * 64 - 1
        for letter, n in [("s", odd), ("s", (odd + 1) // 4), ("d", 16), ("d", 128)]:
            yield gemv_entry(machine, letter, trans, n, n)
        for letter, n in [("s", 3), ("s", 8), ("s", 32), ("d", 4), ("d", 13)]:
            yield gemv_entry(machine, letter, trans, n, n, size // DTYPES[letter].itemsize // n**2)
    for letter in "sz":
        order = math.isqrt(size // DTYPES[letter].itemsize) // 64 * 64
        yield ger_entry(machine, letter, order, order)


def gemv_entry(
    machine: Machine, letter: str, trans: str, m: int, n: int, batch: int = 1, gap: int = 0
) -> Entry:
    parts = f"{letter}gemv{'_batch' * (batch > 1)} {trans}", f"{batch} of " * (batch > 1) + f"{m} x {n}"
    return described(*parts, gap=gap), partial(gemv, machine, letter, trans, m, n, batch, gap)


def ger_entry(machine: Machine, letter: str, m: int, n: int, gap: int = 0) -> Entry:
    name = f"{letter}ger{'c' * (letter in 'cz')}"
    return described(name, f"{m} x {n}", gap=gap), partial(ger, machine, name, m, n, gap)


def draw(machine: Machine, dice: Dice) -> Entry:
    letter, kind, gap = (
        dice.letter(),
        dice.pick(["update", "update", "gemv", "gemv", "batch", "ger"]),
        dice.gap(),
    )
    most = room(machine, DTYPES[letter])
    if kind == "update":
        name, step = (
            letter + dice.pick(["axpy", "axpy", "scal", "copy", "swap", "rot"]),
            1 + dice.chance(0.15),
        )
        name, n = REAL_COEFFICIENT.get(name, name), dice.count(most // step)
        label = described(name, f"n = {n}", offset=gap, step=step * (step > 1))
        return label, partial(update, machine, name, n, gap, step)
    trans = dice.pick("NNTC" if letter in "cz" else "NT")
    m, n = (dice.size(2, 64), dice.size(2, 64)) if kind == "batch" else dice.shape(dice.count(most), 2)
    if kind == "ger":
        return ger_entry(machine, letter, m, n, min(gap, m))
    return gemv_entry(
        machine, letter, trans, m, n, dice.batch(most // (m * n)) if kind == "batch" else 1, min(gap, m)
    )


def sized(machine: Machine, size: int) -> Entry:
    return gemv_entry(machine, "s", "N", 4096, size // 4 // 4096)


@cache
def copy_of(data: Data) -> Data:
    return Data(data.host.copy())


def output(machine: Machine, form: Form) -> View:
    """Random, and changed by every run."""
    return form.over(copy_of(machine.random(form.dtype)))


def samples(view: View, most: int = SAMPLES) -> Any:
    """The indices of some elements, the first and the last among them."""
    return np.unravel_index(np.linspace(0, view.host.size - 1, most).astype(int), view.host.shape)


def addresses(view: View, places: Any, memory: Memory | None) -> list[int]:
    return [view.address(memory) + int(offset) for offset in np.dot(view.host.strides, places)]


def read(view: View, places: Any, memory: Memory | None) -> Array:
    """In double precision."""
    found = np.empty((len(places[0]), 1), view.host.dtype)
    for element, address in zip(found, addresses(view, places, memory), strict=True):
        (memory or HOST).read(element, address)
    return found[:, 0].astype(np.result_type(found, np.float64))


def update(machine: Machine, name: str, n: int, offset: int = 0, step: int = 1) -> Case:
    """Its coefficients keep the vectors from overflowing or vanishing, however often it runs."""
    dtype = DTYPES[name[0]]
    first, y = (
        Form((n,), dtype, step=step),
        output(machine, Form((n,), dtype, -(-n * step // 8) * 8 + offset)),
    )
    x = first.input(machine) if name.endswith(("axpy", "axpby", "copy")) else output(machine, first)
    real, places = np.finfo(dtype).dtype.type, samples(y)
    alpha, c, s = dtype.type(2**-6 * (1 + 1j if dtype.kind == "c" else 1)), real(0.6), real(0.8)
    # The arguments, the vectors read and written, and the matrix that turns x and y into their new values.
    forms: dict[str, tuple[list[Any], int, list[list[Any]]]] = {
        "axpy": ([alpha, x, step, y, 1], 3, [[1, 0], [alpha, 1]]),
        "axpby": ([alpha, x, step, dtype.type(-1), y, 1], 3, [[1, 0], [alpha, -1]]),
        "scal": ([real(-1), x, step], 2, [[-1, 0], [0, 1]]),
        "copy": ([x, step, y, 1], 2, [[1, 0], [1, 0]]),
        "swap": ([x, step, y, 1], 4, [[0, 1], [1, 0]]),
        "rot": ([x, step, y, 1, c, s], 4, [[c, s], [-s, c]]),
    }
    arguments, moved, matrix = next(form for ending, form in forms.items() if name.endswith(ending))

    def both(memory: Memory | None) -> Array:
        return np.array([read(x, places, memory), read(y, places, memory)])

    def predict(memory: Memory | None) -> Array:
        return np.asarray(np.array(matrix) @ both(memory))

    return compare(machine, Routine(name, [n, *arguments], predict, both, moved * y.host.nbytes, 8))


def gemv(machine: Machine, letter: str, trans: str, m: int, n: int, batch: int, gap: int) -> Case:
    dtype, (rows, depth) = DTYPES[letter], (m, n) if trans == "N" else (n, m)
    a, x = Form((batch, n, m), dtype, gap, gap).input(machine), Form((batch, depth), dtype).input(machine, 1)
    y = output(machine, Form((batch, rows), dtype))
    matrices, places = (
        a.host.swapaxes(1, 2) if trans == "N" else a.host,
        samples(y, SAMPLES if depth < MIB else 2),
    )

    def exact(index: int, row: int) -> Any:
        line = matrices[index, row].conj() if trans == "C" else matrices[index, row]
        return np.einsum("i,i", line, x.host[index], dtype=np.result_type(dtype, np.float64))

    expected = np.array([*map(exact, *places)])

    def spoil(memory: Memory | None) -> Array:
        """So that no one passes on another's result."""
        for address in addresses(y, places, memory):
            (memory or HOST).write(address, np.full(1, np.nan, dtype))
        return expected

    arguments = [COL_MAJOR, TRANSPOSES[trans], m, n, dtype.type(1), a, m + gap, x, 1, dtype.type(0), y, 1]
    moved, after = sum(view.host.nbytes for view in (a, x, y)), partial(read, y, places)
    tolerance = 100 * max(1, depth**0.5 / 3 / max(1, np.abs(expected).max()))
    return compare(machine, Routine(f"{letter}gemv", arguments, spoil, after, moved, tolerance), batch)


def ger(machine: Machine, name: str, m: int, n: int, gap: int) -> Case:
    dtype = DTYPES[name[0]]
    x, y = Form((m,), dtype).input(machine), Form((n,), dtype).input(machine, 1)
    a, alpha = output(machine, Form((n, m), dtype, gap, gap)), dtype.type(2**-6)
    columns, rows = places = samples(a)

    def predict(memory: Memory | None) -> Array:
        return np.asarray(read(a, places, memory) + alpha * x.host[rows] * y.host[columns].conj())

    arguments = [COL_MAJOR, m, n, alpha, x, 1, y, 1, a, m + gap]
    return compare(machine, Routine(name, arguments, predict, partial(read, a, places), 2 * a.host.nbytes, 8))


def strided(arguments: list[Any], batch: int) -> list[Any]:
    """A batch's arguments, in which each operand's stride follows its increment."""
    found = []
    for previous, value in zip([None, *arguments], arguments, strict=False):
        found += (
            [value, previous.host.strides[0] // previous.host.itemsize]
            if isinstance(previous, View)
            else [value]
        )
    return [*found, batch] if batch > 1 else arguments


def converted(arguments: list[Any], address: Callable[[View], Any], coefficient: Any = by_value) -> list[Any]:
    return [
        address(value)
        if isinstance(value, View)
        else coefficient(value)
        if isinstance(value, np.inexact)
        else value
        for value in arguments
    ]


def cblas_call(blas: Cblas, routine: Routine, batch: int) -> Step:
    """A batch runs in a loop, unless the library takes it whole."""
    name = f"cblas_{routine.name}{'_batch_strided' * (batch > 1)}"
    if name in blas:
        return bind(
            blas[name], *converted(strided(routine.arguments, batch), lambda view: view.address(None))
        )
    arguments = converted(routine.arguments, lambda view: Stepping(view.address(None), view.host.strides[0]))
    return looped(batch, blas[f"cblas_{routine.name}"], *arguments)


def cublas_call(cuda: Cuda, routine: Routine, batch: int) -> Step:
    """cuBLAS takes no layout, counts transposes from 0, and reads coefficients by their addresses."""
    arguments = strided(routine.arguments, batch)["ge" in routine.name :]
    if "gemv" in routine.name:
        arguments[0] -= NO_TRANS
    function = cuda.cublas[f"cublas{routine.name.capitalize()}{'StridedBatched' if batch > 1 else '_v2'}"]
    arguments = converted(arguments, lambda view: view.address(cuda), lambda value: np.array([value]).ctypes)
    return in_turn(checked(function, cuda.plain_handle, *arguments), cuda.wait)


def compare(machine: Machine, routine: Routine, batch: int = 1) -> Case:
    epsilon = np.finfo(DTYPES[routine.name[0]]).eps

    def contender(name: str, memory: Memory | None, run: Step) -> Contender:
        def errors() -> Any:
            expected = routine.before(memory)
            run()
            return (
                np.max(np.abs(routine.after(memory) - expected))
                / np.max(np.abs(expected), initial=1)
                / epsilon
            )

        return Contender(name, run, errors)

    arguments = converted(strided(routine.arguments, batch), lambda view: view.address(machine.memory))
    run = machine.qlin.operation(routine.name + "_batch" * (batch > 1), *arguments)
    contenders = [contender("qlin", machine.memory, run)]
    for blas in machine.cblas:
        if f"cblas_{routine.name}" in blas:
            contenders.append(contender(blas.name, None, cblas_call(blas, routine, batch)))
    if (cuda := machine.cuda) and not routine.name.endswith("axpby"):
        contenders.append(contender("cuBLAS", cuda, cublas_call(cuda, routine, batch)))
    return Case(contenders, 0, routine.tolerance, routine.bytes_moved)


FAMILY = Family("BLAS 1 and 2", table, draw, sized)
