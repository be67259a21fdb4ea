"""What to do with each thing that is heard, typed or pressed."""
