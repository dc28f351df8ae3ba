"""Searching and filtering a list. Neither writes, so a form is sent only by a button that says that it looks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.filling import enter
from behave_vdd.customer.builtin.forms import Form, finders, is_typed
from behave_vdd.customer.builtin.leads import around, towards
from behave_vdd.customer.builtin.placing import Entry, Placement, place
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import buttons, is_about, is_furniture, is_repeated
from behave_vdd.customer.scent import label, leads_away, only_looks, search_boxes
from behave_vdd.evidence.actions import Press
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, mentions, same_meaning, says

Way = Callable[[], object]


@dataclass
class Listing:
    """A goal that is done to a list, which the step may name by its kind."""

    errand: Errand

    @property
    def kind(self) -> str:
        return self.errand.intent.place or self.errand.intent.thing

    def is_its_list(self, page: Page, trail: Trail) -> bool:
        if trail.promise or not self.kind or is_about(page, self.kind) >= 0.8:
            return True
        return not says(self.kind, "thing") and not any(
            leads_away(link) and is_furniture(page, link) and same_meaning(link.name, self.kind)
            for link in buttons(page)
        )

    def towards_its_list(self, page: Page) -> Iterator[Lead]:
        yield from towards(page, [self.kind], 0.4 if is_about(page, self.kind) >= 0.8 else 0.85, Trail(promise=1))
        yield from around(page, [self.kind])

    def panels(self, page: Page, trail: Trail, cue: str, fields: list[str]) -> Iterator[Lead]:
        """Buttons that draw the choices only when pressed: "Filters", "Status", "Sort by"."""
        for control in buttons(page) if self.is_its_list(page, trail) else []:
            name = label(control)
            offers = begins_with(name, cue) or any(field and mentions(name, field) >= 0.9 for field in fields)
            closed = not control.submits and not control.expanded and not is_repeated(page, control)
            if offers and closed and only_looks(control) and not begins_with(name, "create", "change"):
                yield Lead(0.4 if leads_away(control) else 0.8, control, Trail(promise=1))


@dataclass
class Searching(Listing):
    @property
    def topic(self) -> str:
        wanted = " and ".join(value.text for value in self._filters)
        return f"filter by {wanted}" if wanted else "search"

    @cached_property
    def _query(self) -> str:
        """What goes in the search box, if the step has more than filters."""
        intent = self.errand.intent
        if intent.values:
            return "" if any(value.text == intent.target for value in intent.values) else intent.target
        return intent.target or intent.thing

    @cached_property
    def _filters(self) -> list[Value]:
        intent = self.errand.intent
        only_one = [Value(text=intent.target, kind="choice")] * says(intent.words, "narrowing")
        return intent.values or only_one

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        right_list, boxes = self.is_its_list(page, trail), search_boxes(page)
        query = self._query if self.errand.intent.values else ""
        if self._filters and (boxes or not query) and (way := narrowing(self.errand, page, self._filters, query)):
            return Chance(1 if right_list else 0.7, way)
        if not boxes or query or len(self._filters) > 1 or not (self._query or self.errand.intent.target):
            return None
        if self._filters and self._filters[0].field and self.kind and not is_about(page, self.kind):
            return None  # another list's search would find nothing, and the product would get the blame
        # A filter that is not on offer may be something to type, once any panel of filters has been opened.
        return Chance((0.75 if self._filters else 1) if right_list else 0.65, partial(self._search, boxes[0]))

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        if self._filters:
            yield from self.panels(page, trail, "filter", [value.field for value in self._filters])
        yield from towards(page, ["search"], 0.7, Trail(promise=1))
        yield from self.towards_its_list(page)

    def _search(self, box: Control) -> None:
        intent = self.errand.intent
        if error := self.errand.search(box, intent.target or intent.thing).error:
            raise stuck(f"The search box could not be used: {error}")
        found = Quarry(intent.target, intent.thing, intent.quoted).ways_in(self.errand.page)
        score, link = max(found, key=lambda pair: pair[0], default=(0, None))
        if intent.words == "look up" and link and score >= NAMED:  # one looks a thing up in order to read it
            self.errand.click(link)


def narrowing(errand: Errand, page: Page, filters: list[Value], query: str = "") -> Way | None:
    """How this page shows only what has these values: by a form's fields, or by a link or tab for each."""
    for form in finders(page):
        placement = place([_typable(value, form) for value in filters], form)
        if placement.entries and not placement.left:
            return partial(apply, errand, placement, query)
    if not query and all(_link_to(page, value) for value in filters):
        return partial(_follow_links, errand, filters)
    return None


def apply(errand: Errand, placement: Placement, query: str = "") -> None:
    """Set the fields of a form that only looks, and send it unless it sends itself."""
    entries = placement.entries + [Entry(box, query) for box in search_boxes(errand.page)[:1] if query]
    address, last = errand.page.url, entries[-1].field
    for entry in entries:
        address = errand.page.url
        enter(errand, entry, "search")
    if errand.page.url != address:
        return
    now = errand.current(last)
    goes = [b for b in buttons(errand.page) if now and b.form == now.form and not leads_away(b) and _shows(b, now)]
    if goes:
        errand.click(min(goes, key=lambda button: not button.submits), "search")
    elif now and is_typed(now):
        errand.hands.do(Press(key="Enter", ref=now.ref), "search")


def _shows(button: Control, field: Control) -> bool:
    if button.submits == "get":
        return not begins_with(label(button), "cancel", "delete", "recover")
    return begins_with(label(button), "looking") and button.expanded is None and button.order > field.order


def _typable(value: Value, form: Form) -> Value:
    """A choice is never typed, but a filter's may be, in a field that has its name."""
    is_named = value.field and any(mentions(field.name, value.field) >= 0.9 for field in form.typed_fields)
    return value.model_copy(update={"kind": "text"}) if value.kind == "choice" and is_named else value


def _link_to(page: Page, value: Value) -> Control | None:
    links = [b for b in buttons(page) if only_looks(b) and same_meaning(re.sub(r"\(?\d+\)?$", "", b.name), value.text)]
    return min(links, key=lambda link: bool(link.column), default=None)


def _follow_links(errand: Errand, filters: list[Value]) -> None:
    for value in filters:
        if (link := _link_to(errand.page, value)) is None or errand.click(link, "search").error:
            raise stuck(f'The filter "{value.text}" could not be used.')
