"""The Buttonweavers protocol, for the bots and scripts that already exist."""
