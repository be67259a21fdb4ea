"""The host's lines, and the queue of what is still to be said."""
