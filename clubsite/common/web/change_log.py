"""The change log as a page."""

from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.timezone import localtime

from clubsite.common.files import spreadsheets
from clubsite.common.models import Change
from clubsite.common.web.access import Request
from clubsite.common.web.paging import window
from clubsite.common.web.tables import wanted_export


def change_log_page(
    request: Request, changes: QuerySet[Change], **context: Any
) -> HttpResponseBase:
    if kind := wanted_export(request):
        rows = (
            (f"{localtime(change.at):%Y-%m-%d %H:%M:%S}", change.who, change.text)
            for change in changes.order_by("id").iterator()
        )
        return spreadsheets.download(chain([("When", "Who", "What")], rows), "history", kind)
    context["window"] = window(request, [changes], "id", descending=True)
    return render(request, "common/change_log.html", context)
