"""What was measured, and the file that keeps it for tables and charts."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Timing:
    name: str
    seconds: float | None = None
    """For the whole work; None if it failed."""
    fault: str = ""
    """Why this time does not count."""
    part: float = 1
    """The share of the batch that was timed."""
    is_python: bool = False


@dataclass
class Row:
    family: str
    name: str
    ours: Timing
    peers: list[Timing]
    bytes_moved: int | None = None
    ceiling: float | None = None
    """In bytes a second."""
    from_python: float | None = None
    """qlin's seconds when Python calls it, where that differs."""

    def speed_up_over(self, peer: Timing) -> float:
        """PyTorch and CuPy are compared with qlin as Python calls it."""
        ours = self.from_python if peer.is_python and self.from_python else self.ours.seconds
        assert peer.seconds and ours
        return peer.seconds / ours

    @property
    def fastest_peer(self) -> Timing | None:
        peers = [peer for peer in self.peers if not peer.fault and not self.ours.fault]
        return min(peers, key=self.speed_up_over, default=None)

    @property
    def speed_up(self) -> float | None:
        return self.speed_up_over(peer) if (peer := self.fastest_peer) else None


@dataclass
class Scaling:
    """One family's case at two sizes, the second ten times the first."""

    family: str
    name: str
    seconds: list[float]
    extra_bytes: list[int]
    """The peak of the memory that qlin took beyond its operands."""
    is_right: bool
    seconds_by_threads: list[tuple[int, float]] = field(default_factory=list)


@dataclass
class Results:
    device: str
    description: str
    table: list[Row] = field(default_factory=list)
    sweep: list[Row] = field(default_factory=list)
    scaling: list[Scaling] = field(default_factory=list)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self, default=vars) + "\n")

    @staticmethod
    def merged(parts: list["Results"]) -> "Results":
        """A later measurement of a case replaces an earlier one."""

        def latest(mode: str) -> list[Any]:
            return [*{row.name: row for part in parts for row in getattr(part, mode)}.values()]

        return Results(
            parts[0].device, parts[0].description, latest("table"), latest("sweep"), latest("scaling")
        )

    @staticmethod
    def load(path: Path) -> "Results":
        saved = json.loads(path.read_text())
        for mode in ("table", "sweep"):
            saved[mode] = [
                Row(
                    **row
                    | {"ours": Timing(**row["ours"]), "peers": [Timing(**peer) for peer in row["peers"]]}
                )
                for row in saved[mode]
            ]
        return Results(**saved | {"scaling": [Scaling(**each) for each in saved["scaling"]]})


def by_family(rows: list[Row]) -> dict[str, list[Row]]:
    families: dict[str, list[Row]] = {}
    for row in rows:
        families.setdefault(row.family, []).append(row)
    return families


def speed_ups(rows: list[Row]) -> list[float]:
    return [row.speed_up for row in rows if row.speed_up]


def batches_by_order(rows: list[Row]) -> dict[str, dict[int, float]]:
    """The speed-ups of each routine on plain batches of square matrices."""
    found: dict[str, dict[int, float]] = {}
    for row in rows:
        if (match := re.fullmatch(r"(\w+), n = (\d+), batch \d+", row.name)) and row.speed_up:
            found.setdefault(match[1], {})[int(match[2])] = row.speed_up
    return found
