"""The club's own original wording."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render

from clubsite.common.files.decoding import decoded
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, UploadField
from clubsite.common.web.forms import edit_page, posted
from clubsite.common.web.submissions import done
from constitution.display import documents
from constitution.services.founding import set_founding_text

FOUNDING_TEXT_LENGTH = 200_000


class FoundingTextForm(Form):
    founding_text = forms.CharField(
        label="The club's own original wording",
        help_text="Optional. Paste it, and it is kept letter for letter.",
        widget=forms.Textarea({"rows": 6}),
        max_length=FOUNDING_TEXT_LENGTH,
        strip=False,
        required=False,
    )
    founding_file = UploadField(
        1_000_000, "Is it the right one?", label="Or choose a plain text file", required=False
    )

    def clean(self) -> None:
        pasted = self.cleaned_data.get("founding_text", "")
        # A browser sends every line break as CR LF, whatever was pasted.
        self.cleaned_data["founding_text"] = pasted.replace("\r\n", "\n")
        if upload := self.cleaned_data.get("founding_file"):
            text = decoded(upload.read())
            if len(text) > FOUNDING_TEXT_LENGTH:
                problem = f"The text can have at most {FOUNDING_TEXT_LENGTH:,} characters."
                raise ValidationError({"founding_file": problem})
            if "\x00" in text:
                problem = "That is not a plain text file. Save it as .txt, or paste its words."
                raise ValidationError({"founding_file": problem})
            self.cleaned_data["founding_text"] = text


@allow(Role.TABLE_PASS)
def founding_text(request: Request) -> HttpResponse:
    return render(request, "constitution/founding_text.html")


@allow(Role.SECRETARY)
def edit_founding_text(request: Request) -> HttpResponse:
    old = request.club.founding_text

    def save(data: dict[str, Any]) -> HttpResponse:
        set_founding_text(request.visitor.name, data["founding_text"])
        return done(request, "The founding text is saved.", "constitution:founding_text")

    form = FoundingTextForm(posted(request), request.FILES or None, initial={"founding_text": old})
    return edit_page(request, form, save, title="The founding text", place="constitution")


def founding_text_pdf(request: Request) -> HttpResponse:
    return documents.founding_text(request.club).response(request.club)
