"""Writing an Excel workbook (.xlsx, ECMA-376) of one sheet, a few rows at a time.

Its cells have types, so it opens alike in every language and text is never taken for a formula. The libraries
for this format compress the whole file in one step, which would hold up every table during a large export.
"""

import re
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import datetime, timedelta
from string import ascii_uppercase

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Row = Sequence[str | int | datetime]

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_DAY_ZERO = datetime(1899, 12, 30)
_PLAIN, _DATE, _HEADING = range(3)
"""The positions of the cell formats in `cellXfs`."""


def _relationships(**targets: str) -> str:
    links = (f'<Relationship Id="{k}" Type="{_RELATIONSHIPS}/{k}" Target="{v}"/>' for k, v in targets.items())
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'


def _content_type(part: str, kind: str) -> str:
    return f'<Override PartName="/xl/{part}.xml" ContentType="{MEDIA_TYPE.removesuffix("sheet")}{kind}+xml"/>'


_FIXED_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    + _content_type("workbook", "sheet.main")
    + _content_type("worksheets/sheet1", "worksheet")
    + _content_type("styles", "styles")
    + "</Types>",
    "_rels/.rels": _relationships(officeDocument="xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _relationships(worksheet="worksheets/sheet1.xml", styles="styles.xml"),
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONSHIPS}"><bookViews><workbookView/></bookViews>'
    '<sheets><sheet name="Cinquillo" sheetId="1" r:id="worksheet"/></sheets></workbook>',
    # The built-in number format 22 is a date and a time, written as the reader's country writes them.
    "xl/styles.xml": f"<styleSheet {_MAIN}>"
    '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="22" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}


class _Pipe:
    """A file that cannot seek, from which what was written can be taken as it comes."""

    def __init__(self) -> None:
        self._written = b""

    def write(self, data: bytes, /) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, b""
        return taken

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


async def workbook(columns: Mapping[str, int], batches: AsyncIterator[Sequence[Row]]) -> AsyncIterator[bytes]:
    """The file's bytes, with a part for each batch. `columns` maps up to 26 headings to their widths."""
    from zipfile import ZIP_DEFLATED, ZipFile  # Imported here to keep it out of the app's launch.

    pipe, count = _Pipe(), 1
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, text in _FIXED_PARTS.items():
            archive.writestr(name, _DECLARATION + text)
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(_sheet_start(columns).encode())
            async for rows in batches:
                sheet.write("".join(_row(n, row) for n, row in enumerate(rows, count + 1)).encode())
                count += len(rows)
                yield pipe.take()
            sheet.write(b"</sheetData></worksheet>")
    yield pipe.take()


def _sheet_start(columns: Mapping[str, int]) -> str:
    widths = (
        f'<col min="{n}" max="{n}" width="{w}" customWidth="1"/>' for n, w in enumerate(columns.values(), 1)
    )
    return (
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{''.join(widths)}</cols><sheetData>{_row(1, list(columns), _HEADING)}"
    )


def _row(number: int, row: Row, style: int = _PLAIN) -> str:
    cells = (_cell(f"{ascii_uppercase[at]}{number}", value, style) for at, value in enumerate(row))
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell(place: str, value: str | int | datetime, style: int) -> str:
    if isinstance(value, str):
        return f'<c r="{place}" s="{style}" t="inlineStr"><is><t>{_escaped(value)}</t></is></c>'
    if isinstance(value, datetime):
        days = (value.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
        return f'<c r="{place}" s="{_DATE}"><v>{days}</v></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


# The format spells a character that XML forbids as _xHHHH_, so text of that shape needs its "_" spelled too.
_SPELLED = re.compile(r"[\x00-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _escaped(text: str) -> str:
    text = _SPELLED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
