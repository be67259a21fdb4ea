"""Who is playing what, by which rules, and what is remembered of them."""
