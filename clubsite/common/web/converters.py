"""Parts of addresses."""

from typing import Any

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class RowNumber(IntConverter):
    regex = "[0-9]{1,12}"


class Year(IntConverter):
    regex = "[12][0-9]{3}"


class NightKey(StringConverter):
    """A night's date, or its number once it is voided. `reverse` takes the night or its date."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}|voided-[0-9]{1,12}"

    def to_url(self, value: Any) -> str:
        return str(getattr(value, "key", value))


register_converter(NightKey, "night")
register_converter(RowNumber, "id")
register_converter(Year, "year")
