"""How buttons reach the database: shipped with the site, imported, or illustrated."""
