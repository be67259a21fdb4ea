"""Takes the host's own sound out of the microphone's."""
