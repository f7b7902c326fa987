"""Charts of speed-ups, as SVG. Their background is clear, and their colours suit light and dark pages."""

import re
from statistics import geometric_mean

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator, StrMethodFormatter

from .results import Results, batches_by_order, by_family, speed_ups
from .tables import times

INK, WIN, LOSS, SECOND = "#78818b", "#2f86de", "#e0662b", "#2fa36b"
WIDTH_INCHES = 8.5
TICKS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000]
LARGEST_DOT = 100
"""A few huge ratios would leave the others no room."""
HEADLINE = {
    "dot product": r"sdot, \d+ MiB",
    "column totals, 100 columns": r"column totals, f32, \d+ x 100",
    "transpose": r"transpose of \(\d+, \d{3,}\)",
    "gather rows of 16": r"get, width 16",
    "scatter-add rows of 16": r"add, uniform indices, width 16",
    "one product, n = 4096": r"sgemm, n = 4096",
    "batched product, n = 16": r"sgemm_batch, n = 16, batch \d+",
    "batched solve, n = 8": r"sgesv, n = 8, batch \d+",
    "batched LU, n = 32": r"sgetrf, n = 32, batch \d+",
    "batched QR, n = 16": r"sgeqrf, n = 16, batch \d+",
    "batched eigenvectors, n = 16": r"ssyevd, n = 16, batch \d+",
    "batched SVD, n = 16": r"sgesvd, n = 16, batch \d+",
    "one Cholesky, n = 1024": r"spotrf, n = 1024, one matrix",
    "one eigenproblem, n = 1024": r"ssyevd, n = 1024, one matrix",
}
"""Labels, and the rows that they stand for."""
BY_SIZE = {
    "gemm_batch": "product",
    "getrf": "LU",
    "gesv": "solve",
    "potrf": "Cholesky",
    "geqrf": "QR",
    "gels": "least squares",
    "syevd": "eigenvectors",
    "gesvd": "SVD",
}


def figure(height_inches: float, title: str) -> Figure:
    made = Figure((WIDTH_INCHES, height_inches), layout="constrained")
    made.suptitle(title, fontweight="bold")
    return made


def ratio_axis(axis: Axis) -> None:
    axis.set_major_locator(FixedLocator(TICKS))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(StrMethodFormatter("{x:g}x"))
    axis.grid(color=INK, alpha=0.2)


def ranking(made: Figure, labels: list[str], ratios: list[float], margin: float) -> Axes:
    """A line for each label, across speed-ups that take in 1 and all the `ratios`."""
    axes = made.subplots()
    axes.set(xscale="log", xlim=(min(1, *ratios) / margin, max(1, *ratios) * margin))
    axes.set(
        ylim=(len(labels) - 0.5, -0.5), xlabel="speed-up over the fastest accurate peer; below 1x is a loss"
    )
    axes.set_yticks(range(len(labels)), labels)
    axes.axvline(1, color=INK, linewidth=1)
    ratio_axis(axes.xaxis)
    return axes


def headline(results: Results) -> Figure | None:
    bars = [
        (label, row.speed_up, row.fastest_peer.name.removeprefix("NumPy's ").split()[0])
        for label, pattern in HEADLINE.items()
        for row in results.table
        if re.fullmatch(pattern, row.name) and row.speed_up and row.fastest_peer
    ]
    if not bars:
        return None
    made = figure(1 + 0.25 * len(bars), f"qlin on {results.device}, in single precision")
    axes = ranking(made, [label for label, _, _ in bars], [ratio for _, ratio, _ in bars], 1.15)
    axes.set_xlim(right=axes.get_xlim()[1] * (axes.get_xlim()[1] / axes.get_xlim()[0]) ** 0.28)
    for place, (_, ratio, peer) in enumerate(bars):
        axes.barh(place, ratio - 1, 0.7, 1, color=WIN if ratio >= 1 else LOSS)
        axes.text(max(ratio, 1) * 1.04, place, f"{times(ratio)} {peer}", va="center_baseline")
    return made


