"""How buttons and dice are drawn. The templates in `games/pieces` do the drawing."""
