"""The site's own JSON API, at /api/v1/, built on django-ninja."""
