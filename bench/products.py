"""Matrix products, against cuBLAS and CLBlast or the CPU's libraries. Every matrix is column-major."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .constants import COL_MAJOR, DTYPES, LOWER, NO_TRANS, TRANS
from .data import Data, Host, Memory
from .family import Dice, Entry, Family, described
from .foreign import Array, Step, Stepping, bind, by_value, checked, in_turn, looped
from .machine import Machine
from .measure import Case, Contender
from .reductions import tolerance
from .views import Form, View, room

BATCH_ORDERS = [3, 4, 8, 16, 32, 64, 96, 128]
CHECKED_ELEMENTS = 256
CHECKED_PRODUCTS = 1 << 24
CUDA_OPTIONS = {NO_TRANS: 0, TRANS: 1, LOWER: 0}


@dataclass
class Product:
    """C = op(A) op(B) + beta C, where op(A) is m by k. syrk's op(B) is the transpose of op(A)."""

    letter: str
    m: int
    n: int
    k: int
    batch: int = 1
    beta: int = 0
    transposes: str = "NN"
    gap: int = 0
    """Elements between an input's columns, and before its first."""
    is_syrk: bool = False

    @property
    def routine(self) -> str:
        return self.letter + ("syrk" if self.is_syrk else "gemm")

    def __str__(self) -> str:
        m, n, k = self.m, self.n, self.k
        name = self.routine + "_batch" * (self.batch > 1) + f" {self.transposes}" * (self.transposes != "NN")
        sizes = f"n = {n}" if m == n == k else f"{m} x {k} by {k} x {n}"
        return described(name, sizes, batch=self.batch * (self.batch > 1), beta=self.beta, gap=self.gap)


def entry(machine: Machine, product: Product) -> Entry:
    return str(product), partial(multiply, machine, product)


