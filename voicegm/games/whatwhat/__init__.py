"""What? What!: quick answers, right or wrong as the die demands, about silly pictures."""
