"""Fits the weights of hearing, on the tuning speakers and voices alone."""
