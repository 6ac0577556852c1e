"""Personal API tokens, and the account page that manages them."""
