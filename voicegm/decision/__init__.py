"""Turns the chances of what was said and meant into the action with the least expected cost."""
