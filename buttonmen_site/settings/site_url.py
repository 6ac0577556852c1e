"""SITE_URL, the allowed hosts, and the security settings that follow from HTTPS."""

from django.http.request import split_domain_port

from buttonmen_site.settings import environment


def _site_url() -> str:
    """Return SITE_URL normalised, or the local default. Exit if it is malformed."""
    example = "https://buttons.example.org"
    url = environment.url("SITE_URL", ["http", "https"], like=example)
    if url is None:
        return "http://127.0.0.1:8000"
    if url.path.strip("/") or url.query or url.fragment or not split_domain_port(url.netloc)[0]:
        environment.refuse("SITE_URL", f"must be a scheme and a host with no path, like {example}")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def _other_hosts() -> list[str]:
    """Return the host names in the ALLOWED_HOSTS variable. Exit if one is malformed."""
    names = environment.text("ALLOWED_HOSTS").replace(",", " ").split()
    hosts = [split_domain_port(name)[0] for name in names]
    if not all(hosts):
        environment.refuse("ALLOWED_HOSTS", "must list host names, like club.example.org,10.0.0.5")
    return hosts


SITE_URL = _site_url()
SITE_HOST = split_domain_port(SITE_URL.partition("://")[2])[0]
ALLOWED_HOSTS = [SITE_HOST, "localhost", "127.0.0.1", "[::1]", *_other_hosts()]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

# The server has no TLS of its own, so HTTPS means a proxy in front, whose headers can be trusted.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SESSION_COOKIE_SECURE else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE
SECURE_SSL_HOST = SITE_URL.partition("://")[2]

# Browsers' preload lists require a year or more, so joining one is left to the operator.
_DAY = 24 * 60 * 60
SECURE_HSTS_SECONDS = int(
    environment.seconds("BUTTONMEN_HSTS_SECONDS", default=30 * _DAY, maximum=730 * _DAY)
)
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
