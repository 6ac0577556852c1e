"""Players, and how they sign up and sign in."""
