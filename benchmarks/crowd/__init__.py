"""Whole games of What? What! in which four people shout into one microphone."""

from benchmarks.crowd.report import report as main

__all__ = ["main"]
