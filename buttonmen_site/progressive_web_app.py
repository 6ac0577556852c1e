"""Views that let the site install as an app: the manifest, service worker and offline page."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.current_club import club


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
    description = {
        "id": "/",
        "name": club().name,
        "short_name": "Button Men",
        "description": "James Ernest's dice game, played by web.",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#211a15",
        "background_color": "#f3e9d2",
        "icons": [
            {
                "src": static(f"icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in icons
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Render the offline page, with nothing personal, as browsers keep it after signing out."""
    return HttpResponse(render_to_string("webapp/offline.html"))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker's script, which browsers reinstall whenever it changes.

    Its URL must be at the root for it to cover the whole site.
    """
    assets = [static("css/site.css"), static("fonts/FjallaOne-Regular.ttf")]
    page = render_to_string("webapp/offline.html")
    context = {"assets": json.dumps(assets), "version": hashlib.sha256(page.encode()).hexdigest()}
    script = render_to_string("webapp/service-worker.js", context)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("offline/", offline, name="offline"),
    path("service-worker.js", service_worker, name="service_worker"),
]
