"""An offline, voice-driven game master. The commands are the public surface; there is no public Python API."""
