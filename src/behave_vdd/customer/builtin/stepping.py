"""Setting a number that has no field, only a minus and a plus button either side of it."""

from behave_vdd.customer.builtin.committing import check_accepted, commit
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.quarry import Quarry
from behave_vdd.customer.builtin.screen import buttons
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with

MOST_STEPS = 12


def stepper_of(page: Page, thing: Quarry) -> tuple[Control, int, Control] | None:
    """The minus, the number and the plus in the thing's row."""
    less, more = (
        [b for b in buttons(page) if begins_with(b.name, cue) and thing.holds(page, b)] for cue in ("less", "more")
    )
    if len(more) != 1 or len(less) > 1:
        return None
    row = next(iter(thing.records(page)), None)
    shown = [part for text in (page.texts_in(row) if row else []) for part in text.parts or [text.text]]
    figures = [bare for part in shown if (bare := part.strip("+-−– ")).isdecimal()]
    # At 1 the minus is often disabled, and then only the plus is needed.
    return ((less or more)[0], int(figures[0]), more[0]) if len(figures) == 1 else None


def step_to(errand: Errand, thing: Quarry, wanted: int) -> None:
    """Each press is checked against the number shown, so a button that does nothing is not pressed again."""
    while (stepper := stepper_of(errand.page, thing)) and stepper[1] != wanted:
        less, was, more = stepper
        if abs(wanted - was) > MOST_STEPS or (wanted < was and less is more):
            raise stuck(
                f'The number of "{thing.name}" can only be changed one at a time, and {wanted} is out of reach.'
            )
        errand.sent.clear()
        before = errand.page
        check_accepted(errand, before, commit(errand, more if wanted > was else less))
        if (now := stepper_of(errand.page, thing)) and abs(wanted - now[1]) >= abs(wanted - was):
            return
