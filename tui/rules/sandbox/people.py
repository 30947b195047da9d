"""Rolling up casters, alone and in schools."""

from collections.abc import Sequence
from itertools import permutations

from msgspec import UNSET

from tui.copying import replace
from tui.rules.arts import art_named
from tui.rules.campaign import Campaign, derived
from tui.rules.casters import CasterEdit, edited_caster
from tui.rules.entries import given
from tui.rules.records import NO_ART, SORCERY, Caster, Group, KnownSpell, Place
from tui.rules.sandbox.draft import NO_OPTIONS, Draft, Options
from tui.rules.sandbox.tables import lines_of
from tui.rules.world import every
from tui.tables.rows import Row
from tui.text import fold

_MASTERS, _SENIORS, _JUNIORS = (82, 105), (56, 78), (30, 55)  # Their skills.
_RUNES_FROM = (55, 75, 90)  # At each of these skills, a sorcerer may have mastered one more.


@derived("entries")
def schools(campaign: Campaign) -> list[Group]:
    """The groups of NPCs whose first member taught their second, as a generated school is."""

    def is_school(group: Group) -> bool:
        pupil = campaign.entries[group.members[1]] if len(group.members) > 1 else None
        return isinstance(pupil, Caster) and not pupil.pc and pupil.master == group.members[0]

    return list(filter(is_school, every(campaign, Group)))


def usual_art(campaign: Campaign) -> str:
    return art_named(lines_of(campaign, "arts")[0])


def rolled_art(draft: Draft) -> str:
    return art_named(draft.row("arts").name)


def rolled_caster(
    draft: Draft, edit: CasterEdit, name: str = "", lore: Sequence[Row] = ()
) -> Caster:
    """Not yet stored. `edit` has the place and whatever else is settled; `lore`, spells known."""
    random = draft.random
    art = rolled_art(draft) if edit.art is UNSET else edit.art
    skill = given(edit.skill, 20 + sum(random.randint(1, 26) for _ in range(3)))
    runes = sum(skill >= least and draft.one_in(2) for least in _RUNES_FROM) * (art == SORCERY)
    caster = draft.blank(Caster, draft.names.take(name) if name else draft.names.person())
    if art == NO_ART:
        return edited_caster(draft.campaign, draft.dice, caster, replace(edit, art=art))
    edit = replace(edit, art=art, skill=skill, runes=runes)
    caster = edited_caster(draft.campaign, draft.dice, caster, edit)
    more = min(2 + skill // 35, 5) - len(lore)
    return knowing(draft, caster, [*lore, *_spells(draft, art, more)])


def knowing(draft: Draft, caster: Caster, spells: Sequence[Row]) -> Caster:
    """A spell's name remembers its element, but one that the GM has given stays."""
    now = draft.campaign.now
    elements = {fold(spell.name): spell.element for spell in spells if spell.element}
    if not elements.keys() <= now.elements.keys():
        draft.campaign = draft.campaign.put(replace(now, elements=elements | now.elements))
    known = {fold(spell.name): KnownSpell(spell.name, spell.lasts) for spell in spells}
    known |= {fold(spell.name): spell for spell in caster.spells}
    return replace(caster, spells=tuple(known.values()))


def _spells(draft: Draft, art: str, amount: int) -> list[Row]:
    return [draft.row("spells" if art == SORCERY else "other-spells") for _ in range(amount)]


def caster(draft: Draft, edit: CasterEdit, options: Options = NO_OPTIONS) -> Caster:
    made = rolled_caster(draft, _steered(edit, options), options.name)
    draft.keep([made])
    made = draft.edited(made, options)
    if not made.pc:
        draft.remark(made, "looks", "wants")
    return made


def _steered(edit: CasterEdit, options: Options) -> CasterEdit:
    """With the options on which runes, spells and the signature depend."""
    skill = options.get("skill", int)
    return replace(
        edit,
        at=options.get("at", Place) or edit.at,
        art=options.get("art", str) or edit.art,
        skill=edit.skill if skill is None else skill,
    )


def school(
    draft: Draft, seat: Place, art: str, lodgings: Sequence[Place], options: Options = NO_OPTIONS
) -> Group:
    """A master and two generations of pupils, of whom some live at the `lodgings`.

    The options are the master's, but for the school's name and notes. Pupils share a few.
    """
    random, row = draft.random, draft.names.row("schools")
    group = draft.blank(Group, draft.names.take(options.name or row.name))
    edit = _steered(CasterEdit(at=seat, art=art, skill=random.randint(*_MASTERS)), options)
    seat, lore = given(edit.at, seat), _spells(draft, given(edit.art, art), 1)
    master = rolled_caster(
        draft, replace(edit, lineage=(draft.unused_signature(seat.id),)), "", lore
    )
    draft.keep([master])
    master = draft.edited(master, options.without("notes"))
    draft.remark(master, "looks", "wants")
    shared = CasterEdit(art=master.art, away=master.away, back=master.back)

    def pupil(teacher: Caster, skills: tuple[int, int], home: Place) -> Caster:
        skill = random.randint(*skills) * min(master.skill, _MASTERS[0]) // _MASTERS[0]
        number = draft.unused_signature(home.id)
        edit = replace(shared, at=home, skill=skill, master=teacher, lineage=(number,))
        made = rolled_caster(draft, edit, "", lore)
        draft.remark(made, "looks", "wants" if draft.one_in(3) else "bonds", master=teacher.name)
        return made

    def lodging() -> Place:
        return random.choice(lodgings or [seat])

    seniors = [pupil(master, _SENIORS, home) for home in (seat, lodging())]
    homes = [lodging(), lodging(), seat][: random.randint(2, 3)]
    juniors = [pupil(random.choice(seniors), _JUNIORS, home) for home in homes]
    members = [master, *seniors, *juniors]
    group = replace(group, members=tuple(member.id for member in members))
    draft.keep([*seniors, *juniors, group])
    acquaint(draft, group.members)
    draft.remark(group, row)
    return draft.edited(group, options.only("notes"))


def feud(draft: Draft, school: Group, rival: Group) -> None:
    """The two masters know each other."""
    draft.remark(school, "feuds", rival=rival.name)
    acquaint(draft, [school.members[0], rival.members[0]])


def acquaint(draft: Draft, casters: Sequence[int]) -> None:
    pairs = (draft.campaign.pair(*ends) for ends in permutations(casters, 2))
    draft.campaign = draft.campaign.put(*(replace(pair, known=True) for pair in pairs))
