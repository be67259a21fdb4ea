"""`python -m benchmarks.crowd`: a part of the benchmark."""

import argparse

from benchmarks.crowd.report import GAMES, report

parser = argparse.ArgumentParser(prog="python -m benchmarks.crowd")
parser.add_argument("--games", type=int, default=GAMES, help="in each row")
parser.add_argument("--only", default="", help="the rows whose title matches this regular expression")
parser.add_argument("--tuning", action="store_true", help="the speakers that weights are fitted on")
report(**vars(parser.parse_args()))
