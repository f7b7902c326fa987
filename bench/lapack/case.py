"""Turns a problem into a case: random inputs, and each contender judged by LAPACK's ratios."""

import re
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
from ..measure import Case, Contender, called_from_python, seconds
from ..peers import Cuda
from . import arrays, cuda, fortran, ours, ratios
from .operands import Method, Operands, Problem

THRESHOLD = 30
"""The stricter of those in LAPACK's own tests."""
CHECKED_MATRICES = 64
LEAST_BATCHED = 256
"""Batched routines switch to loops on few matrices, which would pass for their full speed."""
GROWTH = 4
STEADY = 0.9
"""A peer is at full speed once a batch GROWTH times as large leaves it this share of its time a matrix."""


def random_inputs(machine: Machine, problem: Problem) -> list[Array]:
    # A CPU's branch predictor would learn a short pattern.
    elements = 1 << (20 if machine.is_native else 16)
    count = min(problem.batch, max(2, elements // (problem.m * problem.n)))
    rng, parts = np.random.default_rng(0), problem.dtype.itemsize // problem.real.itemsize

    def random(columns: int) -> Array:
        values: Array = rng.random((count, columns, problem.m * parts), problem.real)
        values *= 2
        values -= 1
        return values.view(problem.dtype).swapaxes(1, 2)

    a = random(problem.n)
    if problem.routine in ("potrf", "trsm"):
        # Only the lower triangle counts.
        a[:, range(problem.n), range(problem.n)] = 2 * problem.n
    match problem.routine:
        case "syevd":
            return [a + ratios.adjoint(a)]
        case "orgqr":
            return arrays.numpy_geqrf(a)
        case "gesv" | "trsm" | "gels":
            return [a, random(problem.nrhs)]
    return [a]


def contender(name: str, method: Method, on: Operands, inputs: list[Array]) -> Contender:
    inputs = [pattern[: on.count] for pattern in inputs]
    solver = method(on, *inputs)

    def ratio() -> Any:
        step = max(1, on.distinct // CHECKED_MATRICES)
        samples = [
            a[::step].astype(np.result_type(a, np.float64), copy=False) for a in inputs + solver.outputs()
        ]
        return np.max(getattr(ratios, on.problem.routine)(*samples)) / np.finfo(on.problem.dtype).eps

    restore = in_turn(*on.restorers) if on.restorers else None
    return Contender(name, solver.run, ratio, restore, on.count / on.problem.batch)


def on_enough(make: Callable[[int], Contender], least: int, batch: int, long_enough: float) -> Contender:
    """A slow peer gets only as much of the batch as brings it to full speed, or as much as it can take."""
    count, most, peer, took = least, batch, make(least), 0.0
    while count < most:
        took = took or min(seconds(peer), seconds(peer))
        more = most if took * most / count < long_enough * GROWTH else min(most, count * GROWTH)
        try:
            larger = make(more)
            # Only a call from Python checks its status, and some routines refuse long batches.
            longer = seconds(called_from_python(larger))
        except RuntimeError:
            most = more // 2
            continue
        steady = max(long_enough, STEADY * took * more / count)
        # A first run may have loaded kernels.
        if more < most and longer > steady:
            longer = seconds(larger)
        count, peer, took = more, larger, longer
        if took > steady:
            break
    return peer


def failing(name: str, error: RuntimeError) -> Contender:
    message = str(error)

    def run() -> None:
        raise RuntimeError(message)

    return Contender(name, run, run)


def build(machine: Machine, problem: Problem) -> Case:
    inputs = random_inputs(machine, problem)

    def make(name: str, method: Method, memory: Qlin | Cuda | Host, own: Problem, count: int) -> Contender:
        return contender(name, method, Operands(machine, own, memory, count, len(inputs[0])), inputs)

    memory = HOST if machine.is_native or problem.is_ordinary else machine.qlin
    contenders = [make("qlin", getattr(ours, problem.routine), memory, problem, problem.batch)]
    methods = list(cuda.methods(problem)) if machine.cuda and machine.cuda.cusolver else []
    for name, method in [*methods, *fortran.methods(machine, problem), *arrays.methods(machine, problem)]:
        peer = partial(make, name, method, machine.cuda or HOST, replace(problem, layout=COL_MAJOR))
        least = min(problem.batch, LEAST_BATCHED if re.search("(?i)batch|MAGMA", name) else 1)
        try:
            contenders.append(on_enough(peer, least, problem.batch, 0.004 if machine.is_gpu else 0.02))
        except RuntimeError as error:
            contenders.append(failing(name, error))
    return Case(contenders, 0, THRESHOLD)
