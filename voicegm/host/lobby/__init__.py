"""Choosing a game and its players, and what happens between games."""
