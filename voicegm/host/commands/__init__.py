"""One handler for each thing that the table can ask."""
