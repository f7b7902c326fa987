"""The command line: runs the cases, and writes a Markdown table."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from . import (
    blas_vectors,
    indexing,
    lapack,
    lapack_cpu,
    lapack_gpu,
    large_gpu,
    products_cpu,
    products_gpu,
    reductions,
    tensors,
)
from .machine import Machine
from .measure import Effort, measure
from .tables import HEADER, full_line

FAMILIES = [
    reductions.cases,
    indexing.cases,
    tensors.cases,
    lapack_cpu.cases,
    lapack_gpu.cases,
    large_gpu.cases,
    lapack.cases,
    blas_vectors.cases,
    products_cpu.cases,
    products_gpu.cases,
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Times qlin beside its peers.")
    parser.add_argument("--device", default="", help="a selector; by default, qlin's default device")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the cases whose names match")
    parser.add_argument("--rounds", type=int, help="turns for each contender: usually 3 on a GPU, else 5")
    parser.add_argument("--output", type=Path, help="also write the table to this file")
    parser.add_argument("--library", type=Path, default=Path("target/release/libqlin.so"))
    parser.add_argument("--smoke", action="store_true", help="tiny sizes: checks results, not speed")
    options = parser.parse_args()

    machine = Machine(options.library, options.device, options.smoke)
    usual = Effort.for_device(machine.is_gpu)
    lines = [machine.description(), "", HEADER]
    print(*lines, sep="\n", flush=True)
    all_right = True
    for family in FAMILIES:
        for name, make_case in family(machine):
            if re.search(options.only, name):
                case = make_case()
                effort = Effort(1, 0, 0) if options.smoke else case.effort or usual
                effort = replace(effort, rounds=max(1, options.rounds or effort.rounds))
                row = measure("", name, case, lambda: machine.ceiling, effort)
                # Frees its arrays before the next case makes its own.
                del case
                all_right &= not row.ours.fault
                lines.append(full_line(row))
                print(lines[-1], flush=True)
    if options.output:
        options.output.write_text("\n".join(lines) + "\n")
    return 0 if all_right else 1


sys.exit(main())
