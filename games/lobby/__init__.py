"""Getting a game together: the home page, challenges and open games."""
