"""Photos: made safe and small, and kept in the data folder under the digest of what is kept."""

import hashlib
import io
import re
import threading
import warnings
from pathlib import Path
from typing import IO

from django.conf import settings

from clubsite.common.files.replacing import replacing
from clubsite.common.formatting import megabytes
from clubsite.common.refusal import Refusal

MOST_BYTES = 30_000_000
MOST_PIXELS = 100_000_000
LONGEST_SIDE, THUMBNAIL_SIDE = 2500, 400
# Much thinner, and its thumbnail would have no width at all.
LONGEST_SHAPE = 100
FOLDER = "photos"
NAME = re.compile(r"[0-9a-f]{64}\.jpg")
# The largest picture takes 400 MB while it is open.
_one_at_a_time = threading.Lock()


def folder() -> Path:
    return Path(settings.DATA_DIR) / FOLDER


def name_of(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}.jpg"


def keep(file: IO[bytes], size: int) -> str:
    """Store an upload upright, and with nothing but its picture. Returns its digest."""
    if size > MOST_BYTES:
        raise Refusal(f"It is over the limit of {megabytes(MOST_BYTES)}.")
    with _one_at_a_time:
        data = _as_jpeg(file, LONGEST_SIDE)
    store(folder() / name_of(data), data)
    return name_of(data).removesuffix(".jpg")


def store(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def path_of(digest: str, *, is_small: bool = False) -> Path:
    """A thumbnail is made when it is first wanted, so no backup has to hold one."""
    whole, small = folder() / f"{digest}.jpg", folder() / "thumbnails" / f"{digest}.jpg"
    if is_small and whole.exists() and not small.exists():
        with whole.open("rb") as file:
            store(small, _as_jpeg(file, THUMBNAIL_SIDE))
    return small if is_small else whole


def _as_jpeg(file: IO[bytes], side: int) -> bytes:
    # Imported here to keep them out of the server's start.
    import pillow_heif
    from PIL import Image, ImageOps

    pillow_heif.register_heif_opener()
    # Pillow's own warning comes below the limit that is checked here.
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)
    too_large = Refusal(f"It is over the limit of {MOST_PIXELS // 10**6} megapixels.")
    try:
        opened = Image.open(file, formats=["JPEG", "PNG", "HEIF"])
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        if max(opened.size) > LONGEST_SHAPE * min(opened.size):
            raise Refusal(f"It is over {LONGEST_SHAPE} times as long as it is wide.")
        opened.draft("RGB", (side, side))
        colours = opened.info.get("icc_profile") if opened.mode.startswith("RGB") else None
        picture = (
            opened.point(lambda grey: grey / 256).convert("L") if opened.mode == "I;16" else opened
        )
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
        picture = ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("It is not a JPEG, PNG or HEIC picture, or it is damaged.") from None
    # A new picture has none of the old one's details, such as where it was taken.
    bare = Image.new("RGB", picture.size, "white")
    bare.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    bare.save(kept := io.BytesIO(), "JPEG", quality=85, icc_profile=colours)
    return kept.getvalue()
