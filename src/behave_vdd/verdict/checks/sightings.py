"""Finds a thing and its values on one page. A value counts only in its own subject's row, card or section."""

import re
from dataclasses import dataclass, field
from datetime import date

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.evidence.page import Text
from behave_vdd.verdict.checks.matching import (
    equals,
)
from behave_vdd.verdict.checks.scopes import Scope, its_own, scopes_of
from behave_vdd.verdict.checks.values import value_in
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.finding import Citation

# A name under one of these is not the row's own.
_SOMEONE_ELSE = re.compile(r"manager|supervisor|parent|reports to|[\w ]+ed by", re.I)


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
        scopes = list(scopes_of(check.subject, view, texts, inputs, today))
        scopes = its_own(scopes, check.subject) if check.values else scopes
        if check.place or check.listed or any(term.label or term.kind != "exact" for term in check.values):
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
