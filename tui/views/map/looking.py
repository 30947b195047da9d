"""How the GM is looking at the map: the selected place, the caster with the rings, and the view."""

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Place
from tui.rules.travel.under_way import still_going
from tui.rules.world import PARTY, every, is_magician, places
from tui.text import quoted
from tui.views.map.frame import Cell, Frame, fitted, surroundings
from tui.views.map.picture import Picture
from tui.views.map.sites import Points, map_of, maps, occupants, party_ways, site_of, viewer
from tui.views.map.words import starting_site
from tui.views.roll_rows import roll_rows


class Looking:
    """Until it is panned or zoomed, the view fits itself to the map, or to the party's way."""

    def __init__(self, campaign: Campaign, about: int | None) -> None:
        self.campaign = campaign
        self.caster = viewer(campaign, about)
        self.site = self._anchor = starting_site(campaign, about)
        self._follows_journey = about not in places(campaign)
        if self._follows_journey:
            self.site = party_ways(campaign, self.points).get(self.site or 0, self.site)
        self._size = (78, 13)
        self._own_frame: Frame | None = None
        self._picture: Picture | None = None

    @property
    def points(self) -> Points:
        return maps(self.campaign).get(map_of(self.campaign, self.site) or 0, {})

    @property
    def picture(self) -> Picture | None:
        """None if no place is on a map."""
        if not self._picture and self.site:
            self._picture = Picture(self.campaign, self.points, self._frame(), self.caster)
        return self._picture

    def selected_sites(self) -> list[int]:
        """The selected place, and then any that share its marker."""
        marker = self.picture.marker_of(self.site) if self.picture else None
        sites = (self.site, *(marker.sites if marker else ()))
        return [site for site in dict.fromkeys(sites) if site]

    def follow(self, campaign: Campaign) -> None:
        """Select a new place or, if the caster has moved, where they are going."""
        before, self.campaign, self._picture = self.campaign, campaign, None
        was_at = self.caster and self.caster.at
        self.caster = viewer(campaign, self.caster.id if self.caster else None)
        newest, theirs = every(campaign, Place)[-1], self.caster.id if self.caster else None
        made = newest.id if newest.id not in before.entries and not newest.wayside else None
        self.site = starting_site(campaign, made, self.site, theirs)
        if made:
            self._bring_into_view(self.site)
        elif self.caster and self.caster.at != was_at:
            here = self._anchor = starting_site(campaign, theirs)
            self._follows_journey, self.site = True, here
            self.site = party_ways(campaign, self.points).get(here or 0, here)
            self._bring_into_view(self._anchor)

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self._size:
            self._size, self._picture = (width, height), None

    def select(self, site: int | None) -> None:
        if site and map_of(self.campaign, site) != map_of(self.campaign, self.site):
            self._anchor, self._own_frame, self._picture = site, None, None
        self.site = site or self.site
        self._bring_into_view(self.site)

    def select_toward(self, east: int, north: int) -> None:
        """The nearest marker that way or, with none in view, the nearest place beyond the edge."""
        if not self.picture or not self.site:
            return
        points, here, way = self.points, self.points[self.site], complex(east, north)
        own = self.picture.marker_of(self.site)
        shown = [self._chief(marker.sites) for marker in self.picture.markers if marker is not own]
        for sites in (shown, points.keys() - set(own.sites if own else ())):
            # Divided by the way, a step's real part is ahead, and the rest is aside.
            steps = ((site, (points[site] - here) / way) for site in sites)
            ahead = [
                (step.real + 2 * abs(step.imag), site) for site, step in steps if step.real > 0.5
            ]
            if ahead:
                self.select(min(ahead)[1])
                return

    def select_at(self, cell: Cell) -> None:
        if self.picture and self.picture.markers:
            x, y = cell
            markers = self.picture.markers
            nearest = min(markers, key=lambda m: abs(m.cell[0] - x) + 3 * abs(m.cell[1] - y))
            self.select(self._chief(nearest.sites))

    def next_map(self) -> None:
        known, now = list(maps(self.campaign)), map_of(self.campaign, self.site)
        if now in known:
            self.select(next(iter(maps(self.campaign)[known[(known.index(now) + 1) % len(known)]])))

    def next_caster(self) -> None:
        """Give the rings to a caster at the selected place, each in turn."""
        present = occupants(self.campaign)
        things = (thing for site in self.selected_sites() for thing in present.get(site, ()))
        if casters := [t for t in things if isinstance(t, Caster) and is_magician(t)]:
            turn = casters.index(self.caster) + 1 if self.caster in casters else 0
            self.put_rings_on(casters[turn % len(casters)].id)

    def put_rings_on(self, caster: int | None) -> None:
        self.caster, self._picture = viewer(self.campaign, caster), None

    def pan(self, east: int, north: int) -> None:
        if self.picture:
            self._look_through(self.picture.frame.panned(east, north))

    def zoom(self, factor: float) -> None:
        """About the selected place, if that is in view."""
        if self.picture and self.site:
            frame, in_view = self.picture.frame, self.picture.marker_of(self.site)
            about = self.points[self.site] if in_view else frame.centre
            self._look_through(frame.zoomed(factor, about))

    def fit(self) -> None:
        """The whole map or, if that is in view already, the view that fits itself."""
        if self.picture:
            whole = fitted(self.points.values(), *self._size)
            self._anchor, self._follows_journey = self.site, True
            self._look_through(None if self.picture.frame == whole else whole)

    def fields(self) -> dict[str, str]:
        """What keys may fill into a line."""
        campaign, found = self.campaign, {}
        if self.site:
            found["place"] = quoted(campaign.name(self.site))
        rollers = (roll.observer for roll in roll_rows(campaign).rolls.values())
        if player := next(filter(None, rollers), None):
            found["player"] = quoted(player.name)
        pcs = [c for c in every(campaign, Caster) if c.pc and not c.away]
        sent_off = {
            t.id for journey in campaign.now.journeys for t in still_going(campaign, journey)
        }
        if len({(site_of(campaign, pc.id), pc.id in sent_off) for pc in pcs}) == 1:
            found["travellers"] = PARTY
        elif self.caster:
            found["travellers"] = quoted(self.caster.name)
        return found

    def _chief(self, sites: list[int]) -> int:
        return next((site for site in sites if not places(self.campaign)[site].wayside), sites[0])

    def _frame(self) -> Frame:
        if self._own_frame:
            return replace(self._own_frame, width=self._size[0], height=self._size[1])
        points = self.points
        ways = party_ways(self.campaign, points) if self._follows_journey else {}
        if way := next((way for way in ways.items() if self._anchor in way), None):
            start, end = (points[site] for site in way)
            others = (points[site] for site in occupants(self.campaign) if site in points)
            close = (point for point in others if 3 * abs(point - start) < abs(end - start))
            return fitted([start, end, *close], *self._size)
        about = self._anchor if self._anchor in points else self.site
        return fitted(surroundings(points, about or 0), *self._size)

    def _look_through(self, frame: Frame | None) -> None:
        self._own_frame, self._picture = frame, None

    def _bring_into_view(self, site: int | None) -> None:
        if site and site in self.points and self.picture and not self.picture.marker_of(site):
            self._look_through(replace(self.picture.frame, centre=self.points[site]))
