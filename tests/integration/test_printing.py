import io

import pytest
from pypdf import PdfReader

from clubsite.common.models import Club
from clubsite.common.pdf import worker
from tests.support.helpers import EXAMPLES, ORIGINALS, Table, import_file, pdf_pages, pdf_text


def test_a_score_sheet_is_tagged_text_with_its_fonts(member):
    import_file(EXAMPLES / "nights.csv")
    data = member.get("/nights/2026-01-03/sheet.pdf").content
    for part in (
        "161 +77 over",
        "76 bought in",
        "to zero",
        "Pam wins $2.80",
        "+$2.55",
        "page 2 of 2",
    ):
        assert part.replace(" ", "") in pdf_text(data).replace(" ", "")
    reader = PdfReader(io.BytesIO(data))
    assert reader.metadata.title == "Score sheet, January 3, 2026"
    assert "/StructTreeRoot" in reader.root_object
    assert all(
        font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"]
        for font in reader.pages[0]["/Resources"]["/Font"].values()
    )


def test_a_long_game_repeats_its_heading_and_loses_no_hand(member):
    table = Table().deal()
    for _ in range(60):
        table.hand("Joey", 1, 0, 0)
    pages = pdf_pages(member.get(f"{table.url}sheet.pdf").content)
    assert len(pages) > 1 and all("Hand Joey Artie Mark Pam" in page for page in pages)
    assert " ".join(pages).count("went out") == 60


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
@pytest.mark.parametrize("url", ["/nights/blank.pdf?names", "/constitution/table-card.pdf"])
def test_the_blank_sheet_and_the_table_card_are_one_page(member, url, paper, width):
    Club.objects.update(paper=paper)
    Table([*ORIGINALS, *(f"Guest number {n}" for n in range(6))])
    (page,) = PdfReader(io.BytesIO(member.get(url).content)).pages
    assert round(page.mediabox.width) == width
    assert "15¢" in page.extract_text() and ("Artie" in page.extract_text())


def test_printing_fetches_nothing_but_the_apps_own_files(tmp_path):
    private = tmp_path / "private.css"
    private.write_text('p::after { content: "LEAKED" }')
    links = "".join(
        f'<link rel="{rel}" href="{private.as_uri()}">' for rel in ("stylesheet", "attachment")
    )
    data = worker.render(f"<title>T</title>{links}<p>Hello</p>")
    assert "LEAKED" not in pdf_text(data)
    assert not PdfReader(io.BytesIO(data)).attachments
