"""The form that divides the club's text. Until it is saved, the division lives in the page."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import Form, PickField, RoughDateField
from constitution.engine import figures, outline
from constitution.engine.outline import Part
from constitution.engine.rules import RULE_SPECS
from constitution.engine.statements import statement
from constitution.engine.topics import TOPICS
from constitution.queries.timeline import Timeline
from constitution.services import own_text
from constitution.services.own_text import Layout
from constitution.views.rule_fields import title_field


@dataclass(frozen=True)
class ShownPart:
    start: int
    # That of the section above it, if that can be joined.
    above: int | None
    title: forms.BoundField
    passages: list[tuple[int, str]]
    states: list[str]
    has_changed: bool
    is_fixed: bool

    @property
    def opening(self) -> str:
        return Truncator(" ".join(words for _, words in self.passages[:9])).words(18)


class SectionForm(Form):
    current_to = RoughDateField(
        label="The date that the text is current to",
        help_text="Votes up to then are taken to be in it. Each later one adds a (*) line.",
    )

    def __init__(
        self, data: QueryDict | None, words: str, layout: Layout, changed_at: int = -1
    ) -> None:
        self.changed_at = changed_at
        self.words, self.breaks = words, outline.split_points(words)
        self.fixed = own_text.fixed_starts(words)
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
                start in self.fixed,
            )
            above = None if start in self.fixed else start

    def disagreements(self) -> Iterator[str]:
        """Where the text names other figures than the app has."""
        bodies = dict(zip(dict(self.parts), outline.bodies(self.words, self.parts), strict=True))
        rules = Timeline().on(date.max)
        for topic, field in zip(TOPICS.values(), self.pointers(), strict=True):
            body = next((text for at, text in bodies.items() if str(at) == str(field.value())), "")
            for key, value in figures.at_odds(body, topic, rules):
                named, played = RULE_SPECS[key].amount(value), statement(key, getattr(rules, key))
                yield f"The text names {named}. The app has: {played}"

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
        if start not in self.breaks[1:]:
            raise Refusal("No section can start there.")
        above = max(part.start for part in self.parts if part.start < start)
        if self.fixed & {start, above}:
            raise Refusal("A section that has been reworded cannot be joined or split.")
        if start in dict(self.parts):
            return self.layout().joined(start, above)
        return self.layout().split(start, above, self.words)
