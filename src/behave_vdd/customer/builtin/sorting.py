"""Putting a list in order: by an option, a link or a column's header, and in the direction asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from behave_vdd.customer.builtin.errand import stuck
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.forms import Form, finders
from behave_vdd.customer.builtin.narrowing import Listing, Way, apply
from behave_vdd.customer.builtin.placing import Entry, Placement
from behave_vdd.customer.builtin.screen import buttons, in_reach, is_furniture, is_repeated
from behave_vdd.customer.scent import address_words, label, only_looks
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.amounts import amounts
from behave_vdd.language.dates import dates
from behave_vdd.language.lexicon import besides, closeness, mentions, says, says_only
from behave_vdd.language.words import normal, tokens

DIRECTIONS = ("ascending", "descending")
USUAL_KEYS = ("by-date", "by-price", "by-name", "by-rating")
CLOSE_ENOUGH = 0.65
MOST_CLICKS = 3  # a header goes round ascending, descending and unsorted
_ALPHABET = {"ascending": re.compile(r"\ba\W*(to)?\W*z\b|[↑▲]"), "descending": re.compile(r"\bz\W*(to)?\W*a\b|[↓▼]")}


@dataclass
class Sorting(Listing):
    @cached_property
    def key(self) -> str:
        return next((value.text for value in self.errand.intent.values if value.field != "direction"), "")

    @cached_property
    def direction(self) -> str:
        said = (value.text for value in self.errand.intent.values if value.field == "direction")
        return next(said, "") or direction_of(self.key)

    @property
    def topic(self) -> str:
        return f"sort by {self.key} {self.direction}".strip()

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        ways = sorted([*self._by_field(page), *self._by_click(page)], key=lambda way: -way[0])
        if not ways or ways[0][0] < CLOSE_ENOUGH:
            return None
        score, name, way = ways[0]
        if any(other == score and _bare(rival) != _bare(name) for other, rival, _ in ways):
            return None  # "date" does not choose between "Start date" and "End date"
        return Chance(1 if self.is_its_list(page, trail) else 0.6, way)

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        yield from self.panels(page, trail, "sorting", [])
        for field in in_reach(page):  # a list made of scripts draws its options when it is opened
            if field.role == "combobox" and not field.options and says(f"{field.name} {field.value}", "sorting"):
                yield Lead(0.8, field, Trail(promise=1))
        yield from self.towards_its_list(page)

    def _fit(self, name: str) -> float:
        """How well a label answers to the key. One that says the other direction does not at all."""
        if normal(name) == normal(self.key) and direction_of(name) in ("", self.direction):
            return 1
        own = direction_of(name)
        if own and self.direction and own != self.direction:
            return 0
        alike = any(says_only(_bare(self.key) or self.key, usual) and says(name, usual) for usual in USUAL_KEYS)
        if not (_bare(self.key) or _bare(name)):  # "Newest first" and "Most recent"
            alike = any(says(self.key, usual) and says(name, usual) for usual in USUAL_KEYS)
        fit = 0.9 * closeness(_bare(self.key), _bare(name)) if _bare(self.key) and _bare(name) else 0
        return max(fit, CLOSE_ENOUGH * alike) + 0.05 * (own == (self.direction or "ascending"))

    def _by_field(self, page: Page) -> Iterator[tuple[float, str, Way]]:
        for form in finders(page):
            for field in form.fields:
                names = [field.name] if field.role in ("radio", "menuitemradio") else field.options
                context = [field.name, field.hints, form.group_of(field), *names[:1]]
                if any(says(words, "sorting") for words in context) or any(map(direction_of, names)):
                    for name in names:
                        yield self._fit(name), name, partial(self._choose, form, Entry(field, name))

    def _by_click(self, page: Page) -> Iterator[tuple[float, str, Way]]:
        options = [control for control in in_reach(page) if control.role == "option"]
        for control in [*filter(only_looks, buttons(page)), *options]:
            if control.expanded is None and _orders(page, control):
                name = _bare(control.name) if _is_header(page, control) else control.name  # its arrow is no offer
                yield self._fit(name) - 0.01, name, partial(self._click, control)

    def _choose(self, form: Form, key: Entry) -> None:
        """A second list may hold the direction."""
        ways = [
            Entry(field, option)
            for field in form.fields
            for option in field.options
            if self.direction and field is not key.field and direction_of(option) == self.direction
            if not _bare(option)
        ]
        apply(self.errand, Placement(form, [key, *ways[:1]]))
        if not ways and not direction_of(key.text):
            self._turn_round(key.text, None)

    def _click(self, control: Control) -> None:
        if direction_of(control.name) and not _is_header(self.errand.page, control):
            self._use(control)
            return
        if not control.sorted or control.sorted != (self.direction or control.sorted):
            was = _trend(self.errand.page, control.name)
            self._use(control)
            if not self.direction and was == "ascending":  # it was in order, and the click may have reversed it
                self.direction = was
            self._turn_round(control.name, control)

    def _turn_round(self, key: str, header: Control | None) -> None:
        """Until the page shows the direction asked for, or shows none."""
        for _ in range(MOST_CLICKS):
            page = self.errand.page
            header = header and next((c for c in buttons(page) if _is_same(page, c, header)), None)
            shown = (header.sorted if header else "") or _trend(page, key)
            if not self.direction or shown == self.direction:
                return
            reverser = header or next((b for b in buttons(page) if _reverses(b)), None)
            if reverser is None and not shown:
                return
            if reverser is None or not shown:
                break
            self._use(reverser)
        raise stuck(f'The list is sorted by "{key}", but no way was found to tell or make it {self.direction}.')

    def _use(self, control: Control) -> None:
        if error := self.errand.click(control, "search").error:
            raise stuck(f'"{label(control)}" could not be used: {error}')


def direction_of(name: str) -> str:
    """The first word that tells decides: "high to low" is descending."""
    told = (way for word in tokens(name) for way in DIRECTIONS if says_only(word, way))
    spelt = (way for way, pattern in _ALPHABET.items() if pattern.search(normal(name)))
    return next(told, "") or next(spelt, "")


def _bare(name: str) -> str:
    """What is sorted by, without the direction."""
    for pattern in _ALPHABET.values():
        name = pattern.sub(" ", normal(name))
    return besides(name, "sorting", "sort-filler", *DIRECTIONS)


def _is_header(page: Page, control: Control) -> bool:
    columns = {text.column for text in page.texts if text.column}
    if is_furniture(page, control) or control.opener or control.role in ("option", "menuitem"):
        return False
    is_a_caption = page.enclosing(control, "row") is not None or not direction_of(control.name.strip("↑↓▲▼"))
    return is_a_caption and _bare(control.name) in map(_bare, columns)


def _orders(page: Page, control: Control) -> bool:
    """It is a column's header, or something about it speaks of order."""
    if control.column or is_repeated(page, control):
        return False
    if _is_header(page, control):
        return True
    opener = page.control(control.opener)
    around = [f"{region.name} {region.hints}" for region in list(page.around(control))[:2]]
    said = [control.name, control.hints, address_words(control.href), opener.name if opener else "", *around]
    in_a_menu = control.role in ("option", "menuitem")
    return in_a_menu or any(says(words, "sorting") for words in said) or bool(direction_of(control.name))


