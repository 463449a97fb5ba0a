"""What the commands share: plain refusals, dates and progress bars."""

import argparse
from collections.abc import Callable
from datetime import date
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from clubsite.common import trouble
from clubsite.common.dates import read_date
from clubsite.common.refusal import Refusal

WHO = "The command line"


class ClubCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise Refused(str(refusal)) from None
        except DatabaseError as error:
            cause = trouble.cause_of(error) or ""
            raise Refused(
                f"The database could not be used, and nothing was changed: {error}. {cause}".strip()
            ) from None
        except OSError as error:
            where = f": {error.filename}" if error.filename else ""
            raise Refused(f"{error.strerror or error}{where}") from None
        except KeyboardInterrupt:
            raise Refused("Interrupted. Nothing was half done.") from None


class Refused(CommandError):
    """Django prints an error's class name before its message, so the name is a plain word."""


def day(text: str) -> date:
    try:
        return read_date(text)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return parse


def progress_bar(total: int, unit: str) -> "tqdm[Any]":
    """On standard error, and only once the work has taken long enough to wonder about."""
    return tqdm(total=total, unit=f" {unit}", delay=1, mininterval=0.5)
