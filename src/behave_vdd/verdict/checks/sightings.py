"""Finds a thing and its values on one page. A value counts only in its own subject's row, card or section."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.evidence.page import Text
from behave_vdd.verdict.checks.matching import (
    contains,
    equals,
    found,
    holders,
)
from behave_vdd.verdict.checks.values import Scope, value_in
from behave_vdd.verdict.checks.views import View, is_command, record_of
from behave_vdd.verdict.finding import Citation

# A name under one of these is not the row's own.
_SOMEONE_ELSE = re.compile(r"manager|supervisor|parent|reports to|(?:last )?(?:created|modified|updated) by", re.I)


@dataclass
class Sighting:
    """The subject was seen. `lacking` holds the values that were not seen with it."""

    view: View
    texts: list[Text]
    lacking: list[Term] = field(default_factory=list)
    instead: list[Text] = field(default_factory=list)  # what stood where a lacking value belongs
    scope: list[Text] = field(default_factory=list)  # all the text that is about the subject
    own_page: bool = False  # all that the product says about the subject was in sight
    own_record: bool = False  # its own page or row, and not that of another thing which names it

    @property
    def citation(self) -> Citation:
        return self.view.cite(*self.texts, *self.instead[:2])


def sightings(
    check: Shown, view: View, today: date, *, texts: list[Text] | None = None, fields: bool = False
) -> list[Sighting]:
    """One for each row, card or section about the subject. `fields` lets a field answer for its own label."""
    texts = view.texts if texts is None else texts
    inputs = view.fields if fields else []
    scopes = [Scope(None, texts, inputs, own_page=True)]
    if check.subject:
        scopes = list(_scopes(check.subject, view, texts, inputs, today))
        scopes = _its_own(scopes, check.subject) if check.values else scopes
        if check.place or any(term.label or term.kind != "exact" for term in check.values):
            scopes = [scope for scope in scopes if not (scope.anchor and _SOMEONE_ELSE.fullmatch(scope.anchor.column))]
    seen = []
    for scope in scopes:
        scope.with_fields = fields
        sighting = Sighting(view, [scope.anchor] if scope.anchor else [], scope=scope.texts, own_page=scope.own_page)
        sighting.own_record = scope.is_its_own
        for term in check.values:
            holder, instead = value_in(term, scope, view, today)
            if bool(holder) == term.negated:
                sighting.lacking.append(term)
                sighting.instead += [holder] if holder else instead
            elif holder:
                sighting.texts.append(holder)
        if sighting.texts or sighting.instead:
            seen.append(sighting)
    return seen


def is_exactly(name: str, sighting: Sighting) -> bool:
    """The name stands alone, as "Red" does not in "Red team"."""
    anchor = sighting.texts[0]
    links = (control for control in sighting.view.page.controls if control.region == anchor.region)
    return equals(anchor.text, name) or any(control.role == "link" and equals(control.name, name) for control in links)


def is_under(name: str, anchor: Text, sighting: Sighting) -> bool:
    """The text is on that thing's page, in its column or section, or in one record with its name."""
    view = sighting.view
    # A later heading or a button such as "Move to Done" does not say where it is.
    stated = (text for text in sighting.scope if text.kind != "label" and not is_command(text))
    stated = (text for text in stated if text.kind != "heading" or text.order <= anchor.order)
    beside = (text.text for text in stated if not view.page.enclosing(text, "nav", "menu", "footer"))
    headings = [text for text in view.content if text.kind == "heading" and contains(text.text, name)]
    # Another heading of the same rank starts another column, so only the last one above the text counts.
    for heading in headings:
        above = (t for t in view.content if t.kind == "heading" and heading.order < t.order < anchor.order)
        if heading.order < anchor.order and heading.level <= 2 and all(t.level > heading.level for t in above):
            return True
    return any(contains(words, name) for words in (view.names_around(anchor), *beside))


def _scopes(subject: Term, view: View, texts: list[Text], inputs: list[Text], today: date) -> Iterator[Scope]:
    page, anchors = view.page, holders(subject, texts, today)
    counted = {id(text) for text in texts}
    fields_in: dict[int, list[Text]] = {}
    for held in inputs:
        for region in page.around(held):
            fields_in.setdefault(region.id, []).append(held)
    done: set[int] = set()
    titled = not view.query and found(subject, view.headline, today) and bool(texts)
    for anchor in anchors:
        if record := record_of(view, anchor):
            if record.id not in done:
                done.add(record.id)
                inside = [text for text in page.texts_in(record) if id(text) in counted]
                opened = record.kind == "card" and anchor.kind == "heading" and not _is_link(view, anchor)
                yield Scope(anchor, inside, fields_in.get(record.id, []), opened)
        elif anchor.kind == "heading" and not titled:
            section = _section(anchor, texts)
            end = next((text.order for text in texts if text.order > section[-1].order), math.inf)
            below = [held for held in inputs if anchor.order < held.order < end]
            yield Scope(anchor, section, below, not _is_link(view, anchor))
        elif not titled:
            defined = (text for text in texts if text.column == anchor.text and anchor.kind == "label")
            yield Scope(anchor, [anchor, *(text for text in defined if not page.enclosing(text, "row"))], [])
    edited = [held for held in inputs if equals(held.text, subject.text)]
    if (titled and anchors) or (edited and (anchors or titled)):
        yield Scope((anchors or edited)[0], texts, inputs, True)


def _its_own(scopes: list[Scope], subject: Term) -> list[Scope]:
    """Beside a row of that very name, "VPN down again" does not speak for "VPN down"."""
    rows = [(scope, scope.anchor) for scope in scopes if scope.anchor and len(scope.texts) > 1 and not scope.own_page]
    roles = {(anchor.column, anchor.kind) for _, anchor in rows if equals(anchor.text, subject.text)}
    longer = {
        id(s) for s, anchor in rows if (anchor.column, anchor.kind) in roles and not equals(anchor.text, subject.text)
    }
    return [scope for scope in scopes if id(scope) not in longer]


def _section(heading: Text, texts: list[Text]) -> list[Text]:
    later = (text for text in texts if text.order > heading.order)
    return [heading, *takewhile(lambda text: text.kind != "heading" or text.level > heading.level, later)]


def _is_link(view: View, text: Text) -> bool:
    return any(
        control.href and control.name == text.text and control.href != view.page.url for control in view.page.controls
    )
