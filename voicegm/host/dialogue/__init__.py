"""The host's questions: one type and one handler for each."""
