"""Writing the files that tests import."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def written(data, name):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return name


def imported(game, data, name="roster.csv", more=""):
    return game(f"import {written(data, name)} {more}")


def refusal(game, data, name="roster.csv", more=""):
    return game.refused(f"import {written(data, name)} {more}")


def names(game):
    return [row["name"] for row in game("list casters")["rows"]]


def entry(game, name):
    return next(each for each in game.campaign.entries.values() if each.name == name)


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def _excel_cell(place, value):
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f'<c r="{place}"><v>{value}</v></c>'
    if value.startswith("#"):
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'


def xlsx_parts(sheets, hidden=(), more_rows=""):
    parts, listed, links = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        target = f"worksheets/sheet{number}.xml"
        links += f'<Relationship Id="r{number}" Type="{_OFFICE}/worksheet" Target="{target}"/>'
        data = "".join(
            f'<row r="{y}">'
            + "".join(_excel_cell(f"{chr(x)}{y}", v) for x, v in enumerate(row, 65) if v != "")
            + "</row>"
            for y, row in enumerate(rows, 1)
        )
        parts[f"xl/{target}"] = f"<worksheet><sheetData>{data}{more_rows}</sheetData></worksheet>"
    book = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return parts | {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }


def xlsx(sheets, **options):
    return zipped(xlsx_parts(sheets, **options))


def _open_cell(value):
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}">'
    elif isinstance(value, str):
        kind = f'"string"><text:p>{escape(value)}</text:p>'
    else:
        kind = f'"float" office:value="{value}">'
    return f"<table:table-cell office:value-type={kind}</table:table-cell>"


def ods_parts(sheets, more_rows=""):
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(_open_cell, r))}</table:table-row>" for r in rows)
        + f"{more_rows}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{_OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f"{tables}</office:spreadsheet></office:body></office:document-content>",
    }


def ods(sheets, **options):
    return zipped(ods_parts(sheets, **options))
