"""The geometry and text of drawn buttons and dice, for templates/games/web/dice_and_badges/."""
