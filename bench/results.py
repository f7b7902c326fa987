"""What was measured, and the file that keeps it for tables and charts."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class Timing:
    name: str
    seconds: float | None = None
    """For the whole work; None if it failed."""
    fault: str = ""
    """Why this time does not count."""
    part: float = 1
    """The share of the batch that was timed."""


@dataclass
class Row:
    family: str
    name: str
    ours: Timing
    peers: list[Timing]
    bytes_moved: int | None = None
    ceiling: float | None = None
    """In bytes a second."""

    @property
    def fastest_peer(self) -> Timing | None:
        return min(
            (peer for peer in self.peers if not peer.fault), key=lambda p: p.seconds or 0, default=None
        )

    @property
    def speed_up(self) -> float | None:
        peer = self.fastest_peer
        return peer.seconds / self.ours.seconds if peer and peer.seconds and self.ours.seconds else None


@dataclass
class Results:
    device: str
    description: str
    mode: str
    rows: list[Row] = field(default_factory=list)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)) + "\n")

    @staticmethod
    def load(path: Path) -> "Results":
        saved = json.loads(path.read_text())
        rows = [
            Row(**row | {"ours": Timing(**row["ours"]), "peers": [Timing(**peer) for peer in row["peers"]]})
            for row in saved["rows"]
        ]
        return Results(**saved | {"rows": rows})
