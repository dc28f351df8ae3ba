"""The part of a page that is about one thing: its row, its card, its section, or its own page."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.dates import dates
from behave_vdd.language.words import listed, tokens
from behave_vdd.verdict.checks.matching import Sought, equals, found, holders
from behave_vdd.verdict.checks.story import ANY_DAY
from behave_vdd.verdict.checks.views import View, record_of

_RELATED = re.compile(r"(?:related|linked|other|similar|child|sub-?(?:tasks?|issues?|items?))\b", re.IGNORECASE)
_NAMING = listed("name, title, subject, description, summary")


@dataclass
class Scope:
    anchor: Text | None
    texts: list[Text]
    fields: list[Text]
    own_page: bool = False
    with_fields: bool = False

    @property
    def is_its_own(self) -> bool:
        return self.own_page or self.anchor is None or names_record(self.anchor, self.texts)


def names_record(text: Text, record: list[Text]) -> bool:
    """It gives the record its name, rather than being one of another thing's values."""
    if text.kind == "heading" or _NAMING & set(tokens(text.column)) or text not in record:
        return True
    return next(other for other in record if other == text or is_wordy(other)) == text


def scopes_of(subject: Term, view: View, texts: list[Text], inputs: list[Text], today: date) -> Iterator[Scope]:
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


def its_own(scopes: list[Scope], subject: Term) -> list[Scope]:
    """Beside a row of that very name, "VPN down again" does not speak for "VPN down"."""
    rows = [(scope, scope.anchor) for scope in scopes if scope.anchor and len(scope.texts) > 1 and not scope.own_page]
    roles = {(anchor.column, anchor.kind) for _, anchor in rows if equals(anchor.text, subject.text)}
    longer = {
        id(s) for s, anchor in rows if (anchor.column, anchor.kind) in roles and not equals(anchor.text, subject.text)
    }
    return [scope for scope in scopes if id(scope) not in longer]


def speaks_of_subject(text: Text, scope: Scope, view: View, *, cards: bool) -> bool:
    """On a thing's own page, the menus are not about it. Nor, unless `cards`, are cards that name other things."""
    if not (scope.own_page and scope.anchor):
        return True
    page = view.page
    own = {region.id for region in page.around(scope.anchor)}
    for region in page.around(text):
        if region.id in own:
            return True
        outermost = region.parent is None
        if region.kind in ("nav", "menu") or (region.kind in ("header", "footer") and outermost):
            return False
        named = any(t.kind in ("link", "heading") for t in page.texts_in(region)[:3])
        if region.kind in ("card", "item") and named and text.kind != "link" and not cards:
            return False
    return True


def _section(heading: Text, texts: list[Text]) -> list[Text]:
    later = (text for text in texts if text.order > heading.order)
    return [heading, *takewhile(lambda text: text.kind != "heading" or text.level > heading.level, later)]


def _is_link(view: View, text: Text) -> bool:
    return any(
        control.href and control.name == text.text and control.href != view.page.url for control in view.page.controls
    )


def is_a_listed_row(record: Region, view: View) -> bool:
    """Rather than a line of a sheet, which has its captions beside its values: "Total | 5.00"."""
    texts = view.page.texts_in(record)
    columns = {text.column for text in texts} - {""}
    return record.kind == "row" and len(columns) > 1 and not any(text.text in columns for text in texts)


def without_other_things(texts: list[Text], term: Term, scope: Scope, view: View) -> list[Text]:
    """For what every record has, such as a status: on a task's page, that of a subtask is not the task's."""
    if not scope.own_page:
        return texts
    page = view.page
    own = {region.id for region in page.around(scope.anchor)} if scope.anchor else set()
    placed = [(text, page.enclosing(text, *RECORD_KINDS)) for text in texts]
    records = {record.id: record for _, record in placed if record and record.id not in own}
    rows = [record for record in records.values() if is_a_listed_row(record, view)]
    others = {
        key
        for key, record in records.items()
        if any(_RELATED.match(r.name) for r in page.around(page.texts_in(record)[0]))
    }
    if scope.anchor:
        others |= {row.id for row in rows}
    elif len(rows) > 1:
        others |= {row.id for row in rows} - {row.id for row in goals_own(rows, term, view)}
    return [text for text, record in placed if not (record and record.id in others)]


def goals_own(records: list[Region], term: Term, view: View) -> list[Region]:
    """Those that show the most of what the goal named."""
    names = [Term(text=name) for name in term.beside] if isinstance(term, Sought) else []
    said = (" ".join(text.text for text in view.page.texts_in(record)) for record in records)
    shares = [sum(found(name, words, ANY_DAY) for name in names) for words in said]
    most = max([*shares, 1])
    return [record for record, share in zip(records, shares, strict=True) if share == most]


def is_wordy(text: Text) -> bool:
    """Not a button, a date, an amount, an id or a badge's initials."""
    words = text.kind != "button" and re.search(r"[^\W\d]{3}|^[A-Z][a-z]$", text.text)
    return bool(words) and not (any(dates(text.text)) or re.fullmatch(r"\S*\d\S*", text.text))
