"""Judges a quiz's answers by their meaning: `terms` reads words into values, and `matching` compares them."""
