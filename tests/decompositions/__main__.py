"""Eigenproblems, the SVD, QR and least squares, by LAPACK's ratios on hard matrices.

QLIN_TEST_DEVICES lists the devices. Layout, spacing and memory are seeded choices: --seed makes others.
"""

import argparse
import os
import re
import sys
import time
import traceback
import warnings
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

# The cases already fill the cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ..against_numpy.harness import Device
from . import edges, qr, spectral
from .operands import TYPES, Setting

ROUTINES = {
    "syevd": spectral.eigenproblem,
    "gesvd": spectral.svd,
    "geqrf": qr.factorization,
    "gels": qr.least_squares,
}
EDGES = [edges.empty, edges.refused, edges.lent_scratch, edges.from_the_host]
EDGES += [qr.special_columns, qr.sides_beside_a_nan]
# Either side of where the engines change. All four types take the first list; the others take turns.
FOR_EVERY_TYPE = "3 8 17 47 70 5x2 3x7 40x12 20x90"
IN_TURN = (
    "1 2 4 5 6 7 9 12 16 24 31 32 33 48 63 64 65 129 1x4 9x1 8x6 32x3 7x30 64x40 33x60 300x5 4x700 150x66"
)
LARGE = "257 1024 530x200 140x600 20000x3 10x5000"
HARDEST = ["random", "repeated", "geometric", "ones", "zero", "two scales", "huge", "subnormal"]


def kinds_for(m, n):
    """Fewer as the work grows."""
    work = m * n * min(m, n)
    return (
        None
        if work <= 70**3
        else HARDEST
        if work <= 200**3
        else ["random", "half the rank"][: 1 + (work < 1e8)]
    )


def cases(options, selector):
    groups = (
        [(options.shapes, True)]
        if options.shapes
        else [(FOR_EVERY_TYPE, True), (f"{LARGE} {IN_TURN}", False)]
    )
    for offset, (routine, check) in enumerate(ROUTINES.items()):
        for shapes, takes_every_type in groups:
            for turn, shape in enumerate(shapes.split(), offset + options.seed):
                sizes = [int(size) for size in shape.split("x")]
                m, n = sizes[0], sizes[-1]
                # A complex matrix of order 1024 would take a third of the whole time on a CPU.
                letters = "sd" if min(m, n) > 1000 else "sdcz"
                if m == n or routine != "syevd":
                    for letter in TYPES if takes_every_type else letters[turn % len(letters)]:
                        yield f"{letter}{routine} {m}x{n}", partial(check, m=m, n=n, kinds=kinds_for(m, n))
    if not options.shapes:
        yield from ((f"{letter} {check.__name__}", check) for check in EDGES for letter in "sz")
        if selector == "cpu":
            yield from ((f"{letter} any_threads", edges.any_threads) for letter in "sz")


open_device = cache(Device)


def run(library, seed, selector, name, check):
    """A report, and whether the case passed."""
    warnings.simplefilter("ignore")
    setting = Setting(open_device(library, selector), name[0], [seed, zlib.crc32(name.encode())])
    started = time.perf_counter()
    try:
        check(setting)
    except Exception:
        return f"{name} on {selector} ({setting}):\n{traceback.format_exc(-3)}", False
    return f"{name} on {selector}: {time.perf_counter() - started:.1f} s", True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="target/release/libqlin.so")
    parser.add_argument("--only", default="", metavar="REGEX", help="of names such as 'dgesvd 5x2'")
    parser.add_argument("--shapes", help="such as '12 5x2', for every type, in place of the usual ones")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    selectors = os.environ.get("QLIN_TEST_DEVICES", "cpu opencl:cpu").split()
    failures = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        work = partial(pool.submit, run, options.library, options.seed)
        every_case = [(selector, *case) for selector in selectors for case in cases(options, selector)]
        jobs = [work(*case) for case in every_case if re.search(options.only, case[1])]
        for report, has_passed in (job.result() for job in jobs):
            failures += not has_passed
            if options.verbose or not has_passed:
                print(report, flush=True)
    print(f"decompositions: {len(jobs) - failures} passed, {failures} failed")
    return bool(failures) or not jobs


if __name__ == "__main__":
    sys.exit(main())
