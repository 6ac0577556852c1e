"""The site's routes, plus an empty view that measures the cost of the middleware."""

from django.http import HttpResponse
from django.urls import path

from buttonmen_site import urls

urlpatterns = [path("api/empty", lambda request: HttpResponse()), *urls.urlpatterns]
