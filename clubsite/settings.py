"""Django's settings. Importing them reads the data folder but never writes to it."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from clubsite import folders
from clubsite.common.zones import own_zone
from clubsite.server.hosts import own_hosts

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = folders.data_folder()

SECRET_FILE = DATA_DIR / "secret-key"
SECRET_KEY = (SECRET_FILE.read_text() if SECRET_FILE.is_file() else "") or secrets.token_urlsafe(50)
DEBUG = False
ALLOWED_HOSTS = own_hosts()

# `serve --lan` fills this in with the address that phones in the room can open.
ROOM_URL: str = env.str("UNOCLUB_PUBLIC_URL", "").rstrip("/")
BEHIND_PROXY = ROOM_URL.startswith("https://")
if ROOM_URL:
    ALLOWED_HOSTS.append(urlsplit(ROOM_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [ROOM_URL]
if BEHIND_PROXY:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain HTTP, and complain about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    # First, so that its commands replace Django's of the same name.
    "clubsite",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "django_htmx",
    "django_tables2",
    "clubsite.common",
    "members",
    "constitution",
    "ledger",
    "games",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "clubsite.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "clubsite.middleware.AccessMiddleware",
]
ATTENDANCE_THRESHOLDS = "constitution.queries.timeline.thresholds_on"
ROOT_URLCONF = "clubsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "clubsite.backup.context_processors.backup_failure",
            ],
            "builtins": ["clubsite.common.templatetags.club", "django.templatetags.static"],
        },
    }
]


def sqlite_at(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "init_command": (
                # fullfsync is what makes a commit outlast a power cut on macOS.
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA journal_size_limit=16000000"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


DATABASE_FILE = DATA_DIR / "club.sqlite3"
if env.str("UNOCLUB_DATABASE_URL", ""):
    _database = {**env.db_url("UNOCLUB_DATABASE_URL"), "CONN_HEALTH_CHECKS": True}
    # Most of the server's threads only wait for news, so they share a few connections.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 24}
else:
    _database = {**sqlite_at(DATABASE_FILE), "CONN_MAX_AGE": None}
DATABASES = {"default": _database}
DJANGO_TABLES2_TEMPLATE = "common/table.html"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "clubsite.accounts.services.EndLinksOnNewPassword"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "games:tonight"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "clubsite/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

# Browsers share cookies between ports, so a sample club must not sign the real one out.
_cookie = "unoclub_sample" if (DATA_DIR / folders.SAMPLE_MARKER).exists() else "unoclub"
SESSION_COOKIE_NAME = f"{_cookie}_session"
CSRF_COOKIE_NAME = f"{_cookie}_csrf"
SESSION_COOKIE_AGE = 180 * 24 * 3600
CSRF_FAILURE_VIEW = "clubsite.views.errors.expired_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

ASSET_DIR = BASE_DIR / "clubsite" / "static"
# The address changes whenever an asset does, so browsers may keep them for a year.
STATIC_URL = f"/static/{max(int(file.stat().st_mtime) for file in ASSET_DIR.rglob('*')):x}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"
# Read here, because Django goes on to set the process's own zone to the one above.
COMPUTER_TIME_ZONE = own_zone()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
