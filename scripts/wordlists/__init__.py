"""Builders of the dictionary, the list of rude words and the category lists. See docs/language.md."""
