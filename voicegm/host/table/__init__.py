"""Who is at the table, the rules that they have chosen, and what is remembered of them."""
