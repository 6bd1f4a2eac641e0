"""Small workbooks of each kind, written as XML so that a test can say exactly what is in them."""

import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

KINDS = ("xlsx", "strict.xlsx", "ods")
_STYLES = ("", "b", "i", "strike")


class Number(NamedTuple):
    """A formatted number. An .xlsx workbook saves the format, and an .ods the text that it makes."""

    value: float
    pattern: str
    shown: str


class Styled(NamedTuple):
    """Styled text: a whole cell or, in a list, a part of one."""

    text: str
    style: str


class Hidden(list):
    """A hidden row or sheet."""


def zip_parts(parts, method=zipfile.ZIP_DEFLATED):
    """Return a zip file that holds these texts, by name."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def build_workbook(kind, **sheets):
    """Return a workbook of one of the KINDS. Each sheet is a list of rows."""
    return zip_parts(build_parts(kind, **sheets))


def build_parts(kind, **sheets):
    """Return the files inside such a workbook, for a test to change before it zips them."""
    if kind == "ods":
        return _build_ods(sheets)
    if kind == "xlsx":
        return _build_xlsx(sheets, "http://schemas.openxmlformats.org/{}/2006/{}")
    return _build_xlsx(sheets, "http://purl.oclc.org/ooxml/{}/{}")


def _build_xlsx(sheets, address):
    main, links = address.format("spreadsheetml", "main"), address.format("officeDocument", "relationships")
    strings, patterns = [], []

    def cell(value):
        if value is None:
            return "<c/>"
        if isinstance(value, Number):
            patterns.append(value.pattern)
            return f'<c s="{len(_STYLES) + len(patterns) - 1}"><v>{value.value}</v></c>'
        if isinstance(value, int | float):
            return f"<c><v>{value}</v></c>"
        runs = [Styled(*part) for part in value] if isinstance(value, list) else []
        text, style = value if isinstance(value, Styled) else (value, "")
        marked = "".join(f"<r>{s and f'<rPr><{s}/></rPr>'}<t>{escape(t)}</t></r>" for t, s in runs)
        strings.append(f"<si>{marked or f'<t>{escape(text)}</t>'}</si>")
        return f'<c t="s" s="{_STYLES.index(style)}"><v>{len(strings) - 1}</v></c>'

    parts, tabs, targets = {}, "", ""
    for n, (title, rows) in enumerate(sheets.items(), 1):
        xml = "".join(f'<row hidden="{isinstance(r, Hidden):d}">{"".join(map(cell, r))}</row>' for r in rows)
        parts[f"xl/sheet{n}.xml"] = f'<worksheet xmlns="{main}"><sheetData>{xml}</sheetData></worksheet>'
        state = "hidden" if isinstance(rows, Hidden) else "visible"
        tabs += f'<sheet name={quoteattr(title)} sheetId="{n}" state="{state}" r:id="r{n}"/>'
        targets += f'<Relationship Id="r{n}" Type="{links}/worksheet" Target="sheet{n}.xml"/>'
    formats = "".join(
        f'<numFmt numFmtId="{n}" formatCode={quoteattr(p)}/>' for n, p in enumerate(patterns, 164)
    )
    fonts = "".join(f"<font>{style and f'<{style}/>'}</font>" for style in _STYLES)
    looks = "".join(f'<xf fontId="{n}"/>' for n in range(len(_STYLES)))
    looks += "".join(f'<xf numFmtId="{164 + n}"/>' for n in range(len(patterns)))
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    package = "http://schemas.openxmlformats.org/package/2006"
    relations = f"{package}/relationships"
    return parts | {
        "[Content_Types].xml": (
            f'<Types xmlns="{package}/content-types">'
            f'<Override PartName="/xl/workbook.xml" ContentType="{kind}.sheet.main+xml"/>'
            f'<Override PartName="/xl/strings.xml" ContentType="{kind}.sharedStrings+xml"/></Types>'
        ),
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{relations}">{targets}</Relationships>',
        "xl/strings.xml": f'<sst xmlns="{main}">{"".join(strings)}</sst>',
        "xl/styles.xml": (
            f'<styleSheet xmlns="{main}"><numFmts>{formats}</numFmts><fonts>{fonts}</fonts>'
            f"<cellXfs>{looks}</cellXfs></styleSheet>"
        ),
    }


def ods_cell(value):
    """Return the XML of one cell of an .ods workbook."""
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, int | float | Number):
        number, _, shown = value if isinstance(value, Number) else (value, "", str(value))
        kind, text = f'office:value-type="float" office:value="{number}"', escape(shown)
    elif isinstance(value, list):
        kind = 'office:value-type="string"'
        text = "".join(f'<text:span text:style-name="{s}">{escape(t)}</text:span>' for t, s in value)
    else:
        text, style = value if isinstance(value, Styled) else (value, "")
        kind, text = f'office:value-type="string" table:style-name="{style}"', escape(text)
    return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"


def _build_ods(sheets):
    tables = ""
    for title, rows in sheets.items():
        style = "away" if isinstance(rows, Hidden) else ""
        tables += f'<table:table table:name={quoteattr(title)} table:style-name="{style}">'
        for row in rows:
            state = "filter" if isinstance(row, Hidden) else "visible"
            tables += (
                f'<table:table-row table:visibility="{state}">{"".join(map(ods_cell, row))}</table:table-row>'
            )
        tables += "</table:table>"
    return ods_parts(tables)


def ods_parts(tables, prologue=""):
    """Return the files of an .ods workbook, given the XML of its tables."""
    names = {name: name for name in ("office", "table", "text", "style")} | {"fo": "xsl-fo-compatible"}
    spaces = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in names.items())
    marks = ('fo:font-weight="bold"', 'fo:font-style="italic"', 'style:text-line-through-style="solid"')
    styles = "".join(
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:text-properties {mark}/></style:style>"
        for name, mark in zip(_STYLES[1:], marks, strict=True)
        for family in ("text", "table-cell")
    )
    styles += '<style:style style:name="away" style:family="table">'
    styles += '<style:table-properties table:display="false"/></style:style>'
    content = (
        f"{prologue}<office:document-content {spaces}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    return {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
