"""Our workbooks hold what openpyxl's would."""

import io

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from huwic_base.errors import TooLarge
from huwic_base.files.sheets import Sheet
from huwic_base.files.xlsx import write_xlsx

TEXTS = ["=1+1", "#N/A", "007", " ő \t", "a\r\nb\rc\n", "<t>&amp;\"']]>", "😀", ""]
NUMBERS = [0, -3, 2**40, 0.1, 1e-20, 1e22, float("nan"), True, False, None]
SHEETS = [
    Sheet("első", ["a", "b"], [[*TEXTS], [], [None, "x"], NUMBERS], {"b": 70}),
    Sheet("<b> & 'c'", [f"column {number}" for number in range(60)], [list(range(60))]),
    Sheet("empty", ["a"], []),
]


def write_with_openpyxl(sheets, out):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for sheet in sheets:
        page = workbook.create_sheet(sheet.name)
        page.freeze_panes = "A2"
        for row, values in enumerate([sheet.columns, *sheet.rows], 1):
            for column, value in enumerate(values, 1):
                cell = page.cell(row, column, value)
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
        for column, name in enumerate(sheet.columns, 1):
            page.cell(1, column).font = Font(name="Calibri", sz=11, b=True)
            page.column_dimensions[get_column_letter(column)].width = sheet.widths.get(name, 16)
    workbook.save(out)


def contents(write):
    write(SHEETS, out := io.BytesIO())
    return [
        (
            page.title,
            page.freeze_panes,
            {letter: column.width for letter, column in page.column_dimensions.items()},
            {
                cell.coordinate: (repr(cell.value), cell.number_format, cell.font.b, cell.font.name)
                for row in page.rows
                for cell in row
                if cell.value is not None or cell.has_style
            },
            [cell.data_type for row in page.rows for cell in row if cell.value is not None],
        )
        for page in load_workbook(out)
    ]


def test_a_workbook_reads_like_one_that_openpyxl_wrote():
    assert contents(write_xlsx) == contents(write_with_openpyxl)


@pytest.mark.parametrize("rows", [[["x" * 40_000]], [[]] * 2**20], ids=["cell", "sheet"])
def test_nothing_is_written_if_excel_could_not_hold_it(rows):
    out = io.BytesIO()
    with pytest.raises(TooLarge):
        write_xlsx([*SHEETS, Sheet("long", ["a"], rows)], out)
    assert not out.getvalue()
