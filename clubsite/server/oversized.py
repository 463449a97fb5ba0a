"""The page for an upload that the server turns away unread."""

from typing import Any

from django.template.loader import render_to_string
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from clubsite.common.formatting import megabytes
from clubsite.common.web.fields import MOST_UPLOAD_BYTES


class TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        text = f"Nothing was changed. A page takes files of up to {megabytes(MOST_UPLOAD_BYTES)}."
        page = render_to_string(
            "clubsite/error.html", {"title": "That file is too large", "text": text}
        )
        return (
            f"{self.code} {self.reason}",
            [("Content-Type", "text/html; charset=utf-8")],
            page.encode(),
        )


class ExplainedError(ErrorTask):
    """The server turns an oversized upload away unread, so Django never sees it."""

    request: Any

    def execute(self) -> None:
        if isinstance(self.request.error, RequestEntityTooLarge):
            self.request.error = TooLarge("")
        super().execute()


class Channel(HTTPChannel):
    error_task_class = ExplainedError
