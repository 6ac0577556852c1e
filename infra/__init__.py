"""What any site needs, with no knowledge of players or games."""
