"""Hears a phrase that could be anything."""
