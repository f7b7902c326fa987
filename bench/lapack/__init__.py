"""Factorizations and decompositions, of one matrix or a batch, on any device."""

from collections.abc import Iterator
from functools import partial

from ..machine import Machine
from ..measure import Cases
from .case import build
from .operands import Problem

DECOMPOSITIONS = ["syevd", "gesvd", "geqrf", "orgqr", "gels"]
ORDERS = [2, 3, 4, 6, 8, 9, 12, 16, 24, 32, 33, 48, 64]
COMPLEX_ORDERS = [4, 16, 64]
TALL_SHAPES = [(16, 3), (32, 8), (256, 16)]


def cases(machine: Machine) -> Cases:
    for problem in decompositions(machine):
        yield str(problem), partial(build, machine, problem)


def decomposition_batch(machine: Machine, elements: int) -> int:
    if not machine.is_gpu:
        return max(8, (1 << 20) // elements)
    return max(128, 1 << min(20, 24 - (elements - 1).bit_length()))


def decompositions(machine: Machine) -> Iterator[Problem]:
    for routine in DECOMPOSITIONS:
        if machine.smoke:
            continue
        shapes = [(letter, n, n) for letter in "sd" for n in [*ORDERS, 256]]
        shapes += [(letter, n, n) for letter in "cz" for n in COMPLEX_ORDERS]
        shapes += [(letter, m, n) for letter in "sd" for m, n in TALL_SHAPES if routine != "syevd"]
        for letter, m, n in shapes:
            yield Problem(routine, letter, m, n, decomposition_batch(machine, m * n))
        for letter in "sd":
            for n in (256, 1024):
                yield Problem(routine, letter, n, n, 1)
