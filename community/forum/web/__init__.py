"""The forum's views, forms and feeds."""
