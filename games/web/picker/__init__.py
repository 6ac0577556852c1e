"""The button picker: the buttons on offer, their search, and the form widgets that draw them."""
