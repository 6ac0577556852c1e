"""The site's routes, plus a view and a task that raise errors with secrets in them."""

from celery import shared_task
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from buttonmen_site import urls


@shared_task(name="tests.fail")
def failing_task(argument, secret):
    raise KeyError(f"In a task\nDETAIL:  Failing row contains ({secret}).")


@csrf_exempt
def failing_view(request, key):
    password = request.POST["password"]
    failing_task.delay(request.COOKIES["sessionid"], password)
    raise ValueError(f"In a view: {request.get_full_path()} redis://:{password}@cache")


urlpatterns = [path("failing/challenge/<key>/", failing_view, name="failing"), *urls.urlpatterns]
