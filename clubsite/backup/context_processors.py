"""What every template is told."""

from django.http import HttpRequest

from clubsite.backup import automatic


def backup_failure(request: HttpRequest) -> dict[str, str]:
    visitor, club = getattr(request, "visitor", None), getattr(request, "club", None)
    return (
        {"backup_failure": automatic.failure(club)}
        if club and visitor and visitor.is_secretary
        else {}
    )
