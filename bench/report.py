"""Prints the compact tables of saved results, and draws their charts."""

import argparse
from pathlib import Path

from .charts import draw
from .results import Results
from .tables import summaries

parser = argparse.ArgumentParser(prog="python -m bench.report", description=__doc__)
parser.add_argument("results", type=Path, nargs="+", help="files from scripts/bench --save, of one device")
parser.add_argument(
    "--charts", metavar="PREFIX", help="write PREFIX-headline.svg, PREFIX-sizes.svg and PREFIX-sweep.svg"
)
options = parser.parse_args()
results = Results.merged([Results.load(path) for path in options.results])
print(results.description, *summaries(results), sep="\n\n")
if options.charts:
    draw(results, options.charts)
