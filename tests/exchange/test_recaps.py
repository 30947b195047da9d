from pathlib import Path

import pytest
from markdown_it import MarkdownIt


def test_the_gms_recap_has_the_whole_campaign(sample):
    sample("check Koli Rake roll=26", "note Vell did it", "scene The tavern", "next")
    sample("export gm gm.md")
    text = Path("gm.md").read_text(encoding="utf-8")
    headings = [line for line in text.splitlines() if line.startswith("#")]
    assert {"## Roster", "## Lineages", "## Ledger", "## Notes"} < set(headings)
    assert headings[-2:] == ["### The bazaar at dusk", "### The tavern"]
    for fact in ("63-20", "42(5), 7(10)", "- Vell did it", "34% = 64 skill -10", "success by 8"):
        assert fact in text
    assert Path("gm.md").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "text",
    [
        "<b>x</b> *a* _b_ `c` ~~d~~ &amp; \\",
        "[[page]] ![i](http://x.example) www.x.example a@b.example | cell",
        "# head",
        "1. item",
        "- item",
        "---",
        "$x$ ==y== %%z%% #tag ^id :smile:",
    ],
)
def test_users_text_stays_text(game, text):
    game(f"say {text}", f'add "{text}" 50', f"note {text}", "export players p.md", "export gm g.md")
    for file in ("p.md", "g.md"):
        source = Path(file).read_text(encoding="utf-8")
        inline = [t for t in MarkdownIt("gfm-like").parse(source) if t.type == "inline"]
        assert text in [token.children[0].content for token in inline if token.children]
        assert {child.type for token in inline for child in token.children} == {"text"}
    assert not any(mark in Path("p.md").read_text() for mark in ("==", "%%", "[[", " #tag"))


def test_an_export_replaces_only_its_own_untouched_file(sample):
    Path("mine.md").write_text("my notes")
    assert "there already" in sample.refused("export gm mine.md")
    sample("export players shared.md", "say Hello", "export players shared.md")
    assert "there already" in sample.refused("export gm shared.md")
    Path("shared.md").write_text(Path("shared.md").read_text() + "An addition.")
    assert "there already" in sample.refused("export players shared.md")
    assert Path("mine.md").read_text() == "my notes"
    sample("export gm mine.md replace")
    assert "Roster" in Path("mine.md").read_text(encoding="utf-8")
    assert "save" in sample.refused(f"export gm {sample.path} replace")
    assert "No such file" in sample.refused("export gm no/such/folder.md")