def sizes(results: Results) -> Figure | None:
    found = batches_by_order(results.table)
    routines = [routine for routine in BY_SIZE if f"s{routine}" in found or f"d{routine}" in found]
    if not routines:
        return None
    lines = -(-len(routines) // 4)
    made = figure(1 + 1.9 * lines, f"Batches of n by n matrices on {results.device}")
    grid = list(made.subplots(lines, min(4, len(routines)), sharex=True, sharey=True, squeeze=False).flat)
    for axes, routine in zip(grid, routines, strict=False):
        for letter, label, colour, marker in [("s", "float", WIN, "o"), ("d", "double", SECOND, "s")]:
            points = sorted(found.get(letter + routine, {}).items())
            axes.plot(
                [n for n, _ in points], [y for _, y in points], marker + "-", ms=3, color=colour, label=label
            )
        axes.set(xscale="log", yscale="log", title=BY_SIZE[routine])
        axes.set_xticks([4, 16, 64, 256], ["4", "16", "64", "256"])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.axhline(1, color=INK, linewidth=1)
        ratio_axis(axes.yaxis)
    least = min(grid[0].get_ylim()[0], 0.7)
    for axes in grid[: len(routines)]:
        axes.axhspan(least, 1, color=LOSS, alpha=0.15, linewidth=0)
        axes.set_ylim(bottom=least)
    for axes in grid[len(routines) :]:
        axes.remove()
    grid[0].legend(frameon=False)
    made.supxlabel("n", size="medium")
    made.supylabel("speed-up over the fastest accurate peer", size="medium")
    return made


def sweep(results: Results) -> Figure | None:
    families = {
        name: ratios for name, rows in by_family(results.sweep).items() if (ratios := speed_ups(rows))
    }
    if not families:
        return None
    every = [min(ratio, LARGEST_DOT) for ratio in speed_ups(results.sweep)]
    made = figure(
        1.1 + 0.42 * len(families), f"{len(every)} random cases on {results.device}, with geometric means"
    )
    axes = ranking(
        made, [f"{name}: {times(geometric_mean(own))}" for name, own in families.items()], every, 1.2
    )
    if LARGEST_DOT in every:
        axes.set_xlabel(f"{axes.get_xlabel()}; dots stop at {LARGEST_DOT}x")
    for place, own in enumerate(families.values()):
        # Steps of the golden ratio spread the dots evenly, and the same way each time.
        heights = [place + 0.6 * (index * 0.618 % 1 - 0.5) for index in range(len(own))]
        for colour, is_win in [(WIN, True), (LOSS, False)]:
            dots = [dot for dot in zip(own, heights, strict=True) if (dot[0] >= 1) == is_win]
            ratios = [min(x, LARGEST_DOT) for x, _ in dots]
            axes.plot(ratios, [y for _, y in dots], "o", ms=3, mew=0, alpha=0.8, color=colour)
        axes.vlines(geometric_mean(own), place - 0.42, place + 0.42, INK, linewidth=2.5, zorder=3)
    return made


def draw(results: Results, prefix: str) -> None:
    """Each chart that the results have rows for."""
    settings = matplotlib.rcParams
    settings.update({"svg.fonttype": "none", "svg.hashsalt": "qlin", "font.size": 10, "axes.titlesize": 10})
    settings.update({"text.color": INK, "axes.labelcolor": INK, "xtick.color": INK, "ytick.color": INK})
    settings.update(
        {"axes.linewidth": 0, "xtick.major.size": 0, "ytick.major.size": 0, "axes.axisbelow": True}
    )
    for chart in (headline, sizes, sweep):
        if made := chart(results):
            made.savefig(
                f"{prefix}-{chart.__name__}.svg", transparent=True, metadata={"Date": None, "Creator": None}
            )