def table(machine: Machine) -> Iterator[Entry]:
    is_small = machine.smoke or not (machine.is_gpu or machine.is_native)
    order, length, rank = (96, 2048, 8) if is_small else (4096, 1 << 20, 128)
    # On a CPU, the largest products take many seconds.
    middle = order if machine.is_gpu else order // 2
    orders = (order // 4, order, order + 1, 2 * order) if machine.is_gpu else (order // 4, order, order + 1)
    products = [Product(letter, n, n, n) for letter in "sd" for n in orders]
    products += [Product(letter, middle, middle, middle) for letter in "cz"]
    products += [Product("d", 2 * middle, 2 * middle, k, beta=1) for k in (rank // 4, rank, rank * 4)]
    products += [Product("d", length, 32, 32), Product("d", 32, 32, length, transposes="TN")]
    products += [Product("d", middle, middle, middle, is_syrk=True)]
    size = machine.operand_bytes // (4 if machine.is_gpu else 16)
    for letter in "sd":
        for n in [3, 32] if machine.smoke else BATCH_ORDERS:
            products.append(Product(letter, n, n, n, size // (n * n * DTYPES[letter].itemsize)))
    return (entry(machine, product) for product in products)


def draw(machine: Machine, dice: Dice) -> Entry:
    letter, is_batch, is_syrk = dice.letter(), dice.chance(0.5), dice.chance(0.1)
    most = room(machine, DTYPES[letter]) // 2
    largest = 64 if is_batch or machine.smoke else min(int(most**0.5), 4096 if machine.is_gpu else 1024)
    least = dice.pick([2, largest // 16])
    m, n, k = (dice.size(least, largest) for _ in range(3))
    if not is_batch and not is_syrk and dice.chance(0.3):
        short = dice.size(2, 64), dice.size(2, 64)
        m, n, k = dice.shuffled([dice.size(256, most // max(short)), *short])
    m = n if is_syrk else m
    batch = dice.batch(most // max(m * k, k * n, m * n)) if is_batch and not is_syrk else 1
    transposes, gap = dice.pick("NT") + ("N" if is_syrk else dice.pick("NT")), dice.gap()
    return entry(machine, Product(letter, m, n, k, batch, int(dice.chance(0.3)), transposes, gap, is_syrk))


def sized(machine: Machine, size: int) -> Entry:
    return entry(machine, Product("s", size // 4 // 256, 256, 256))


def factor(machine: Machine, product: Product, number: int) -> tuple[View, Array]:
    """A or B as it is stored, and as rows that run along k."""
    outer, is_along_k = (product.m, product.n)[number], product.transposes[number] == "TN"[number]
    shape = (outer, product.k) if is_along_k else (product.k, outer)
    view = Form((product.batch, *shape), DTYPES[product.letter], product.gap, product.gap).input(
        machine, number
    )
    return view, view.host if is_along_k else view.host.swapaxes(1, 2)


def multiply(machine: Machine, product: Product) -> Case:
    dtype, m, n, k, batch = DTYPES[product.letter], product.m, product.n, product.k, product.batch
    a, a_rows = factor(machine, product, 0)
    b, b_rows = (a, a_rows) if product.is_syrk else factor(machine, product, 1)
    start = Form((batch, n, m), dtype).input(machine, 1).host
    c = View(Data(start) if product.beta else Data.blank(start.shape, dtype))
    places, expected = reference(product, a_rows, b_rows)
    expected += start[places] * product.beta
    transposes = [NO_TRANS if letter == "N" else TRANS for letter in product.transposes]
    options = [LOWER, transposes[0]] if product.is_syrk else transposes

    def operands(
        place: Callable[[View], list[Any]], is_strided: bool, coefficient: Any = by_value
    ) -> list[Any]:
        """Everyone's arguments from the sizes on."""

        def matrix(view: View) -> list[Any]:
            stride, ld, _ = (size // dtype.itemsize for size in view.host.strides)
            return [*place(view), ld, *[stride] * is_strided]

        sizes, second = ([n, k], []) if product.is_syrk else ([m, n, k], matrix(b))
        alpha, beta = coefficient(dtype.type(1)), coefficient(dtype.type(product.beta))
        return [*sizes, alpha, *matrix(a), *second, beta, *matrix(c), *[batch] * is_strided]

    def addresses(memory: Memory) -> Callable[[View], list[Any]]:
        """On the CPU, the inputs are shared and C is each contender's own."""
        return lambda view: [view.address(memory if view is c or not machine.is_native else None)]

    def contender(name: str, memory: Memory, *steps: Step) -> Contender:
        return Contender(name, in_turn(*steps), lambda: c.data.reader(memory)()[places])

    memory: Memory = machine.memory or Host()
    arguments = COL_MAJOR, *options, *operands(addresses(memory), batch > 1)
    contenders = [
        contender(
            "qlin", memory, machine.qlin.operation(product.routine + "_batch" * (batch > 1), *arguments)
        )
    ]
    for blas in machine.cblas:
        place, name = addresses(memory := Host()), f"cblas_{product.routine}{'_batch_strided' * (batch > 1)}"
        if name in blas:
            run = bind(blas[name], COL_MAJOR, *options, *operands(place, batch > 1))
        else:
            each = operands(partial(stepping, place), False)
            run = looped(batch, blas[f"cblas_{product.routine}"], COL_MAJOR, *options, *each)
        contenders.append(contender(blas.name, memory, run))
    if cuda := machine.cuda:
        function = cuda.cublas[
            f"cublas{product.routine.capitalize()}{'StridedBatched' if batch > 1 else '_v2'}"
        ]
        theirs = operands(addresses(cuda), batch > 1, lambda value: np.array([value]).ctypes)
        run = checked(function, cuda.plain_handle, *(CUDA_OPTIONS[option] for option in options), *theirs)
        contenders.append(contender("cuBLAS", cuda, run, cuda.wait))
    is_square = m == n == k and batch == 1 and not product.gap
    if machine.clblast and (opencl := machine.opencl) and is_square and product.routine in ("sgemm", "dgemm"):
        theirs, queue = operands(lambda view: [view.address(opencl), 0], False), ctypes.c_int64(opencl.queue)
        function = machine.clblast[f"CLBlast{product.routine.capitalize()}"]
        run = checked(function, COL_MAJOR, *options, *theirs, ctypes.byref(queue), None)
        contenders.append(contender("CLBlast", opencl, run, opencl.wait))
    moved = batch * (m * k + k * n + m * n * (1 + product.beta)) * dtype.itemsize
    # A sum of squares is far larger than one of random signs, and so are its rounding errors.
    error = tolerance(dtype, k**0.5 + np.abs(expected))
    return Case(contenders, expected, error, moved if min(m, n, k) <= 32 else None)


def stepping(place: Callable[[View], list[Any]], view: View) -> list[Stepping]:
    return [Stepping(place(view)[0], view.host.strides[0])]


def reference(product: Product, a_rows: Array, b_rows: Array) -> tuple[tuple[Array, ...], Array]:
    """Where some of the product's elements lie, the last among them, and their values as doubles."""
    count, rng = min(CHECKED_ELEMENTS, CHECKED_PRODUCTS // product.k), np.random.default_rng(0)
    sizes = product.batch, product.m, product.n
    matrix, row, column = (np.append(rng.integers(size, size=count), size - 1) for size in sizes)
    if product.is_syrk:
        row, column = np.maximum(row, column), np.minimum(row, column)
    terms = a_rows[matrix, row].astype(np.result_type(a_rows, np.float64)) * b_rows[matrix, column]
    return (matrix, column, row), terms.sum(1)


FAMILY = Family("products", table, draw, sized)
