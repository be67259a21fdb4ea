"""Cuts a stream of sound where voices start and stop."""
