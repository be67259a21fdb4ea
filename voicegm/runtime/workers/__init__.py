"""The child processes, for work that can hang or crash, and their supervision."""
