"""The models of sanctions and the moderators' log."""
