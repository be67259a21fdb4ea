"""Fits the models of what an utterance is doing, and writes their weights into voicegm/interpret/weights."""
