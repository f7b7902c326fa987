"""Seeded random tensor expressions, computed by qlin and by NumPy.

Each case compares all of the memory that it touches, so a write to a gap or a guard fails too.
Run one case again with --only FAMILY --first SEED --cases 1.
"""

import argparse
import os
import sys
import traceback
import warnings
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from . import arithmetic, indexing
from .harness import Device, World

FAMILIES = {
    "get": indexing.get,
    "set": indexing.set_,
    "add": indexing.add,
    "nonzero": indexing.nonzero,
    "copy": arithmetic.copy,
    "map": arithmetic.map_,
    "reduce": arithmetic.reduce,
}


def run(library, selector, cases):
    warnings.simplefilter("ignore")
    device, failures = Device(library, selector), []
    for family, seed in cases:
        world = World(device, np.random.default_rng([seed, list(FAMILIES).index(family)]), seed)
        try:
            FAMILIES[family](world)
        except Exception:
            notes = "\n  ".join(world.notes)
            failures.append(f"{family} {seed} on {selector}:\n  {notes}\n{traceback.format_exc(-2)}")
        world.free()
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="target/release/libqlin.so")
    parser.add_argument("--only", choices=FAMILIES, nargs="+", default=FAMILIES)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--cases", type=int, default=400, help="for each family")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.cases)
    cases = [(family, seed) for family in options.only for seed in seeds]
    # Neighbouring cases stay together, since they need the same kernels.
    share = -(-len(cases) // (4 * options.jobs))
    selectors = os.environ.get("QLIN_TEST_DEVICES", "cpu opencl:cpu").split()
    with ProcessPoolExecutor(options.jobs) as pool:
        shares = [
            (selector, cases[at : at + share]) for selector in selectors for at in range(0, len(cases), share)
        ]
        jobs = [pool.submit(run, options.library, *share) for share in shares]
        failures = [failure for job in jobs for failure in job.result()]
    print(*failures[:10], sep="\n")
    print(f"against_numpy: {len(cases) * len(selectors) - len(failures)} passed, {len(failures)} failed")
    return bool(failures) or not selectors


if __name__ == "__main__":
    sys.exit(main())
