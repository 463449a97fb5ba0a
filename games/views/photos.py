"""Adding, showing and removing photos. Only members see them."""

import secrets

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from clubsite.common.files import pictures
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request
from clubsite.common.web.forms import number_in
from clubsite.common.web.submissions import changes_no_records, done, undo_by
from games.models import Photo
from games.services import photos
from members.models import Night

MOST_AT_ONCE = 20


def desk_of(request: Request) -> str:
    """Stands for one browser, where a draft and its photos wait together."""
    return str(request.session.setdefault("desk", secrets.token_hex(16)))


def _page_it_came_from(request: Request) -> str:
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours else reverse("games:shoebox")


# Reading a picture takes too long to hold the write lock for. Its digest keeps a repeat out.
@changes_no_records
@require_POST
def add_photos(request: Request) -> HttpResponse:
    number, files, digests = number_in(request.POST, "of"), request.FILES.getlist("photos"), []
    night = get_object_or_404(Night, id=number) if number else None
    if not 0 < len(files) <= MOST_AT_ONCE:
        raise Refusal(f"Choose 1 to {MOST_AT_ONCE} pictures at a time.")
    for file in files:
        try:
            digests.append(pictures.keep(file, file.size or 0))
        except Refusal as refusal:
            messages.error(request, f"“{(file.name or '')[:40]}” was not added. {refusal}")
    if digests:
        messages.success(
            request, photos.add(request.visitor.name, night, digests, desk_of(request))
        )
    return redirect(_page_it_came_from(request))


def photo(request: Request, digest: str, is_small: bool = False) -> FileResponse:
    if not Photo.objects.filter(digest=digest, is_removed=False).exists():
        raise Http404
    if not (path := pictures.path_of(digest, is_small=is_small)).exists():
        raise Http404
    return FileResponse(path.open("rb"), headers={"Cache-Control": "private, max-age=3600"})


@require_POST
def remove_photo(request: Request, number: int) -> HttpResponse:
    found, is_removed = get_object_or_404(Photo, id=number), "undo" not in request.POST
    back = _page_it_came_from(request)
    return done(
        request,
        photos.set_removed(request.visitor.name, found, is_removed),
        back,
        undo=undo_by(request.path, undo=1, back=back) if is_removed else None,
        subject=f"photo-{found.id}",
    )
