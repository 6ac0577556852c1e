"""Player accounts: signing up and in, account settings, blocks, reports and deletion."""
