"""The site as a whole: settings, routes, the ASGI and Celery apps, and the command line."""

from buttonmen_site.celery import app as celery_app

__all__ = ["celery_app"]
