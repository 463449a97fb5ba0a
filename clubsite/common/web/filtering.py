"""The filters above a list."""

from typing import Any

import django_filters

from clubsite.common.web.fields import DayField, Form, LineField, YearField


class ListFilter(django_filters.FilterSet):
    """A value that cannot be used shows its error, and filters nothing."""

    class Meta:
        form = Form

    def wanted(self, name: str) -> Any:
        self.is_valid()
        return self.form.cleaned_data.get(name)


class DayFilter(django_filters.Filter):
    field_class = DayField


class WordsFilter(django_filters.Filter):
    field_class = LineField


class YearFilter(django_filters.Filter):
    field_class = YearField
