"""The form that divides the club's text. Until it is saved, the division lives in the page."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import Form, PickField, RoughDateField
from constitution.engine import outline
from constitution.engine.outline import Part
from constitution.engine.topics import TOPICS
from constitution.services.own_text import Layout
from constitution.views.rule_fields import title_field


class ShownPart(NamedTuple):
    start: int
    # That of the section above it.
    above: int | None
    title: forms.BoundField
    passages: list[tuple[int, str]]
    states: list[str]
    has_changed: bool

    @property
    def opening(self) -> str:
        return Truncator(" ".join(words for _, words in self.passages[:9])).words(18)


class SectionForm(Form):
    current_to = RoughDateField(
        label="The date that the text is current to",
        help_text="Each vote after this adds a dated (*) line. Blank if it serves for all dates.",
    )

    def __init__(
        self, data: QueryDict | None, words: str, layout: Layout, changed_at: int = -1
    ) -> None:
        self.changed_at = changed_at
        self.words, self.breaks = words, outline.breaks(words)
        if data is not None:
            starts = [0, *(start for start in self.breaks[1:] if f"title_{start}" in data)]
            parts = [Part(start, data.get(f"title_{start}", "")) for start in starts]
            layout = layout._replace(parts=parts[: outline.MOST_SECTIONS])
        self.parts = layout.parts
        initial: dict[str, Any] = {f"title_{start}": title for start, title in self.parts}
        initial |= {f"topic_{slug}": start for slug, start in layout.pointers.items()}
        super().__init__(data, initial=initial | {"current_to": layout.current_to})
        for start, _ in self.parts:
            self.fields[f"title_{start}"] = title_field(label="Title", required=False)
        for topic in TOPICS.values():
            self.fields[f"topic_{topic.slug}"] = PickField(
                dict(self.parts), "Not in the text", label=topic.title, required=False
            )

    def pointers(self) -> list[forms.BoundField]:
        return [self[f"topic_{slug}"] for slug in TOPICS]

    def shown_parts(self) -> Iterator[ShownPart]:
        above, pointers = None, self.pointers()
        for (start, _), body in zip(
            self.parts, outline.bodies(self.words, self.parts), strict=True
        ):
            starts = [start, *(at for at in self.breaks[1:] if start < at < start + len(body))]
            passages = outline.bodies(
                self.words[: start + len(body)], [Part(at, "") for at in starts]
            )
            states = [str(field.label) for field in pointers if str(field.value()) == str(start)]
            shown = [(at, words.strip("\n")) for at, words in zip(starts, passages, strict=True)]
            yield ShownPart(
                start,
                above,
                self[f"title_{start}"],
                shown,
                states,
                start <= self.changed_at < start + len(body),
            )
            above = start

    def layout(self) -> Layout:
        data = self.cleaned_data
        parts = [
            Part(start, data[f"title_{start}"] or outline.title_for(body))
            for (start, _), body in zip(
                self.parts, outline.bodies(self.words, self.parts), strict=True
            )
        ]
        picked = {slug: data[f"topic_{slug}"] for slug in TOPICS}
        pointers = {slug: at for slug, at in picked.items() if at is not None}
        return Layout(parts, pointers, data["current_to"])

    def toggled(self, start: int) -> Layout:
        """With the section that starts here joined to the one above, or else a new one here."""
        before = self.layout()
        parts, pointers, current_to = before.parts, before.pointers, before.current_to
        if start not in self.breaks[1:]:
            raise Refusal("No section can start there.")
        above = max(part for part in parts if part.start < start)
        if start in dict(parts):
            moved = {slug: above.start if at == start else at for slug, at in pointers.items()}
            return Layout([part for part in parts if part.start != start], moved, current_to)
        if len(parts) >= outline.MOST_SECTIONS:
            raise Refusal(f"A text can have at most {outline.MOST_SECTIONS} sections.")
        new = Part(start, outline.title_for(self.words[start : start + 2000]))
        parts = sorted([*parts, new])
        likely = outline.point(self.words, [part._replace(title="") for part in parts])
        moving = {
            slug: start
            for slug, at in likely.items()
            if at == start and pointers.get(slug) == above.start
        }
        return Layout(parts, {**pointers, **moving}, current_to)
