from django.urls import path

from clubsite.setup import views

app_name = "setup"
urlpatterns = [
    path("set-up/", views.start, name="start"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
]
