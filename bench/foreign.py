"""Calling C from Python."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Step = Callable[[], Any]
# The layout of helpers.c's `struct call`.
CALL = np.dtype(
    [
        *((name, "i8") for name in ("function", "times", "integer_count")),
        ("reals", "V8", 2),
        *((name, "i8", 28) for name in ("integers", "steps")),
    ]
)


def load(*names: str | Path) -> ctypes.CDLL | None:
    """The first of these libraries that is installed."""
    for name in names:
        try:
            return ctypes.CDLL(str(name))
        except OSError:
            continue
    return None


@dataclass
class Stepping:
    """An address that moves on by `step` bytes in each turn of a loop."""

    start: int
    step: int


def as_integer(value: Any) -> int:
    if isinstance(value, Stepping):
        return value.start
    return value if isinstance(value, int) else ctypes.cast(value, ctypes.c_void_p).value or 0


@dataclass
class Call:
    function: Any
    arguments: tuple[Any, ...]
    times: int = 1

    def packed(self) -> Array:
        call = np.zeros((), CALL)
        reals = [value for value in self.arguments if isinstance(value, ctypes.c_float | ctypes.c_double)]
        integers = [value for value in self.arguments if not any(value is real for real in reals)]
        call["function"], call["times"] = as_integer(self.function), self.times
        call["integer_count"] = len(integers)
        call["reals"][: len(reals)] = [bytes(real).ljust(8, b"\0") for real in reals]
        call["integers"][: len(integers)] = [as_integer(value) for value in integers]
        call["steps"][: len(integers)] = [
            value.step if isinstance(value, Stepping) else 0 for value in integers
        ]
        return call


def timer_in_c(calls: list[Call]) -> Callable[[int], float]:
    """Gives the seconds a run, of so many runs."""
    packed = np.array([call.packed() for call in calls])
    return lambda runs: bind(
        helpers().seconds_per_run, packed.ctypes, len(calls), runs, returns=ctypes.c_double
    )()


@dataclass
class Compiled:
    """Calls of C functions, which Python can make and check, and a loop in C can time."""

    from_python: Step
    calls: list[Call]

    def __call__(self) -> Any:
        return self.from_python()

    @cached_property
    def seconds(self) -> Callable[[int], float]:
        return timer_in_c(self.calls)


def bind(function: Any, *arguments: Any, returns: Any = ctypes.c_int) -> Compiled:
    """The call, with its arguments converted beforehand. Python's integers pass as 64 bits."""
    converted = [ctypes.c_int64(value) if isinstance(value, int) else value for value in arguments]
    typed = ctypes.cast(function, ctypes.CFUNCTYPE(returns))
    return Compiled(partial(typed, *converted), [Call(function, arguments)])


def looped(times: int, function: Any, *arguments: Any) -> Compiled:
    """A loop in C, with some `Stepping` arguments."""
    calls = [Call(function, arguments, times)]
    return Compiled(partial(timer_in_c(calls), 1), calls)


def checked(function: Any, *arguments: Any, explain: Callable[[], str] | None = None) -> Compiled:
    """As `bind`, for a function that returns 0 on success."""
    bound = bind(function, *arguments)

    def run() -> None:
        if status := bound.from_python():
            raise RuntimeError(explain() if explain else f"{function.__name__} returned {status}")

    return Compiled(run, bound.calls)


def by_value(scalar: Any) -> Any:
    """A NumPy scalar as CBLAS takes it: a complex one by its address."""
    if np.iscomplexobj(scalar):
        return np.array([scalar]).ctypes
    return np.ctypeslib.as_ctypes_type(scalar.dtype)(float(scalar))


def create(function: Any, *arguments: Any) -> int:
    """The handle that a function leaves in its last argument."""
    handle = ctypes.c_int64()
    checked(function, *arguments, ctypes.byref(handle))()
    return handle.value


def from_python(step: Step) -> Step:
    return step.from_python if isinstance(step, Compiled) else step


def in_turn(*steps: Step) -> Step:
    bare = [from_python(step) for step in steps]

    def run() -> Any:
        for step in bare:
            step()

    compiled = [step for step in steps if isinstance(step, Compiled)]
    return (
        Compiled(run, [call for step in compiled for call in step.calls])
        if len(compiled) == len(steps)
        else run
    )


@cache
def helpers() -> ctypes.CDLL:
    """helpers.c, compiled for this very CPU."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "helpers.so")
        flags = "-O3 -march=native -Wall -Wextra -Werror -fopenmp -shared -fPIC".split()
        source = Path(__file__).with_name("helpers.c")
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", library], check=True)
        return ctypes.CDLL(str(library))
