"""The geometry and text of drawn buttons and dice. The templates in `games/pieces` draw them."""
