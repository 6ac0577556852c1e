"""Measures the server's cost of a turn: one load and one move by the Buttonweavers protocol."""
