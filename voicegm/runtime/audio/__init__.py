"""Sound between the host and the table: live, or from a recording."""
