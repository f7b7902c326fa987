"""Fills the caches on disk from many processes, since a GPU's programs are built for each shape."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np

from .catalogue import Chosen
from .machine import Machine, Peers, Setup
from .measure import first_run

machine_of = cache(Machine)


@np.errstate(all="ignore")
def run_once(setup: Setup, choose: Callable[[Machine], Chosen], index: int) -> None:
    _, _, make = list(choose(machine_of(setup)))[index]
    case = make()
    for contender in case.contenders:
        first_run(contender, case)


def warm(setup: Setup, choose: Callable[[Machine], Chosen], count: int, jobs: int) -> None:
    """Runs each of the `count` chosen cases once."""
    task = partial(run_once, replace(setup, peers=Peers.COMPILING), choose)
    with ProcessPoolExecutor(min(jobs, count), multiprocessing.get_context("spawn")) as pool:
        # The last families take longest to compile. Failures will show when the cases are timed.
        for index in reversed(range(count)):
            pool.submit(task, index)
