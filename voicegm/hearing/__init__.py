"""Samples in, timed utterances out."""
