"""The one loop, its workers and the wiring."""
