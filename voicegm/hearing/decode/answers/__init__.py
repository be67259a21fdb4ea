"""Hears a word or two out of a known vocabulary."""
