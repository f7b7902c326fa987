"""Calling C from Python."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Call = tuple[Any, Sequence[int]]
"""A C function whose arguments are all integers or pointers."""


def load(*names: str | Path) -> ctypes.CDLL | None:
    """The first of these libraries that is installed."""
    for name in names:
        try:
            return ctypes.CDLL(str(name))
        except OSError:
            continue
    return None


def bind(function: Any, *arguments: Any, returns: Any = ctypes.c_int) -> Callable[[], Any]:
    """The call, with its arguments converted beforehand. Python's integers pass as 64 bits."""
    converted = [ctypes.c_int64(value) if isinstance(value, int) else value for value in arguments]
    typed = ctypes.cast(function, ctypes.CFUNCTYPE(returns))
    return lambda: typed(*converted)


def checked(function: Any, *arguments: Any) -> Callable[[], None]:
    """As `bind`, for a function that returns 0 on success."""
    call = bind(function, *arguments)

    def run() -> None:
        if status := call():
            raise RuntimeError(f"{function.__name__} returned {status}")

    return run


def create(function: Any, *arguments: Any) -> int:
    """The handle that a function leaves in its last argument."""
    handle = ctypes.c_int64()
    checked(function, *arguments, ctypes.byref(handle))()
    return handle.value


def in_turn(*steps: Callable[[], object]) -> Callable[[], None]:
    def run() -> None:
        for step in steps:
            step()

    return run


@cache
def helpers() -> ctypes.CDLL:
    """helpers.c, compiled for this very CPU."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "helpers.so")
        flags = "-O3 -march=native -Wall -Wextra -Werror -fopenmp -shared -fPIC".split()
        source = Path(__file__).with_name("helpers.c")
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", library], check=True)
        return ctypes.CDLL(str(library))


def compiled_timer(repeats: int, call: Call, wait: Call | None = None) -> Callable[[], float]:
    """Seconds for a call and its wait, from a loop in C."""
    arguments: list[Any] = []
    for function, values in [call, wait or (None, [])]:
        arguments += [function, (ctypes.c_int64 * 8)(*values)]
    return bind(helpers().seconds_per_call, repeats, *arguments, returns=ctypes.c_double)
