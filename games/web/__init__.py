"""The views, forms, WebSocket consumers and presenters of the games app."""
