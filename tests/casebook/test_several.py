"""Several names in one line."""


def test_identify_takes_several_subjects_and_groups_each_once(party, subjects):
    party("add Ash 50 sig=10-1", "add Bo 50 sig=20-2", "add Cy 50 sig=30-3", "group pair Bo Cy")
    assert len(party("identify Koli Ash Bo pair")["each"]) == 3
    assert list(subjects()) == ["Ash", "Bo", "Cy"]
    party("undo")
    assert "Nobody" in party.refused("identify Koli Ash Nobody")
    assert subjects() == {}


def test_know_and_forget_take_several_targets_and_then_a_flag(party):
    def known():
        pairs = (pair for pair in party.campaign.pairs.values() if pair.known)
        return {" ".join(map(party.campaign.name, (p.observer, p.target))) for p in pairs}

    party("add Ash 50", "add Bo 50", "know party Ash Bo both")
    assert known() == {"Koli Ash", "Koli Bo", "Ash Koli", "Bo Koli"}
    party("forget Koli Ash Bo")
    assert known() == {"Ash Koli", "Bo Koli"}
