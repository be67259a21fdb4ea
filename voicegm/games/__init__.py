"""One folder per game; `registry` lists them."""
