"""One module for each die skill. `buttonmen.order` lists them and says when each one acts."""
