"""The model that guesses what is asked in words that the grammar lacks. It learns on this machine."""
