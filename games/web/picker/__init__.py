"""The button picker: the list of buttons on offer, and the form widgets that draw it."""
