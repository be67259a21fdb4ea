"""Microphones, loudspeakers, recordings and the keyboard."""
