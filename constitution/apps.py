from importlib import import_module

from django.apps import AppConfig


class ConstitutionConfig(AppConfig):
    name = "constitution"

    def ready(self) -> None:
        import_module("constitution.receivers")
