"""Web pages as microphones and as the loudspeaker. The screen carries their messages."""
