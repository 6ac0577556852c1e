"""Settings. Each service switches on by its own variable; with none set, nothing else is needed."""

from pathlib import Path

import environ
from csp.constants import NONE, SELF
from font_fjallaone import font_directory

from buttonmen_site.settings.auth import *  # noqa: F403

env = environ.Env()

ROOT = Path(__file__).resolve().parents[2]
BUTTONMEN_DATA = Path(env.str("BUTTONMEN_DATA", str(ROOT / "data")))
BUTTONMEN_DATA.mkdir(parents=True, exist_ok=True)
BUTTONMEN_MAIL_DELAY = env.float("BUTTONMEN_MAIL_DELAY", 120)
BUTTONMEN_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
SITE_URL = env.str("SITE_URL", "http://127.0.0.1:8000")

DEBUG = False
SECRET_KEY = "unset"
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
ROOT_URLCONF = "buttonmen_site.urls"
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "accounts",
    "games",
    "notifications",
    "stats",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static", ("fonts", font_directory)]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": BUTTONMEN_DATA / "buttonmen.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 20,
        },
    },
}
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