def _is_same(page: Page, control: Control, header: Control) -> bool:
    """A header's address and arrow change with each click."""
    return control.role == header.role and _bare(control.name) == _bare(header.name) and _orders(page, control)


def _reverses(button: Control) -> bool:
    return only_looks(button) and says(f"{button.name} {button.hints}", "reversing")


def _trend(page: Page, key: str) -> str:
    """Which way most of a column runs. Most, since whether all of it does is the judge's question."""
    columns = dict.fromkeys(text.column for text in page.texts if text.column)
    column = max(columns, key=lambda name: closeness(_bare(key), _bare(name)), default="")
    if not column or mentions(column, _bare(key)) < 0.8:
        return ""
    cells = {text.region: text.text for text in reversed(page.texts) if text.column == column}
    ranks = [_rank(text) for text in reversed(cells.values())]
    steps = [one < other for one, other in pairwise(ranks) if one != other and one[0] == other[0]]
    rising = 2 * sum(steps) - len(steps)
    return "" if not rising else "ascending" if rising > 0 else "descending"


def _rank(cell: str) -> tuple[Any, ...]:
    if written := next(dates(cell), None):
        day = written.readings[0]
        return "date", day.year or 0, day.month, day.day
    figure = next(amounts(cell), None)
    return ("amount", figure.value) if figure and figure.start == 0 else ("text", normal(cell))
