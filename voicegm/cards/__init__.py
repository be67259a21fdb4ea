"""Decks: reading, checking, drawing and printing them."""
