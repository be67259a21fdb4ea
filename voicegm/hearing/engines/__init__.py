"""The recognisers, and how their models are loaded."""
