"""The floor: a bare signed-in Django view with one durable write and a small table."""

import sys

import django
from django.conf import settings

settings.configure(
    SECRET_KEY="the floor holds nothing",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": f"{sys.argv[1]}/floor.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
            },
        }
    },
)
django.setup()

from django.contrib import auth  # noqa: E402
from django.contrib.auth.decorators import login_required  # noqa: E402
from django.contrib.auth.models import Group, User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.core.wsgi import get_wsgi_application  # noqa: E402
from django.http import HttpRequest, HttpResponse  # noqa: E402
from django.middleware.csrf import get_token  # noqa: E402
from django.template import Context, Engine  # noqa: E402
from django.urls import path  # noqa: E402
from waitress.server import create_server  # noqa: E402

TABLE = Engine().from_string(
    "<table>{% for row in rows %}<tr>"
    "{% for _ in '123456' %}<td>{{ row.name }}{% endfor %}{% endfor %}"
)


def sign_in(request: HttpRequest) -> HttpResponse:
    auth.login(request, User.objects.create_user("floor"))
    return HttpResponse(get_token(request))


@login_required
def save(request: HttpRequest) -> HttpResponse:
    Group.objects.create(name=request.POST["name"])
    return HttpResponse(TABLE.render(Context({"rows": Group.objects.order_by("-id")[:8]})))


urlpatterns = [path("sign-in/", sign_in), path("save/", save)]
call_command("migrate", verbosity=0)
server = create_server(get_wsgi_application(), host="127.0.0.1", port=0, threads=8)
print(server.effective_port, flush=True)
server.run()
