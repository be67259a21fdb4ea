"""What the host says, and when."""
