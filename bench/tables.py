"""Results as Markdown."""

from .results import Row, Timing

HEADER = "| work | qlin | speed-up | GB/s | of the read ceiling | peers |\n|---|--:|--:|--:|--:|---|"


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".") if value >= 1 else f"{value:.2f}"


def duration(took: float) -> str:
    for unit, name in [(1e-6, "ns"), (1e-3, "µs"), (1.0, "ms")]:
        if took < unit:
            return f"{figure(took / unit * 1000)} {name}"
    return f"{figure(took)} s"


def time_of(timing: Timing) -> str:
    notes = [timing.fault] * bool(timing.fault) + [f"timed on 1/{1 / timing.part:.0f}"] * (timing.part < 1)
    return (duration(timing.seconds) if timing.seconds else "-") + f" ({', '.join(notes)})" * bool(notes)


def line(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def full_line(row: Row) -> str:
    rate = share = ""
    if row.bytes_moved and row.ours.seconds and row.ceiling:
        rate = f"{row.bytes_moved / row.ours.seconds / 1e9:.1f}"
        share = f"{row.bytes_moved / row.ours.seconds / row.ceiling:.0%}"
    ours = time_of(row.ours) + " WRONG" * bool(row.ours.fault)
    peers = ", ".join(f"{peer.name} {time_of(peer)}" for peer in row.peers)
    return line(row.name, ours, f"{figure(row.speed_up)}x" if row.speed_up else "", rate, share, peers)
