"""The host's questions, and the stack of those that are open."""
