"""Files that are large, or mostly formatting, are read or refused in little memory."""

import io
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

from clubsite.common.refusal import Refusal
from games.sheets import limits
from games.sheets.cells import read_rows
from games.sheets.sheet_file import open_sheets
from tests.support.helpers import EXAMPLES

HEAD = ["date", "entry", "Joey"]


def repacked(source, path, part, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return path


def workbook(path, more_rows):
    book, file = Workbook(), io.BytesIO()
    book.active.append(HEAD), book.save(file)
    return repacked(
        file,
        path,
        "xl/worksheets/sheet1.xml",
        lambda xml: xml.replace("</sheetData>", f"{more_rows}</sheetData>"),
    )


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


@pytest.fixture
def formatted(tmp_path):
    row = '<row r="{0}" ht="20" customHeight="1"><c r="A{0}" s="0"/><c r="XFD{0}" s="0"></c></row>'
    last = '<row r="200002" ht="20"><c r="C200002"><v>7</v></c><c r="XFD200002" s="0"/></row>'
    return workbook(tmp_path / "a", "".join(map(row.format, range(2, 200_002))) + last)


def test_formatting_alone_is_passed_over(formatted, little_memory):
    assert list(read_rows(formatted)) == [(1, HEAD), (200_002, ["", "", "7"])]


@pytest.fixture
def one_long_row(tmp_path):
    (tmp_path / "a").write_text("date,entry,Joey\n" + "x," * 20_000_000)
    return tmp_path / "a"


def test_a_row_has_a_limit(one_long_row, little_memory):
    with pytest.raises(Refusal, match="Row 2 is over the limit"):
        list(read_rows(one_long_row))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("\n" * (limits.MAX_ROWS + 1), "5,000,000 rows"),
        ("2026-01-03,note,\n" * (limits.MAX_ROWS_A_NIGHT + 1), "a night has at most"),
        ("".join(f"{n},note,\n" for n in range(limits.MAX_NIGHTS + 1)), "50,000 nights"),
        ("," * limits.MAX_COLUMNS + "x", "1,000 columns"),
    ],
    ids=["rows", "rows a night", "nights", "columns"],
)
def test_each_limit_is_named(tmp_path, rows, message):
    (tmp_path / "a").write_text(f"date,entry,Joey\n{rows}")
    with pytest.raises(Refusal, match=message), open_sheets(tmp_path / "a", None):
        pass


@pytest.mark.parametrize(
    ("cell", "is_refused"),
    [
        ('<c r="A2"><f>A1+7</f><v></v></c>', True),
        ('<c r="A2" s="0"><f>A1+7</f><v /></c>', True),
        ('<c r="A2" t="str"><f>A1+7</f></c>', True),
        ('<c r="A2"><f t="shared" si="0"/></c>', True),
        ('<c r="A2" t="str"><f>""</f><v></v></c>', False),
        ('<c r="A2"><f>A1+7</f><v>7</v></c>', False),
    ],
)
def test_a_formula_with_no_stored_value_is_not_a_blank(tmp_path, cell, is_refused):
    path = workbook(tmp_path / "a", f'<row r="2">{cell}<c r="C2"><v>1</v></c></row>')
    if is_refused:
        with pytest.raises(Refusal, match="Row 2 has a formula"):
            list(read_rows(path))
    else:
        assert list(read_rows(path))[1][1][2] == "1"


def test_a_small_ods_that_stands_for_a_vast_grid_is_refused(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="900" '
    cell += 'office:value-type="float" office:value="1"/>'
    rows = f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>'
    path = repacked(
        EXAMPLES / "nights.ods",
        tmp_path / "a",
        "content.xml",
        lambda xml: xml.replace("</table:table>", f"{rows}</table:table>"),
    )
    with pytest.raises(Refusal, match="too large for its format"):
        list(read_rows(path))


def test_an_error_cell_in_an_ods_is_no_blank(tmp_path):
    cell = '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
    cell += 'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
    row = f"<table:table-row>{cell}</table:table-cell></table:table-row>"
    path = repacked(
        EXAMPLES / "nights.ods",
        tmp_path / "a",
        "content.xml",
        lambda xml: xml.replace("</table:table>", f"{row}</table:table>"),
    )
    assert list(read_rows(path))[-1][1] == ["#DIV/0!"]
