"""The site as a whole: settings, routes, the ASGI and Celery apps, and the command line."""
