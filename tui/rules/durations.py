"""How long a typed time is, given the calendar, the date and the dice."""

from fractions import Fraction

from tui import units
from tui.calendars import DAY, date_at
from tui.dice_notation import DiceSum
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice, DiceRolled
from tui.rules.rulings import rulings
from tui.units import Duration


def date_of(campaign: Campaign, clock: int) -> int:
    """The calendar's date at a clock time. Setting the date does not move the clock."""
    return date_at(campaign.now.dates, clock)


def rolled_out(campaign: Campaign, dice: Dice, time: Duration) -> tuple[int, list[DiceRolled]]:
    """The time's seconds from now, and any dice that were rolled for it."""
    ruled, total, rolls = rulings(campaign), Fraction(0), []
    for typed, unit in time.parts:
        if isinstance(typed, DiceSum):
            rolls.append(dice.throw(typed))
        amount = Fraction(max(1, rolls[-1].total)) if isinstance(typed, DiceSum) else typed
        size = units.seconds_in(unit, ruled.round, ruled.calendar)
        if unit == "month":  # Whole months are those to come, however long each is.
            today = date_of(campaign, campaign.now.clock)
            total += ruled.calendar.days_in_months(int(amount), today) * DAY
            amount %= 1
        total += amount * size
    return units.whole_seconds(total, time.typed), rolls
