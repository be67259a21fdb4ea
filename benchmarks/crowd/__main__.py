"""`python -m benchmarks.crowd`: a part of the benchmark, or another checkout's figures."""

import argparse
import sys

parser = argparse.ArgumentParser(prog="python -m benchmarks.crowd")
parser.add_argument("--checkout", help="measure the voicegm in this folder, such as an earlier release")
parser.add_argument("--games", type=int, help="in each row")
parser.add_argument("--only", default="", help="the rows whose title matches this regular expression")
parser.add_argument("--tuning", action="store_true", help="the speakers that weights are fitted on")
options = parser.parse_args()
if options.checkout:
    sys.path.insert(0, options.checkout)

from benchmarks.crowd.report import report  # noqa: E402 - only now is it known which voicegm is meant

report(options.games, options.only, options.tuning)
