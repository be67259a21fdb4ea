"""What any game needs from a host, as one pure reducer."""
