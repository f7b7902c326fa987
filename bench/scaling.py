"""How qlin's time and memory grow with the input, and its speed with the threads.

A process keeps its threads and its scratch memory, so each measurement gets a new one.
"""

import multiprocessing
import os
import re
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .catalogue import FAMILIES
from .family import Family
from .machine import Machine, Peers, Setup
from .measure import Contender, Effort, measure
from .peers import Cuda
from .results import Scaling

FACTOR = 10
OPERAND_MIB = (1024, 256)


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def peak_growth(contender: Contender, used_bytes: Callable[[], int]) -> int:
    """During its first run."""
    if contender.restore:
        contender.restore()
    with ThreadPoolExecutor(1) as pool:
        before = peak = used_bytes()
        running = pool.submit(contender.run)
        while not running.done():
            peak = max(peak, used_bytes())
            time.sleep(0.0005)
        return max(peak, used_bytes()) - before


def one_family(machine: Machine, family: Family, shares: list[int]) -> Scaling:
    cuda = Cuda.find() if machine.is_nvidia else None
    effort, found, grown = (
        Effort(1, 0 if machine.smoke else 0.15, machine.is_gpu),
        Scaling(family.name, "", [], [], True),
        0,
    )
    for share in shares:
        found.name, make = family.sized(machine, machine.operand_bytes // share)
        case = make()
        # What an earlier size took, qlin may still hold.
        grown += peak_growth(case.contenders[0], cuda.used_bytes if cuda else resident_bytes)
        timing = measure(family.name, found.name, case, effort).ours
        found.seconds.append(timing.seconds or float("nan"))
        found.extra_bytes.append(grown)
        found.is_right &= not timing.fault
    return found


def families(setup: Setup, names: list[str], shares: list[int], threads: int | None) -> list[Scaling]:
    if threads:
        os.environ["QLIN_NUM_THREADS"] = str(threads)
    machine = Machine(replace(setup, operand_mib=OPERAND_MIB, peers=Peers.NONE))
    return [one_family(machine, family, shares) for family in FAMILIES if family.name in names]


def in_new_process(setup: Setup, names: list[str], shares: list[int], threads: int | None) -> list[Scaling]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(families, setup, names, shares, threads).result()


def fewer_threads(cores: int) -> Iterator[int]:
    return (1 << power for power in range((cores - 1).bit_length()))


def check(machine: Machine, setup: Setup, only: str) -> list[Scaling]:
    names = [family.name for family in FAMILIES if re.search(only, family.name)]
    groups = [names] if machine.smoke else [[name] for name in names]
    rows = [row for group in groups for row in in_new_process(setup, group, [FACTOR, 1], None)]
    if machine.is_native:
        cores = machine.qlin.device.compute_units
        for threads in fewer_threads(cores):
            for row, fewer in zip(rows, in_new_process(setup, names, [1], threads), strict=True):
                row.seconds_by_threads.append((threads, fewer.seconds[0]))
                row.is_right &= fewer.is_right
        for row in rows:
            row.seconds_by_threads.append((cores, row.seconds[-1]))
    return rows
