"""Run from the checkout: `python -m scripts.wordlists [lexicon] [rude] [early] [categories]`."""

import argparse
import importlib

STEPS = ("lexicon", "rude", "early", "categories")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", nargs="*", help=f"any of {', '.join(STEPS)}; all by default")
for step in parser.parse_args().steps or STEPS:
    if step not in STEPS:
        parser.error(f"there is no step called {step}")
    importlib.import_module(f"scripts.wordlists.{step}").build()
