"""Coverage-guided fuzzing of the importers, outside CI. It needs the `fuzz` extra.

python -m tests.fuzz_imports TARGET -max_total_time=600

TARGET is casters, generator, places, text-mapper, burgs or workbooks.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tui"]):
    from tests.exchange import files, test_imports, test_places, test_reading, test_workbooks
    from tui.errors import Refusal, Unexpected
    from tui.exchange.importing import looks_importable
    from tui.session import Session

FOLDER = Path(tempfile.mkdtemp())
SHEETS = {"Cast": test_workbooks.CASTERS, "Map": test_workbooks.PLACES}
BOOKS = {
    "xl/worksheets/sheet1.xml": files.xlsx_parts(SHEETS),
    "content.xml": files.ods_parts(SHEETS),
}
SEEDS = {
    "casters": [
        test_imports.CLEAN,
        'name\tmaster\tspells\tsignature strength\n"A" B\tC\tGlow; Heat\t1.000\nC\t\t\t2,5\n',
        *test_reading.MARKDOWN.values(),
    ],
    "generator": [test_reading.PARTY, '[{"name": "A", "skills": [], "spirits": [{"name": "B"}]}]'],
    "places": [test_places.HEXES, "site;x (km);y;in;span\nA;1,5;-2 m;B;30yd\nB;(3);0;;\n"],
    "text-mapper": ['0101 hill "A" 20\n-01.104.01 name="B" "C" rotate(3)\n0101-0102 road\n'],
    "burgs": [test_places.BURGS],
    "workbooks": [parts[name] for name, parts in BOOKS.items()],
}


class Fuzzer:
    def __init__(self, are_workbooks):
        self.are_workbooks = are_workbooks
        self.session = Session(FOLDER / "game.json", 1)

    def __call__(self, data):
        """Any file is refused, or gives a campaign that opens again and that it changes no more."""
        looks_importable(data.decode(errors="replace"))
        if self.are_workbooks:  # Bytes changed after zipping would only fail the checksum.
            name = "content.xml" if b"office" in data else "xl/worksheets/sheet1.xml"
            data = files.zipped(BOOKS[name] | {name: data})
        line = f"import {files.written(data, FOLDER / 'file')}"
        before = self.session.campaign
        try:
            self.session.run(line)
        except Unexpected:
            raise
        except Refusal:
            return
        after = self.session.campaign
        assert Session(FOLDER / "game.json").campaign == after
        assert self.session.rehearse(line)[0].entries == after.entries
        if after != before:
            self.session.run("undo")


def main():
    corpus = FOLDER / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[sys.argv[1]]):
        (corpus / str(number)).write_text(seed, encoding="utf-8")
    options = [str(corpus), "-timeout=15", f"-artifact_prefix={FOLDER}/", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], *options], Fuzzer(sys.argv[1] == "workbooks"))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
