"""A family of routines, and the random choices that its cases are drawn with."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .machine import Machine
from .measure import Case

T = TypeVar("T")
Entry = tuple[str, Callable[[], Case]]
"""A case's name, and what makes its arrays and contenders."""
LARGEST_BATCH = 1_000_000
LARGE_RANGE = 64


class Dice:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self._random.sample(items, len(items))

    def size(self, least: int, most: int) -> int:
        """As likely in any octave, and sometimes a power of two."""
        size = int(math.exp(self._random.uniform(math.log(least), math.log(max(least, most) + 1))))
        return max(least, 1 << size.bit_length() - 1 if size and self.chance(0.25) else size)

    def count(self, most: int) -> int:
        """Of elements. Half are near `most`, or a GPU would see little but its launch time."""
        middle = max(16, most // LARGE_RANGE)
        return self.size(middle, most) if self.chance(0.5) else self.size(16, middle)

    def shape(self, count: int, ndim: int) -> tuple[int, ...]:
        """Of at most `count` elements, and not far fewer."""
        extents = []
        for left in range(ndim - 1, 0, -1):
            extents.append(self.size(2, int(count ** (1 / (left + 1)))) if count >= 4 else 1)
            count //= extents[-1]
        return tuple(self.shuffled([*extents, count]))

    def batch(self, most: int) -> int:
        most = max(1, min(most, LARGEST_BATCH))
        return self.pick(
            [1, min(100, most), self.size(min(2, most), most), self.size(-(-most // 16), most), most]
        )

    def letter(self) -> str:
        return self.pick("sssdddcz")

    def gap(self) -> int:
        """An offset or a padding, in elements."""
        return self.pick([1, 2, 3, 5]) if self.chance(0.3) else 0


@dataclass
class Family:
    name: str
    table: Callable[[Machine], Iterator[Entry]]
    """The cases that were chosen by hand."""
    draw: Callable[[Machine, Dice], Entry]
    sized: Callable[[Machine, int], Entry]
    """One typical case, with an input of this many bytes."""


def described(*parts: str, **unless_zero: object) -> str:
    return ", ".join(
        [*filter(None, parts), *(f"{name} {value}" for name, value in unless_zero.items() if value)]
    )
