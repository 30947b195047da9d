import pytest

from tests.exchange.files import entry, imported, names, ods, refusal, xlsx, zipped

CASTERS = [["The cast"], [], ["Name", "Skill", "PC", "Sig"], ["Zoë", 64, True, 39], ["Osk", 70]]
PLACES = [["Place", "Hex"], ["Ford", 304]]
FORMATS = pytest.mark.parametrize("book", [xlsx, ods])


@FORMATS
def test_a_workbook_gives_its_casters_and_then_its_places(game, book):
    loot, more = [["Name", "Price"], ["Sword", 9]], [["Name", "Skill"], ["Ila", 5]]
    data = book({"Loot": loot, "PCs": CASTERS, "Map": PLACES, "NPCs": more})
    answer = imported(game, data, "world.book")
    zoe = entry(game, "Zoë")
    assert (names(game), zoe.skill, zoe.pc, zoe.lineage) == (["Zoë", "Osk", "Ila"], 64, True, (39,))
    assert "sheet Map: it holds places (add `places` to import them)" in answer["passed"]
    assert game("import world.book places")["added"] == 1
    assert entry(game, "Ford").hex == (3, 4)


@FORMATS
def test_skills_formatted_as_percentages(game, book):
    imported(game, book({"A": [["name", "skill"], ["Ash", 0.57], ["Birch", 1]]}), "a.book")
    assert [entry(game, name).skill for name in names(game)] == [57, 100]


def test_a_hidden_sheet_is_not_read(game):
    imported(game, xlsx({"Old": CASTERS, "New": [["name"], ["Ila"]]}, hidden=["Old"]), "a.xlsx")
    assert names(game) == ["Ila"]


def test_a_fault_names_the_sheet_and_its_own_row(game):
    data = xlsx({"Map": [], "PCs": [[], [], ["", "name", "skill"], ["", "Ash", "#REF!"]]})
    assert "Row 4 of sheet PCs, column skill" in refusal(game, data, "a.xlsx")


def test_another_kind_of_zip_is_refused(game):
    assert "not a workbook" in refusal(game, zipped({"word/document.xml": "<a/>"}), "a.docx")


@pytest.mark.parametrize("corner", ["XFD1048576", "ZZ2000", "ZZ100000"])
def test_a_small_file_of_a_vast_sheet_is_refused(game, corner):
    far = f'<row><c r="{corner}"><v>1</v></c></row>'
    assert "limit of 1,000,000 cells" in refusal(game, xlsx({"A": CASTERS}, more_rows=far), "a")


def test_a_cell_repeated_a_million_times_is_refused(game):
    rows = (
        '<table:table-row table:number-rows-repeated="1100"><table:table-cell office:value="1" '
        'office:value-type="float" table:number-columns-repeated="1000"/></table:table-row>'
    )
    assert "limit of 1,000,000 cells" in refusal(game, ods({"A": CASTERS}, more_rows=rows), "a")
