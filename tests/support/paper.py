"""Invented paper: sheets for the copying grid, and pictures of them."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.helpers import ORIGINALS


def typed(day, *rows, names=ORIGINALS, **more):
    """What the grid sends. A row is its cells with commas between."""
    sheet = {"date": day, "names": names, "money": [], "note": "", "are_games_missing": False}
    sheet["rows"] = [{"cells": row.split(","), "game": "", "note": ""} for row in rows]
    return json.dumps(sheet | more)


def picture(size=(60, 40), kind="JPEG", colour="red", mode="RGB", **details):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **details)
    return SimpleUploadedFile(f"sheet.{kind.lower()}", file.getvalue())
