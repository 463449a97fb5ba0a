"""Parts of addresses."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class RowNumber(IntConverter):
    regex = "[0-9]{1,12}"


class Year(IntConverter):
    regex = "[12][0-9]{3}"


register_converter(RowNumber, "id")
register_converter(Year, "year")
