"""Which attacks are legal and what they do. Nothing here names a skill or counts seats."""
