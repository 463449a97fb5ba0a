"""Bytes into text."""

from bs4.dammit import UnicodeDammit


def decoded(data: bytes) -> str:
    """A byte-order mark decides; without one, UTF-8 or else what Excel saves in the West."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
