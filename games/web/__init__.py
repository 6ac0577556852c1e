"""Every view, form, consumer and presenter of games."""
