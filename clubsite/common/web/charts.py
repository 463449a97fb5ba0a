"""Charts as inline SVG. Lines differ in dash and are named at their ends, so none needs colour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

import leather
from django.utils.safestring import SafeString, mark_safe

WIDTH, HEIGHT, NAME_ROOM, NAME_HEIGHT = 360, 230, 62, 12
COLOURS = ("#1559b7", "#c8281e", "#22793f", "#8a6400", "#1d1b17")
DASHES = ("none", "7 3", "2 3", "9 3 2 3")

leather.theme.background_color = "none"
leather.theme.margin = 0.025
leather.theme.tick_font_family = "Inter, sans-serif"
leather.theme.tick_font_size = leather.theme.tick_font_char_height = 11
leather.theme.tick_font_char_width = 7
leather.theme.label_color = "#5c574d"
leather.theme.tick_color = "#e4dfd2"
leather.theme.legend_font_char_height = leather.theme.legend_gap = 0

Point = tuple[float, float]


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    rings: Sequence[Point] = ()


class _NamedLine(leather.Shape):
    """A plain line with its rings, and its name at its end in place of a legend."""

    def __init__(self, number: int, line: Series, taken: list[float]) -> None:
        self.colour = COLOURS[number % len(COLOURS)]
        self.plain = leather.Line(self.colour, 2, DASHES[number % len(DASHES)])
        self.number, self.line, self.taken = number, line, taken

    def validate_series(self, series: object) -> None:
        self.plain.validate_series(series)

    def legend_to_svg(self, series: object, palette: object) -> list[object]:
        return []

    def to_svg(
        self,
        width: float,
        height: float,
        x_scale: leather.Scale,
        y_scale: leather.Scale,
        series: object,
        palette: object,
    ) -> ElementTree.Element:
        group: ElementTree.Element = self.plain.to_svg(
            width, height, x_scale, y_scale, series, palette
        )
        group.set("class", f"line line-{self.number % len(COLOURS)}")
        for x, y in self.line.rings:
            centre = {
                "cx": f"{x_scale.project(x, 0, width):.1f}",
                "cy": f"{y_scale.project(y, height, 0):.1f}",
            }
            ElementTree.SubElement(group, "circle", centre, r="4", fill="none", stroke=self.colour)
        last_x, last_y = self.line.points[-1]
        level = float(y_scale.project(last_y, height, 0)) + 4
        # Lines are drawn from the top down, so each name goes below those already placed.
        level = max([level, *(other + NAME_HEIGHT for other in self.taken)])
        self.taken.append(level)
        place = {"x": f"{x_scale.project(last_x, 0, width) + 5:.1f}", "y": f"{level:.1f}"}
        name = ElementTree.SubElement(group, "text", place | {"font-size": "11"}, fill=self.colour)
        name.text = self.line.name[:10]
        return group


def line_chart(
    description: str,
    lines: Sequence[Series],
    x_labels: Sequence[str],
    y_label: Callable[[int], str] = str,
) -> SafeString:
    """Lines over the positions 0, 1, 2… that `x_labels` names. Values are whole numbers."""
    chart = leather.Chart()
    last = max(len(x_labels) - 1, 1)
    chart.add_x_scale(0, last)
    step = -(-len(x_labels) // (12 if len(x_labels[-1]) < 3 else 5))
    ticks = list(range(0, len(x_labels), step))
    chart.add_x_axis(ticks, lambda at, *_: x_labels[at])
    values = [y for line in lines for _, y in line.points]
    low, high = min(0, *values), max(5, *values)
    levels = [int(tick) for tick in leather.Linear(low, high).ticks() if tick == int(tick)]
    chart.add_y_scale(min(low, *levels), max(high, *levels))
    chart.add_y_axis(levels, lambda value, *_: y_label(value))
    taken: list[float] = []
    for number, line in sorted(enumerate(lines), key=lambda item: -item[1].points[-1][1]):
        chart.add_series(leather.Series(line.points), _NamedLine(number, line, taken))
    drawing = chart.to_svg_group(WIDTH - NAME_ROOM, HEIGHT)
    height = max(HEIGHT, int(taken[-1]) + 2 * NAME_HEIGHT)
    frame = {"viewBox": f"0 0 {WIDTH} {height}", "class": "chart", "aria-label": description}
    root = ElementTree.Element("svg", frame, role="img", xmlns="http://www.w3.org/2000/svg")
    ElementTree.SubElement(root, "title").text = description
    root.append(drawing)
    return mark_safe(ElementTree.tostring(root, encoding="unicode"))
