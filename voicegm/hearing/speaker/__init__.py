"""What a sound shows of who made it."""
