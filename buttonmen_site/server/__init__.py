"""The web server: its port, processes and request handling."""
