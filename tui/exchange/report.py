"""What an import did."""

from msgspec import Struct

from tui.rules.campaign import Campaign
from tui.rules.records import DEFAULT_SKILL, Caster
from tui.rules.world import is_magician
from tui.text import count, listed
from tui.views.entries import where


class Report(Struct):
    added: list[int] = []
    updated: list[int] = []
    places: list[str] = []
    passed: list[str] = []
    noted: list[str] = []
    unskilled: list[str] = []

    def lines(self, campaign: Campaign) -> list[str]:
        lines = [
            f"Added {len(self.added)}, updated {len(self.updated)}, passed over {len(self.passed)}."
        ]
        if self.places:
            lines.append(f"Made {count(len(self.places), 'place')}: {listed(self.places)}.")
        if self.noted:
            lines.append(f"Kept as notes: {listed(self.noted)}.")
        if self.unskilled:
            lines.append(
                f"No skill is given for {listed(self.unskilled)}: {DEFAULT_SKILL} is used."
            )
        lines += [f"Passed over {reason}." for reason in self.passed]
        for verb, ids in (("Added", self.added), ("Updated", self.updated)):
            for caster in (campaign.get(entry_id, Caster) for entry_id in ids):
                art = f"{caster.art} {caster.skill}%" if is_magician(caster) else "bystander"
                side = "PC" if caster.pc else "NPC"
                lines.append(f"{verb} {caster.name}: {side}, {art}, {where(campaign, caster)}.")
        return lines
