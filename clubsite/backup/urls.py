from django.urls import path

from clubsite.backup import views

app_name = "backup"
urlpatterns = [
    path("club/backup/", views.backup, name="backup"),
    path("club/backup/retry/", views.retry_backup, name="retry_backup"),
    path("club/restore/", views.restore, name="restore"),
    path("set-up/<slug:token>/restore/", views.restore_first, name="restore_first"),
]
