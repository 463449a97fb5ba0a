"""Samples, and the tables they go in."""

import statistics
import time
from collections.abc import Callable, Iterable


class Samples(list[float]):
    """Milliseconds."""

    def time(self, work: Callable[..., object], *arguments: object) -> object:
        start = time.perf_counter()
        result = work(*arguments)
        self.append((time.perf_counter() - start) * 1000)
        assert getattr(result, "status", 200) < 400, (arguments, result)
        return result

    @property
    def median(self) -> float:
        return statistics.median(self)

    def __str__(self) -> str:
        return (
            f"{self.median:,.1f} / {statistics.quantiles(self, n=20, method='inclusive')[-1]:,.1f}"
        )


def table(title: str, head: list[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
