"""What to listen for, and what to do with each thing heard."""
