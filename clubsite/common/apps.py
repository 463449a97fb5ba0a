from importlib import import_module

from django.apps import AppConfig


class CommonConfig(AppConfig):
    name = "clubsite.common"

    def ready(self) -> None:
        # Every app's addresses use these, so they are registered before any is read.
        import_module("clubsite.common.web.converters")
