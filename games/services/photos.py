"""Which photos belong to which night."""

from collections.abc import Iterable

from django.db.models import QuerySet

from clubsite.common.formatting import counted
from clubsite.common.writes import log, writing
from games.models import Photo
from members.models import Night


def shown(night: Night | None, desk: str = "") -> QuerySet[Photo]:
    """A night's or, with none, those that wait for the sheet being copied at this desk."""
    photos = Photo.objects.filter(night=night, is_removed=False).order_by("id")
    return photos if night else photos.filter(desk=desk)


@writing()
def add(who: str, night: Night | None, digests: Iterable[str], desk: str = "") -> str:
    there = set(shown(night, desk).values_list("digest", flat=True))
    new = [digest for digest in dict.fromkeys(digests) if digest not in there]
    if not new:
        return "That is here already."
    Photo.objects.bulk_create(Photo(night=night, digest=digest, desk=desk) for digest in new)
    return log(who, f"Added {counted(len(new), 'photo')}.", night.id if night else None)


def attach_waiting(desk: str, night: Night, numbers: Iterable[str]) -> None:
    """Only those that were on the page, since another tab may have added more."""
    waiting = {str(photo.id): photo.id for photo in shown(None, desk)}
    Photo.objects.filter(id__in=[waiting[n] for n in numbers if n in waiting]).update(night=night)


@writing()
def set_removed(who: str, photo: Photo, is_removed: bool) -> str:
    Photo.objects.filter(id=photo.id).update(is_removed=is_removed)
    return log(who, "Removed a photo." if is_removed else "Put a photo back.", photo.night_id)
