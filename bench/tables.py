"""Results as Markdown."""

from collections.abc import Iterator, Sequence
from statistics import geometric_mean

from .constants import MIB
from .results import Results, Row, Scaling, Timing, batches_by_order, by_family, speed_ups

HEADER = "| work | qlin | speed-up | GB/s | of the read ceiling | peers |\n|---|--:|--:|--:|--:|---|"
SHORT_SECONDS = 50e-6
WORST_CASES = 3


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".") if value >= 1 else f"{value:.2f}"


def times(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.0f}x" if ratio >= 9.95 else f"{ratio:.{1 + (ratio < 2)}f}x"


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


def our_time(row: Row) -> str:
    return time_of(row.ours) + " WRONG" * bool(row.ours.fault)


def rate(row: Row) -> float | None:
    return row.bytes_moved / row.ours.seconds if row.bytes_moved and row.ours.seconds else None


def share_of_ceiling(row: Row) -> str:
    return f"{speed / row.ceiling:.0%}" if (speed := rate(row)) and row.ceiling else ""


def full_line(row: Row) -> str:
    gigabytes = f"{speed / 1e9:.1f}" if (speed := rate(row)) else ""
    peers = ", ".join(f"{peer.name} {time_of(peer)}" for peer in row.peers)
    return line(row.name, our_time(row), times(row.speed_up), gigabytes, share_of_ceiling(row), peers)


def table(heads: Sequence[object], rows: Sequence[Sequence[object]], text_columns: int = 1) -> str:
    rule = "|" + "---|" * text_columns + "--:|" * (len(heads) - text_columns)
    return "\n".join([line(*heads), rule, *(line(*row) for row in rows)])


def grid(routines: dict[str, dict[int, float]]) -> str:
    orders = sorted({n for ratios in routines.values() for n in ratios})
    rows = [[name, *(times(ratios.get(n)) for n in orders)] for name, ratios in routines.items()]
    return table(["n", *orders], rows)


def brief(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        peer = row.fastest_peer
        return [
            row.name,
            peer.name if peer else "",
            our_time(row),
            times(row.speed_up),
            share_of_ceiling(row),
        ]

    heads = ["work", "fastest peer", "qlin", "speed-up", "of the ceiling"]
    columns = len(heads) - (not any(row.ceiling for row in rows))
    return table(heads[:columns], [cells(row)[:columns] for row in rows], 2)


def family_tables(rows: list[Row]) -> Iterator[str]:
    for family, own in by_family(rows).items():
        yield f"### {family}"
        if routines := batches_by_order(own):
            yield grid(routines)
        if others := [row for row in own if not batches_by_order([row])]:
            yield brief(others)


def mean(rows: list[Row]) -> str:
    return times(geometric_mean(ratios)) if (ratios := speed_ups(rows)) else ""


def sweep_tables(rows: list[Row]) -> Iterator[str]:
    def is_short(row: Row) -> bool:
        return (row.ours.seconds or 0) < SHORT_SECONDS

    summary, worst = [], []
    for family, own in by_family(rows).items():
        ratios = speed_ups(own)
        means = mean(own), mean([*filter(is_short, own)]), mean([row for row in own if not is_short(row)])
        losses = sum(ratio < 1 for ratio in ratios)
        summary.append([family, len(ratios), losses, *means, times(min(ratios, default=None))])
        worst += sorted((row for row in own if row.speed_up), key=lambda row: row.speed_up or 0)[:WORST_CASES]
    heads = ["geometric mean", f"calls under {SHORT_SECONDS * 1e6:.0f} µs", "longer calls", "worst"]
    yield table(["family", "cases with a peer", "losses", *heads], summary)
    yield brief([row for row in rows if row.ours.fault] + worst)


def scaling_table(rows: list[Scaling]) -> str:
    def cells(row: Scaling) -> list[str]:
        (small, large), threads = row.seconds, [took for _, took in row.seconds_by_threads]
        memory = ", ".join(f"{size / MIB:.0f}" for size in row.extra_bytes)
        time = duration(large) + " WRONG" * (not row.is_right)
        return [
            row.name,
            time,
            times(large / small),
            memory,
            *(times(threads[0] / took) for took in threads[1:]),
        ]

    heads = ["work", "time", "over a tenth's", "extra MiB: a tenth, all"]
    heads += [f"speed on {count} threads" for count, _ in rows[0].seconds_by_threads[1:]]
    return table(heads, [cells(row) for row in rows])


def summaries(results: Results) -> Iterator[str]:
    """Compact enough for the manual."""
    yield from family_tables(results.table)
    if results.sweep:
        yield from ["### Random cases", *sweep_tables(results.sweep)]
    if results.scaling:
        yield from ["### Scaling", scaling_table(results.scaling)]
