"""Ruling on attempts, the ledger of rulings, and putting them right."""
