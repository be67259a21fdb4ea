"""Built-in cards: one scene gives the picture, the description and the questions."""
