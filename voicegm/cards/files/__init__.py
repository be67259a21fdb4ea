"""Reads deck files. Each format only yields a table, and `quiz` or `picture_cards` gives its rows meaning."""
