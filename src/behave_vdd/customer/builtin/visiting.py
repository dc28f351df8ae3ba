"""Goals that only look: open a page, find something out, download."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.committing import press
from behave_vdd.customer.builtin.errand import Errand, refused
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.leads import around, closed_menus, in_pursuit, towards
from behave_vdd.customer.builtin.narrowing import narrowing
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import (
    buttons,
    denies_access,
    headlines,
    is_about,
    is_furniture,
    is_repeated,
    shows_results,
)
from behave_vdd.customer.scent import address_tail, address_words, label, leads_away, only_looks, scent
from behave_vdd.evidence.events import Downloaded
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, closeness, mentions, says, says_only


@dataclass
class Opening:
    """Reach the page of a named thing, or a described part of the site."""

    errand: Errand

    @cached_property
    def wanted(self) -> str:
        intent = self.errand.intent
        if intent.quoted:
            return intent.target
        described = (besides(words, "area") for words in (intent.target, intent.thing, intent.place))
        return next(filter(None, described), intent.target or intent.thing or intent.place)

    @cached_property
    def quarry(self) -> Quarry:
        intent = self.errand.intent
        return Quarry(self.wanted, intent.thing if intent.target else "", intent.quoted)

    @property
    def topic(self) -> str:
        return self.wanted

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        if denies_access(page) and (trail.within or trail.promise >= 0.7):
            return Chance(0.5, self._report_refusal)
        if page.status and page.status >= 400:
            return None
        score = self._arrival(page, trail)
        intent = self.errand.intent
        if score < 0.6 and intent.target and says(intent.thing, "grouping"):  # a category may be only a filter
            way = narrowing(self.errand, page, [Value(text=intent.target, field=intent.thing, kind="choice")])
            if way:
                return Chance(0.75, way)
        return Chance(score, lambda: None) if score else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        intent = self.errand.intent
        is_a_thing = bool(intent.target) and (intent.quoted or bool(intent.thing) or intent.verb == "find-out")
        is_a_thing &= not says_only(intent.target, "area")
        for control in buttons(page):
            opens_a_form = (
                leads_away(control)
                and mentions(label(control), self.wanted) == 1
                and not says(label(control), "delete", "sign-out")
            )
            if (only_looks(control) or opens_a_form) and (strength := scent(self._wordings, control)) > 0.3:
                edits = begins_with(label(control), "create", "change") or (
                    is_a_thing and says(address_tail(control.href, 1), "adding", "change")
                )
                aside = edits and not says(self.wanted, "create", "change")
                if leads_away(control) or control.role == "tab" or mentions(self.wanted, label(control)) >= 0.6:
                    yield Lead(strength * (0.5 if aside else 0.98), control, Trail(promise=strength * (not aside)))
        for lead in in_pursuit(page, self.quarry):
            yield lead if is_a_thing else Lead(lead.score * 0.55, lead.control, lead.trail, lead.query)
        yield from towards(page, [intent.place], 0.8)
        yield from around(page, [self.wanted, intent.thing])

    @property
    def _wordings(self) -> list[str]:
        intent = self.errand.intent
        return [self.wanted] if intent.quoted else [self.wanted, f"{intent.thing} {intent.target}".strip()]

    def _arrival(self, page: Page, trail: Trail) -> float:
        if trail.within or trail.promise >= 0.75:
            return 1
        titled = max((closeness(self.wanted, line) for line in headlines(page)), default=0)
        better_link = any(
            scent([self.wanted], link) > max(titled, 0.85)
            and leads_away(link)
            and link.href != page.url
            and not link.selected
            for link in buttons(page)
        )
        if self.quarry.is_subject_of(page) or (
            not self.errand.intent.quoted and titled >= 0.7 and not shows_results(page)
        ):
            return 0.75 if better_link and titled < 0.9 else 1
        if self.errand.intent.quoted:
            named = (item for score, item in self.quarry.sightings(page) if score >= NAMED)
            return 0.4 * (bool(self.quarry.records(page)) and not all(is_furniture(page, item) for item in named))
        if (
            address_words(page.url)
            and mentions(address_words(page.url), self.wanted) >= 0.9
            and not shows_results(page)
        ):
            return 0.85 if not better_link and mentions(address_tail(page.url, 1), self.wanted) >= 0.9 else 0.7
        told = [text for text in page.texts if text.kind != "link" and not is_furniture(page, text)]
        if not shows_results(page) and any(mentions(text.text, self.wanted) >= 0.9 for text in told):
            return 0.65 if self.errand.intent.verb == "find-out" else 0.4
        return 0.45 * (trail.promise >= 0.5 and is_about(page, self.wanted) >= 0.5)

    def _report_refusal(self) -> None:
        raise refused(next(iter(headlines(self.errand.page)), "Access was denied."))


@dataclass
class Downloading:
    errand: Errand

    @cached_property
    def quarry(self) -> Quarry | None:
        intent = self.errand.intent
        return Quarry(intent.target, intent.thing, intent.quoted) if intent.target else None

    @property
    def topic(self) -> str:
        return f"{self.errand.intent.words or 'download'} {self.errand.intent.thing}"

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        rated = [(self._downloads(page, control, trail), control) for control in buttons(page)]
        score, control = max(rated, key=lambda pair: pair[0], default=(0, None))
        return Chance(score, lambda: self._take(control)) if control and score else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        thing = self.errand.intent.thing
        if self.quarry and not trail.within:
            yield from in_pursuit(page, self.quarry)
        yield from towards(page, ["download"], 0.85, trail)
        yield from towards(page, [thing, self.errand.intent.place], 0.75)
        yield from (Lead(0.5, menu, trail) for menu in closed_menus(page) if not is_furniture(page, menu))
        yield from around(page, [thing, "download"])

    def _downloads(self, page: Page, control: Control, trail: Trail) -> float:
        intent = self.errand.intent
        said = f"{label(control)} {' '.join(address_words(control.href).split()[-2:])}"
        is_the_file = (
            self.quarry is not None and "." in self.quarry.name and self.quarry.named_by(control.name) >= NAMED
        )
        if (
            not (says(said, "download") or is_the_file)
            or says(said, "upload", "delete")
            or control.expanded is not None
        ):
            return 0
        if self.quarry and not self.quarry.owns(page, control, trail.within or self.quarry.is_subject_of(page)):
            return 0
        if self.quarry is None and is_repeated(page, control):
            return 0
        formats = [value.text for value in intent.values]
        in_format = not formats or any(mentions(said, text) == 1 for text in formats)
        if not in_format and says(said, "format"):
            return 0
        nearby = max(
            mentions(f"{said} {control.heading} {page.record_text(control)}", intent.thing),
            is_about(page, intent.thing),
        )
        return (
            0.5
            + 0.25 * (nearby >= 0.5 or not intent.thing or self.quarry is not None)
            + 0.1 * in_format
            + 0.05 * nearby
        )

    def _take(self, control: Control) -> None:
        pack = self.errand.hands.recorder.pack
        had = len(pack.all(Downloaded))
        if control.submits == "post":
            press(self.errand, control, self.errand.intent.values)
            return
        self.errand.click(control)
        if len(pack.all(Downloaded)) == had and (further := self.chance(self.errand.page, Trail(within=True))):
            key = ("download", self.errand.page.url, label(control))
            if key not in self.errand.sent:
                self.errand.sent.add(key)
                further.take()
