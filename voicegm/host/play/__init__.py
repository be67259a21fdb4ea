"""Running a match: its moves, attempts, pauses and saves."""
