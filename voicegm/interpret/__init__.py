"""A transcript and the situation in, a meaning out."""
