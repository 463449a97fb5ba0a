"""The club's own text: supplying it, dividing it, and reading it as it was supplied."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.files import documents as files
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, UploadField
from clubsite.common.web.forms import edit_page, form_page, number_in, posted
from clubsite.common.web.submissions import done, undo_by
from constitution.display import documents
from constitution.engine import outline, prose
from constitution.models import Charter
from constitution.services import own_text
from constitution.views.section_form import SectionForm

TEXT_CHANGED = "Not saved. Another text was supplied meanwhile, and these are its sections."


class TextForm(Form):
    founding_text = forms.CharField(
        label="Paste the club's constitution",
        help_text="It is kept letter for letter.",
        widget=forms.Textarea({"rows": 8}),
        strip=False,
        required=False,
    )
    founding_file = UploadField(
        files.MOST_BYTES,
        "Is it the right one?",
        label="Or choose a .txt or Word (.docx) file",
        required=False,
    )

    def clean_founding_text(self) -> str:
        # A browser sends every line break as CR LF, whatever was pasted.
        pasted: str = self.cleaned_data["founding_text"]
        return pasted.replace("\r\n", "\n")


@allow(Role.TABLE_PASS)
def founding_text(request: Request) -> HttpResponse:
    blocks = prose.blocks(outline.own_words(request.club.founding_text))
    return render(request, "constitution/founding_text.html", {"blocks": list(blocks)})


@allow(Role.SECRETARY)
def edit_founding_text(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        upload = data["founding_file"]
        if not (upload or data["founding_text"].strip() or request.club.founding_text):
            return done(request, "No text was given, so the app's wording serves.", "games:tonight")
        try:
            text = files.words_in(upload.read()) if upload else data["founding_text"]
            own_text.supply(request.visitor.name, text)
        except Refusal as refusal:
            raise Refusal(str(refusal), "founding_file" if upload else "founding_text") from None
        return done(request, "Now check its sections, and save.", "constitution:sections")

    initial = {"founding_text": request.club.founding_text}
    form = TextForm(posted(request), request.FILES or None, initial=initial)
    return edit_page(
        request, form, save, "constitution/supply_text.html", charter=Charter.objects.get()
    )


@allow(Role.SECRETARY)
def sections(request: Request) -> HttpResponse:
    if not (words := own_text.supplied_words()):
        return redirect("constitution:edit_founding_text")
    stored, charter = own_text.layout_of(words), Charter.objects.get()
    rests_on = {TEXT_CHANGED: words, "The sections were changed on another phone.": stored}
    if TEXT_CHANGED in staleness.changed(request, rests_on):
        messages.error(request, TEXT_CHANGED)
        return redirect(request.path)
    form = SectionForm(posted(request), words, stored)
    context: dict[str, Any] = {
        "is_in_use": charter.is_text_in_use and own_text.is_divided(words),
        "is_replacing": bool(charter.offered_text),
        "left_behind": own_text.left_behind(words),
    }

    def save(_: dict[str, Any]) -> HttpResponse:
        if (start := number_in(request.POST, "toggle")) is not None:
            rearranged = SectionForm(None, words, form.toggled(start), start)
            shown = {"form": rearranged, "seen": staleness.seen(rests_on)}
            return render(request, "constitution/sections.html", context | shown)
        said = own_text.use(request.visitor.name, form.layout(), request.club.today)
        undo = None if charter.is_text_in_use else undo_by(reverse("constitution:switch_text"))
        return done(request, said, "constitution:constitution", undo=undo, subject="text-1")

    return form_page(
        request, form, save, "constitution/sections.html", rests_on=rests_on, **context
    )


@allow(Role.SECRETARY)
@require_POST
def switch(request: Request) -> HttpResponse:
    if "keep" in request.POST:
        own_text.drop_offer()
        return done(request, "The text stays as it was.", "constitution:constitution")
    is_on = "on" in request.POST
    return done(
        request,
        own_text.switch(request.visitor.name, is_on),
        "constitution:constitution",
        undo=None if is_on else undo_by(request.path, on=1),
        subject="text-1",
    )


def founding_text_pdf(request: Request) -> HttpResponse:
    return documents.founding_text(request.club).response(request.club)
