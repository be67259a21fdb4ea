"""What the table sees: the web page and the terminal."""
