from django.urls import include, path

from clubsite.accounts import sign_in
from clubsite.views import club, errors
from members.views import roster

urlpatterns = [
    path("", include("games.urls")),
    path("", include("ledger.urls")),
    path("", include("members.urls")),
    path("", include("constitution.urls")),
    path("members/", roster.roster, name="roster"),
    path("members/<id:number>/", roster.person_page, name="person"),
    path("members/<id:number>/merge/", roster.merge, name="merge"),
    path("members/<id:number>/unmerge/", roster.unmerge, name="unmerge"),
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
    path("set-up/", sign_in.start, name="start"),
    path("set-up/<slug:token>/", sign_in.set_up, name="set_up"),
    path("set-up/<slug:token>/restore/", club.restore_first, name="restore_first"),
    path("welcome/<slug:token>/", sign_in.welcome, name="welcome"),
    path("sample/<slug:token>/", sign_in.sample, name="sample"),
    path("club/", club.club, name="club"),
    path("club/password/", sign_in.password, name="password"),
    path("club/accounts/", sign_in.account_list, name="accounts"),
    path("club/accounts/<id:number>/", sign_in.change_account, name="change_account"),
    path("club/accounts/<id:number>/link/", sign_in.account_link, name="account_link"),
    path("club/settings/", club.club_settings, name="settings"),
    path("club/backup/", club.backup, name="backup"),
    path("club/backup/retry/", club.retry_backup, name="retry_backup"),
    path("club/restore/", club.restore, name="restore"),
    path("club/check/", club.check_books, name="check_books"),
    path("club/history/", club.history, name="history"),
    path("club/reports/<slug:name>.json", club.report, name="report"),
    path("manifest.json", club.manifest, name="manifest"),
]
handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
