"""The game in progress: its moves, its clock, pausing it and saving it."""
