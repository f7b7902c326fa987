"""Times the contenders of a case in turn, and checks their results."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .foreign import Compiled, Step, from_python
from .results import Row, Timing

HOPELESS = 50
"""A peer that takes this many times as long as qlin is timed in one round only."""
SHORT_SECONDS = 200e-6
"""A run shorter than this is timed in a loop of this length, and Python's share of it matters."""
LONGEST_SPIN = 0.25


@dataclass
class Contender:
    name: str
    run: Step
    """Does the work and waits for it. If it is `Compiled`, it is timed from C."""
    result: Step
    """The last run's result, on the host."""
    restore: Step | None = None
    """Renews what a run overwrites. It is not timed."""
    part: float = 1
    """The share of the work that a run does."""
    timer: Callable[[], float] | None = None
    """Runs, and gives the seconds that count."""


@dataclass
class Case:
    contenders: list[Contender]
    """qlin first."""
    expected: Any
    tolerance: Any = 0
    bytes_moved: int | None = None
    """The least traffic that the work needs, where memory is its limit."""
    keeps_alive: object = None
    """Data that the contenders know only by address."""


@dataclass
class Ceiling:
    """Plain streaming reads; the fastest is the ceiling."""

    readers: list[Step]
    bytes_read: int


@dataclass
class Effort:
    rounds: int
    seconds_a_round: float
    is_gpu: bool


def running_threads() -> int:
    states = []
    for path in Path("/proc/self/task").glob("*/stat"):
        with suppress(OSError):
            states.append(path.read_text().rpartition(") ")[2][:1])
    return states.count("R")


def settle() -> None:
    """Lets the previous contender's threads stop spinning."""
    deadline = time.perf_counter() + LONGEST_SPIN
    while running_threads() > 1 and time.perf_counter() < deadline:
        time.sleep(0.002)


def seconds(contender: Contender, runs: int = 1) -> float:
    """Of a run."""
    if contender.timer:
        return contender.timer()
    if contender.restore:
        contender.restore()
        runs = 1
    run = contender.run
    if isinstance(run, Compiled):
        return run.seconds(runs)
    start = time.perf_counter()
    for _ in range(runs):
        run()
    return (time.perf_counter() - start) / runs


def called_from_python(contender: Contender) -> Contender:
    """Which also checks each call's status."""
    return replace(contender, run=from_python(contender.run))


def is_accurate(contender: Contender, case: Case) -> bool:
    """Of its last run."""
    found = np.reshape(contender.result(), np.shape(case.expected))
    if np.all(case.tolerance == 0):
        return bool(np.array_equal(found, case.expected))
    return bool(np.all(np.abs(found - case.expected) <= case.tolerance))


def first_line(error: Exception) -> str:
    return (str(error) or repr(error)).splitlines()[0]


def first_run(contender: Contender, case: Case) -> Timing:
    timing = Timing(contender.name, part=contender.part, is_python=not isinstance(contender.run, Compiled))
    try:
        timing.seconds = seconds(called_from_python(contender))
        timing.fault = "" if is_accurate(contender, case) else "inaccurate"
    except Exception as error:  # A peer may refuse a case in any way, and the others must still run.
        timing.seconds, timing.fault = None, first_line(error)
    return timing


def one_round(contender: Contender, effort: Effort) -> list[float]:
    """The first run warms up, unless it takes the whole round."""
    if not effort.is_gpu and effort.seconds_a_round:
        settle()
    deadline = time.perf_counter() + effort.seconds_a_round
    times = [seconds(contender)]
    while time.perf_counter() < deadline or (len(times) == 1 and times[0] < effort.seconds_a_round):
        times.append(seconds(contender, max(1, int(SHORT_SECONDS / max(times[-1], 1e-8)))))
    return times[1:] or times


def median_times(contenders: list[Contender], effort: Effort) -> list[float]:
    """Takes turns, so that a noisy moment does not fall on one contender."""
    samples: list[list[float]] = [[] for _ in contenders]
    for _ in range(effort.rounds):
        for contender, times in zip(contenders, samples, strict=True):
            if not times or min(times) / contender.part < HOPELESS * samples[0][0]:
                times += one_round(contender, effort)
    return [statistics.median(times) / each.part for each, times in zip(contenders, samples, strict=True)]


def measure(family: str, name: str, case: Case, effort: Effort, ceiling: Ceiling | None = None) -> Row:
    timings = [first_run(contender, case) for contender in case.contenders]
    row = Row(family, name, timings[0], timings[1:], case.bytes_moved)
    working = [pair for pair in zip(case.contenders, timings, strict=True) if pair[1].seconds]
    readers = [Contender("", reader, list) for reader in ceiling.readers] if ceiling else []
    # PyTorch's and CuPy's bindings cost about what ctypes does. NumPy's cost far less.
    meets_python = effort.is_gpu and row.ours.seconds and any(peer.is_python for peer in row.peers)
    wrapped = [called_from_python(case.contenders[0])] if meets_python else []
    times = median_times([contender for contender, _ in working] + wrapped + readers, effort)
    for (_, timing), took in zip(working, times, strict=False):
        timing.seconds = took
    if ceiling:
        row.ceiling = ceiling.bytes_read / min(times[-len(readers) :])
    if wrapped and times[0] < SHORT_SECONDS:
        row.from_python = times[len(working)]
    return row
