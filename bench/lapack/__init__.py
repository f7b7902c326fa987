"""Factorizations and decompositions, of one matrix or a batch, on any device."""

from collections.abc import Iterator
from functools import partial

from ..constants import COL_MAJOR, DTYPES, MIB, ROW_MAJOR
from ..family import Dice, Entry, Family
from ..machine import Machine
from .case import build
from .operands import Problem

FACTORIZATION_ROUTINES = ["getrf", "gesv", "potrf"]
FACTORIZATION_ORDERS = [3, 4, 6, 8, 9, 12, 16, 24, 32, 33, 48, 64, 100, 128, 256]
DECOMPOSITION_ROUTINES = ["syevd", "gesvd", "geqrf", "orgqr", "gels"]
DECOMPOSITION_ORDERS = [2, 3, 4, 6, 8, 9, 12, 16, 24, 32, 33, 48, 64, 256]
FEW_ORDERS = [4, 16, 64, 256]
TALL_SHAPES = [(16, 3), (32, 8), (256, 16)]
LARGEST_TUNED = 64


def entry(machine: Machine, problem: Problem) -> Entry:
    return str(problem), partial(build, machine, problem)


def factorization_batch(machine: Machine, letter: str, n: int) -> int:
    if not machine.is_gpu:
        return (MIB // 8 if machine.smoke else 32 * MIB) // (n * n * DTYPES[letter].itemsize)
    limits = [(8, 1 << 20), (32, 1 << 17), (64, 1 << 14), (128, 1 << 12), (n, 1 << 10)]
    return next(batch for largest, batch in limits if n <= largest)


def factorizations(machine: Machine) -> Iterator[Problem]:
    orders, few = ([3, 33], [4]) if machine.smoke else (FACTORIZATION_ORDERS, FEW_ORDERS)
    variants = [(letter, COL_MAJOR, orders if letter in "sd" else few) for letter in DTYPES]
    for routine in FACTORIZATION_ROUTINES:
        for letter, layout, own in [*variants, ("d", ROW_MAJOR, few)]:
            for n in own:
                yield Problem(routine, letter, n, n, factorization_batch(machine, letter, n), layout)
    if not machine.is_native:
        yield Problem("gesv", "d", 16, 16, factorization_batch(machine, "d", 16) // 2, is_ordinary=True)
    for n in [260] if machine.smoke else [1024, 8192] if machine.is_gpu else [2048]:
        yield from (Problem(routine, letter, n, n, 1) for letter in "sd" for routine in ("getrf", "potrf"))
        yield Problem("gesv", "d", n, n, 1)
        yield from (Problem("trsm", "d", n, n, 1, nrhs=nrhs) for nrhs in (1, n))


def decomposition_batch(machine: Machine, elements: int) -> int:
    if not machine.is_gpu:
        return max(16, (1 << 10 if machine.smoke else 1 << 20) // elements)
    return max(128, 1 << min(20, 24 - (elements - 1).bit_length()))


def decompositions(machine: Machine) -> Iterator[Problem]:
    for routine in DECOMPOSITION_ROUTINES:
        shapes = [(letter, n, n) for letter in "sd" for n in DECOMPOSITION_ORDERS]
        shapes += [(letter, n, n) for letter in "cz" for n in FEW_ORDERS if n <= LARGEST_TUNED]
        shapes += [(letter, m, n) for letter in "sd" for m, n in TALL_SHAPES if routine != "syevd"]
        for letter, m, n in [("z", 5, 5), ("s", 3, 3)] if machine.smoke else shapes:
            yield Problem(routine, letter, m, n, decomposition_batch(machine, m * n))
        for n in [] if machine.smoke else [256, 1024]:
            yield from (Problem(routine, letter, n, n, 1) for letter in "sd")


def table(machine: Machine, is_decomposition: bool) -> Iterator[Entry]:
    return (
        entry(machine, each) for each in (decompositions if is_decomposition else factorizations)(machine)
    )


def draw(machine: Machine, dice: Dice, is_decomposition: bool) -> Entry:
    routine = dice.pick(DECOMPOSITION_ROUTINES if is_decomposition else FACTORIZATION_ROUTINES)
    letter, n = dice.letter(), dice.size(2, LARGEST_TUNED)
    m = dice.size(n, LARGEST_TUNED) if is_decomposition and routine != "syevd" and dice.chance(0.5) else n
    if routine == "gesvd" and dice.chance(0.3):
        m, n = n, m
    nrhs = dice.size(1, n) if routine in ("gesv", "gels") and dice.chance(0.3) else 1
    # A decomposition takes several times as long as a factorization.
    budget = machine.operand_bytes // (1 if not is_decomposition else 4 if machine.is_gpu else 16)
    batch = dice.batch(budget // (m * n * DTYPES[letter].itemsize))
    # A GPU's peers have no batched orgqr, and speed-ups of thousands would swamp the family's mean.
    if routine == "orgqr" and machine.is_gpu:
        batch = 1
    return entry(
        machine, Problem(routine, letter, m, n, batch, dice.pick([COL_MAJOR, ROW_MAJOR]), dice.gap(), nrhs)
    )


def sized(machine: Machine, size: int, is_decomposition: bool) -> Entry:
    if is_decomposition:
        return entry(machine, Problem("syevd", "d", 8, 8, size // 4 // (8 * 8 * 8)))
    return entry(machine, Problem("gesv", "d", 16, 16, size // (16 * 16 * 8)))


FACTORIZATIONS, DECOMPOSITIONS = (
    Family(
        name,
        partial(table, is_decomposition=flag),
        partial(draw, is_decomposition=flag),
        partial(sized, is_decomposition=flag),
    )
    for name, flag in [("LU and Cholesky", False), ("decompositions", True)]
)
