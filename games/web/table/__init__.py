"""Playing: the one way a move is made, and the page it is made on."""
