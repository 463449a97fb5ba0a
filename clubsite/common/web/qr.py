"""QR codes for pages."""

import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(url: str) -> SafeString:
    drawing = segno.make(url).svg_inline(omitsize=True, light="#fff", title="A code to scan")
    return mark_safe(drawing)
