"""Every family, and the cases that the table and the sweep take from them."""

import re
from collections.abc import Callable, Iterator

from . import axis_reductions, blas_vectors, elementwise, indexing, lapack, products, reductions
from .family import Dice
from .machine import Machine
from .measure import Case

FAMILIES = [
    reductions.FAMILY,
    axis_reductions.FAMILY,
    indexing.FAMILY,
    elementwise.FAMILY,
    blas_vectors.FAMILY,
    products.FAMILY,
    lapack.FACTORIZATIONS,
    lapack.DECOMPOSITIONS,
]
ONLY_ON_DEVICES = "ordinary memory|new process"
Chosen = Iterator[tuple[str, str, Callable[[], Case]]]
"""Families' names, with their entries."""


def table(machine: Machine, only: str) -> Chosen:
    for family in FAMILIES:
        entries = [
            entry for entry in family.table(machine) if re.search(only, entry[0]) or only == family.name
        ]
        # Compiling takes an OpenCL CPU about a second a case, and the native back end has run the others.
        if machine.smoke and not machine.is_native:
            entries[1:] = [entry for entry in entries[1:] if re.search(ONLY_ON_DEVICES, entry[0])]
        for name, make in entries:
            yield family.name, name, make


def sweep(machine: Machine, only: str, seed: int, count: int) -> Chosen:
    """A case depends only on the seed, its family, its number and the kind of device."""
    for family in FAMILIES:
        for number in range(count):
            label = f"{family.name} {number}"
            name, make = family.draw(machine, Dice(f"{seed} {label}"))
            if re.search(only, name := f"{label}: {name}"):
                yield family.name, name, make
