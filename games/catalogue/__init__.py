"""The catalogue of buttons: shipped sets, imports, players' workshops, favourites and art."""
