"""Turns a problem into a case: random inputs, and each contender judged by LAPACK's ratios."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..constants import COL_MAJOR
from ..data import HOST, Host
from ..foreign import Array, in_turn
from ..library import Qlin
from ..machine import Machine
from ..measure import Case, Contender, seconds, timed
from ..peers import Cuda
from . import arrays, cuda, ours, ratios
from .operands import Method, Operands, Problem

THRESHOLD = 30
"""The stricter of those in LAPACK's own tests."""
CHECKED_MATRICES = 64
GROWTH = 4
STEADY = 0.9
"""A peer is at full speed once a batch GROWTH times as large leaves it this share of its time a matrix."""


def random_inputs(machine: Machine, problem: Problem) -> list[Array]:
    # A CPU's branch predictor would learn a short pattern.
    elements = 1 << (20 if machine.is_native else 16)
    count = min(problem.batch, max(2, elements // (problem.m * problem.n)))
    rng, parts = np.random.default_rng(0), problem.dtype.itemsize // problem.real.itemsize

    def random(columns: int) -> Array:
        values: Array = 2 * rng.random((count, problem.m, columns * parts), problem.real) - 1
        return values.view(problem.dtype)

    a = random(problem.n)
    match problem.routine:
        case "syevd":
            return [a + ratios.adjoint(a)]
        case "orgqr":
            return arrays.numpy_geqrf(a)
        case "gels":
            return [a, random(problem.nrhs)]
    return [a]


def contender(name: str, method: Method, on: Operands, inputs: list[Array]) -> Contender:
    """Restores the inputs before each run, and leaves that out of the time."""
    inputs = [pattern[: on.count] for pattern in inputs]
    solver, restore = method(on, *inputs), in_turn(*on.restorers)

    def timer() -> float:
        restore()
        return seconds(solver.run)

    def ratio() -> Any:
        step = max(1, on.distinct // CHECKED_MATRICES)
        samples = [a[::step].astype(np.result_type(a, np.float64)) for a in inputs + solver.outputs()]
        return np.max(getattr(ratios, on.problem.routine)(*samples)) / np.finfo(on.problem.dtype).eps

    return Contender(name, in_turn(restore, solver.run), ratio, timer, on.count / on.problem.batch)


def on_enough(make: Callable[[int], Contender], batch: int, long_enough: float) -> Contender:
    """A slow peer gets only as much of the batch as brings it to full speed, or as much as it can take."""
    count, peer, took = 1, make(1), 0.0
    while count < batch:
        took = took or min(timed(peer), timed(peer))
        more = batch if took * batch / count < long_enough * GROWTH else min(batch, count * GROWTH)
        try:
            larger = make(more)
            longer = timed(larger)
        except RuntimeError:
            break
        # A first run may have loaded kernels.
        if more < batch and longer > STEADY * took * more / count:
            longer = timed(larger)
        is_steady = longer > max(long_enough, STEADY * took * more / count)
        count, peer, took = more, larger, longer
        if is_steady:
            break
    return peer


def failing(name: str, error: RuntimeError) -> Contender:
    def run() -> None:
        raise error

    return Contender(name, run, run)


def build(machine: Machine, problem: Problem) -> Case:
    inputs = random_inputs(machine, problem)

    def make(name: str, method: Method, memory: Qlin | Cuda | Host, own: Problem, count: int) -> Contender:
        return contender(name, method, Operands(machine, own, memory, count, len(inputs[0])), inputs)

    memory = HOST if machine.is_native or problem.is_ordinary else machine.qlin
    contenders = [make("qlin", getattr(ours, problem.routine), memory, problem, problem.batch)]
    methods = list(cuda.methods(problem)) if machine.cuda and machine.cuda.cusolver else []
    for name, method in [*methods, *arrays.methods(machine, problem)]:
        peer = partial(make, name, method, machine.cuda or HOST, replace(problem, layout=COL_MAJOR))
        try:
            contenders.append(on_enough(peer, problem.batch, 0.004 if machine.is_gpu else 0.02))
        except RuntimeError as error:
            contenders.append(failing(name, error))
    return Case(contenders, 0, THRESHOLD)
