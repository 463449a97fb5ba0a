from django.urls import include, path

from clubsite.views import club, errors

of_the_club = [
    path("club/", club.club, name="club"),
    path("club/settings/", club.club_settings, name="settings"),
    path("club/check/", club.check_books, name="check_books"),
    path("club/rebuild/", club.rebuild, name="rebuild"),
    path("club/history/", club.history, name="history"),
    path("club/reports/<slug:name>.json", club.report, name="report"),
    path("manifest.json", club.manifest, name="manifest"),
]
urlpatterns = [
    path("", include("games.urls")),
    path("", include("ledger.urls")),
    path("", include("members.urls")),
    path("", include("constitution.urls")),
    path("", include("clubsite.accounts.urls")),
    path("", include("clubsite.backup.urls")),
    path("", include("clubsite.setup.urls")),
    path("", include((of_the_club, "club"))),
]
handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
