"""The product's own error pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from clubsite.common.web.access import Request
from clubsite.common.web.submissions import Submission, answer_again


def _page(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    return render(request, "clubsite/error.html", {"title": title, "text": text}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "The request was too large or malformed, or used an address that is not this computer's."
    return _page(request, 400, "Not understood", text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    visitor = getattr(request, "visitor", None)
    needed = "the secretary" if visitor and visitor.is_member else "a member who has signed in"
    return _page(request, 403, "Not for this phone", f"That takes {needed}.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.method == "POST":
        text = "Nothing was changed. What that page showed has been removed since."
        return _page(request, 404, "No longer there", text)
    return _page(request, 404, "No such page", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    text = "Something went wrong on the club's computer. A change is stored whole or not at all."
    return _page(request, 500, "A misdeal", text)


def expired_form(request: Request, reason: str = "") -> HttpResponse:
    # Signing in renews the CSRF token, which outdates the very form that did it.
    if again := answer_again(request, Submission.of(request), may_sign_in=False):
        return again
    if request.path == reverse("accounts:sign_in") and request.visitor.is_member:
        messages.info(request, f"You are signed in as {request.visitor.name}.")
        return redirect("games:tonight")
    text = "Nothing was saved. Go back, reload the page and try again. Cookies must be allowed."
    return _page(request, 403, "That page was too old", text)
