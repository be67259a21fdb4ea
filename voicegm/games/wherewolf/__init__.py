"""Who? What? Wherewolf!, a cooperative chase in which players build sentences from two letters."""
