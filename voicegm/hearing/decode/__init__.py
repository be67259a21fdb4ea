"""From one stretch of speech to the words that it may hold."""
