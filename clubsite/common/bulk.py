"""Writes of plain rows, for the tables where building model objects would be most of the cost."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models

Row = Sequence[Any]


def insert_statement(model: type[models.Model], columns: Sequence[str]) -> str:
    names = ", ".join(f'"{column}"' for column in columns)
    slots = ", ".join(["%s"] * len(columns))
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({slots})'


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Row], suffix: str = ""
) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(f"{insert_statement(model, columns)} {suffix}", rows)


def add_to_totals(
    model: type[models.Model],
    keys: Sequence[str],
    counters: Sequence[str],
    amounts: Mapping[Any, Row],
) -> None:
    """Add each amount to the row with that key (a tuple), creating the row if need be."""
    table = model._meta.db_table
    additions = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in counters)
    insert_rows(
        model,
        [*keys, *counters],
        [(*key, *amount) for key, amount in amounts.items()],
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {additions}",
    )
