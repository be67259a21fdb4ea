"""Measurements against baselines. Run them with `python -m benchmarks [topic...]`."""
