"""Times the contenders of a case in turn, and checks their results."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .results import Row, Timing

HOPELESS = 50


@dataclass
class Contender:
    name: str
    run: Callable[[], object]
    """Does the work and waits for it."""
    result: Callable[[], Any]
    """The last run's result, on the host."""
    timer: Callable[[], float] | None = None
    """Seconds a run, where Python's own overhead would show."""
    part: float = 1
    """The share of the work that a run does."""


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
    effort: "Effort | None" = None
    """In place of the device's usual one."""


Cases = Iterator[tuple[str, Callable[[], Case]]]


@dataclass
class Ceiling:
    """Plain streaming reads; the fastest is the ceiling."""

    readers: list[Callable[[], object]]
    bytes_read: int


@dataclass
class Effort:
    rounds: int
    seconds_a_round: float
    pause: float
    """Lets the previous contender's threads stop spinning."""
    is_long: bool = False
    """Whether a run takes so long that the checked one must also be the first that is timed."""

    @staticmethod
    def for_device(is_gpu: bool) -> "Effort":
        return Effort(3, 0.01, 0) if is_gpu else Effort(5, 0.1, 0.25)


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def timed(contender: Contender) -> float:
    return contender.timer() if contender.timer else seconds(contender.run)


def is_accurate(contender: Contender, case: Case) -> bool:
    """Of its last run."""
    found = np.reshape(contender.result(), np.shape(case.expected))
    if np.all(case.tolerance == 0):
        return bool(np.array_equal(found, case.expected))
    return bool(np.all(np.abs(found - case.expected) <= case.tolerance))


def first_run(contender: Contender, case: Case) -> Timing:
    try:
        took = seconds(contender.run)
        return Timing(
            contender.name, took, "" if is_accurate(contender, case) else "inaccurate", contender.part
        )
    except RuntimeError as error:
        return Timing(contender.name, fault=str(error).splitlines()[0])


def median_times(contenders: list[Contender], samples: list[list[float]], effort: Effort) -> list[float]:
    """Takes turns, so that a noisy moment does not fall on one contender."""
    for _ in range(effort.rounds - effort.is_long):
        for contender, times in zip(contenders, samples, strict=True):
            # One round is enough for a peer that is hopelessly behind.
            if times and min(times) / contender.part > HOPELESS * samples[0][0]:
                continue
            time.sleep(effort.pause)
            deadline = time.perf_counter() + effort.seconds_a_round
            # The first run warms up, unless it takes the whole round.
            first, others = timed(contender), []
            while time.perf_counter() < deadline:
                others.append(timed(contender))
            times += others or [first]
    return [statistics.median(times) / each.part for each, times in zip(contenders, samples, strict=True)]


def measure(family: str, name: str, case: Case, ceiling: Callable[[], Ceiling], effort: Effort) -> Row:
    timings = []
    for contender in case.contenders:
        time.sleep(effort.pause * effort.is_long)
        timings.append(first_run(contender, case))
    readers = (
        [Contender("", reader, lambda: None) for reader in ceiling().readers] if case.bytes_moved else []
    )
    working = [pair for pair in zip(case.contenders, timings, strict=True) if pair[1].seconds]
    samples = [[timing.seconds or 0] * effort.is_long for _, timing in working] + [[] for _ in readers]
    times = median_times([contender for contender, _ in working] + readers, samples, effort)
    for (_, timing), took in zip(working, times, strict=False):
        timing.seconds = took
    rate = ceiling().bytes_read / min(times[len(working) :]) if readers else None
    return Row(family, name, timings[0], timings[1:], case.bytes_moved, rate)
