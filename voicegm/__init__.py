"""An offline, voice-driven game master. Its commands are public; its Python API is not."""
