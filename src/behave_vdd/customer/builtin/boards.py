"""Boards, whose cards are dragged from one column to another."""

from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.evidence.actions import Drag
from behave_vdd.evidence.page import Control, Page


def in_column(page: Page, name: str) -> list[Control]:
    """A column is no control, so a card is dropped on something that is in it."""
    column = Quarry(name, "column")
    return [
        control
        for region in page.regions
        if region.kind in ("section", "list", "card") and column.named_by(region.name) >= 0.9
        for control in page.controls_in(region)
        if control.visibility == "visible"
    ]


def card_of(page: Page, thing: Quarry) -> Control | None:
    cards = [item for score, item in thing.sightings(page) if score >= NAMED and isinstance(item, Control)]
    return next((card for card in cards if card.visibility == "visible" and card.expanded is None), None)


def drag_to(errand: Errand, thing: Quarry, column: str) -> None:
    card, there = card_of(errand.page, thing), in_column(errand.page, column)
    if card is None or card in there:
        return
    acted = errand.hands.do(Drag(ref=card.ref, onto=there[-1].ref), "commit")
    if not errand.wrote(acted) and card_of(errand.page, thing) not in in_column(errand.page, column):
        raise stuck(f'Nothing moves "{thing.name}" to "{column}", and it could not be dragged there.')
