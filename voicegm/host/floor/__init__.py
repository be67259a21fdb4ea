"""Whose words are judged next, and whose they are."""
