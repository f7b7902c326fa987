"""The command line: runs the cases, and prints Markdown."""

import argparse
import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import catalogue, scaling
from .constants import MIB
from .machine import Machine, Setup
from .measure import Case, Effort, first_line, measure
from .results import Results, Row, Timing
from .tables import HEADER, full_line, summaries
from .warming import warm

SWEEP_CASES = 48
SWEEP_OPERAND_MIB = (512, 128)
SMOKE_SWEEP_CASES = 8
LEAST_FOR_CEILING = 64 * MIB
"""Less traffic than this may stay in the caches."""


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Times qlin beside its peers, by default on a fixed table of cases.",
        epilog=f"The families: {', '.join(family.name for family in catalogue.FAMILIES)}.",
    )
    add, mode = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--device", default="", help="a selector; by default, qlin's default device")
    add("--only", default="", metavar="REGEX", help="the cases whose names match, or one family")
    mode(
        "--sweep",
        type=int,
        nargs="?",
        const=SWEEP_CASES,
        metavar="N",
        help=f"N ({SWEEP_CASES}) random cases a family",
    )
    mode("--scaling", action="store_true", help="time and memory by size, and speed by threads")
    mode("--smoke", action="store_true", help="every mode at tiny sizes: checks results, not speed")
    add("--seed", type=int, default=0, help="of the sweep")
    add("--rounds", type=int, help="turns for each contender: usually 3, and 4 in a sweep")
    add("--jobs", type=int, help="processes that first build the programs: for a GPU's sweep, one a core")
    add("--output", type=Path, help="also write the Markdown to this file")
    add("--save", type=Path, help="write the results to this JSON file, for python -m bench.report")
    add("--library", type=Path, default=Path("target/release/libqlin.so"))
    return parser.parse_args()


def effort_of(machine: Machine, options: argparse.Namespace) -> Effort:
    if machine.smoke:
        return Effort(1, 0, machine.is_gpu)
    if options.sweep:
        return Effort(max(1, options.rounds or 4), 0.002 if machine.is_gpu else 0.005, machine.is_gpu)
    return Effort(max(1, options.rounds or 3), 0.01 if machine.is_gpu else 0.05, machine.is_gpu)


def one_row(
    machine: Machine, family: str, name: str, make: Callable[[], Case], effort: Effort, is_table: bool
) -> Row:
    try:
        case = make()
        is_long = (case.bytes_moved or 0) >= min(LEAST_FOR_CEILING, machine.operand_bytes)
        return measure(family, name, case, effort, machine.ceiling if is_table and is_long else None)
    except Exception as error:  # One broken case must not lose a long run.
        traceback.print_exc()
        return Row(family, name, Timing("qlin", fault=first_line(error)), [])


def main() -> int:
    options = parse()
    setup = Setup(options.library, options.device, options.smoke)
    setup = replace(setup, operand_mib=SWEEP_OPERAND_MIB) if options.sweep else setup
    machine = Machine(setup)
    results, effort = (
        Results(machine.qlin.device.name.decode(), machine.description()),
        effort_of(machine, options),
    )
    print(results.description, *["", HEADER] * (not options.scaling), sep="\n", flush=True)

    def run(choose: Callable[[Machine], catalogue.Chosen], rows: list[Row], jobs: int) -> None:
        count = len(list(choose(machine)))
        if jobs > 0 and count:
            warm(setup, choose, count, jobs)
        for family, name, make in choose(machine):
            rows.append(one_row(machine, family, name, make, effort, rows is results.table))
            print(full_line(rows[-1]), flush=True)
            # So that a run which is cut short keeps its rows.
            if options.save:
                results.save(options.save)

    smokes_all = machine.smoke and machine.is_native
    if not options.sweep and not options.scaling:
        # The table's operands are too large for many processes, so only --jobs asks for them.
        run(partial(catalogue.table, only=options.only), results.table, options.jobs or 0)
    if options.sweep or smokes_all:
        choose = partial(
            catalogue.sweep, only=options.only, seed=options.seed, count=options.sweep or SMOKE_SWEEP_CASES
        )
        usual_jobs = len(os.sched_getaffinity(0)) if machine.is_gpu else int(machine.smoke)
        run(choose, results.sweep, usual_jobs if options.jobs is None else options.jobs)
    if options.scaling or smokes_all:
        results.scaling = scaling.check(machine, setup, options.only)

    rows, summary = results.table + results.sweep, "\n\n".join(summaries(results))
    print(f"\n{summary}")
    if options.output:
        every_row = "\n".join([HEADER, *map(full_line, rows)]) if rows else ""
        options.output.write_text("\n\n".join(filter(None, [results.description, summary, every_row])) + "\n")
    if options.save:
        results.save(options.save)
    return int(any(row.ours.fault for row in rows) or not all(row.is_right for row in results.scaling))


sys.exit(main())
