"""What a turn costs the real server: one load and one move, through the Buttonweavers protocol."""
