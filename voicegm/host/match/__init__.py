"""A game in progress as data: its state, its clock and its ledger."""
