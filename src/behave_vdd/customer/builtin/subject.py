"""What a goal acts on: a named thing, perhaps inside another; the person's own account; or a thing with no name."""

from dataclasses import dataclass, replace
from functools import cached_property

from behave_vdd.customer.builtin.errand import Errand
from behave_vdd.customer.builtin.explorer import Trail
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import entry_title, headlines, is_about, is_repeated
from behave_vdd.customer.scent import address_words, label
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import mentions, says, says_only


@dataclass
class Subject:
    errand: Errand

    @cached_property
    def quarry(self) -> Quarry | None:
        intent = self.errand.intent
        return Quarry(intent.target, intent.thing, intent.quoted, self.errand.earlier_pages) if intent.target else None

    @cached_property
    def scope(self) -> Quarry | None:
        """What the thing is in, if the step names it, or if it is a basket."""
        intent = self.errand.intent
        if self.quarry and intent.place and (intent.place_kind or says(intent.place, "basket", "wish-list")):
            return Quarry(intent.place, intent.place_kind, exact=bool(intent.place_kind))
        return None

    @cached_property
    def holder(self) -> Quarry | None:
        """All that tells a nameless thing from the others: my hold on "Dune"."""
        intent = self.errand.intent
        is_named = self.quarry is None and intent.thing and f'"{intent.place}"' in self.errand.clause.sentence.text
        return Quarry(intent.place, intent.place_kind, exact=True) if is_named and intent.place else None

    @property
    def is_own(self) -> bool:
        return self.quarry is None and says_only(self.errand.intent.thing, "own")

    @property
    def is_oneself(self) -> bool:
        return any(fact.text == self.errand.intent.target for fact in self.errand.hands.facts)

    def standing(self, page: Page, trail: Trail) -> Trail:
        """Whether the page is the thing's own. Without a name, that is wherever signposts rather than rows led."""
        if self.quarry is None:
            return replace(trail, bystanders=frozenset())
        if self.quarry.is_subject_of(page):
            return replace(trail, within=True, bystanders=frozenset())
        return trail

    def speaks_of_it(self, page: Page) -> bool:
        """For a thing with no name: the page is about such a thing, and not just any page that can be edited."""
        thing, lines = self.errand.intent.thing, [*headlines(page), address_words(page.url)]
        if self.is_own:
            known = {fact.text for fact in self.errand.hands.facts if fact.kind in ("username", "email")}
            return any(says(line, "own-place") or line in known for line in lines) or any(
                control.value in known or says(control.heading, "own-place")
                for control in page.controls
                if control.editable
            )
        return not thing or is_about(page, thing) >= 0.5 or any(says(line, "settings") for line in lines)

    def is_in_scope(self, page: Page, trail: Trail) -> bool:
        """The step says where the thing is, and so does the page or the way here."""
        if self.scope is None or trail.scoped or self.scope.is_subject_of(page):
            return True
        if is_about(page, self.scope.name) >= 0.9:
            return True
        return self.scope.exact and not self.scope_is_strict and bool(self.scope.sightings(page))

    @property
    def scope_is_strict(self) -> bool:
        """Taking something out of a team or a basket is not the same as deleting it."""
        intent = self.errand.intent
        return intent.verb == "delete" and says(intent.place_kind or intent.place, "container", "basket")

    def is_in_another_part(self, page: Page, control: Control) -> bool:
        """One page may show several teams, each with its own "Remove" buttons."""
        parts = [region for region in page.regions if self.scope and self.scope.named_by(region.name) >= NAMED]
        own = [other for part in parts for other in page.controls_in(part)]
        return control not in own and any(label(other) == label(control) for other in own)

    def acts_on_it(self, page: Page, control: Control, here: Trail) -> bool:
        if self.quarry:
            return self.quarry.owns(page, control, here.covers(control))
        return here.within and not is_repeated(page, control) and not entry_title(page, control)

    def may_be_a_namesake(self, page: Page) -> bool:
        """A better match may follow, or nothing says that it is of this kind: a group may have a user's name."""
        thing = self.errand.intent.thing
        if self.quarry and self.quarry.may_be_further_on(page):
            return True
        if self.quarry is None or not thing or is_about(page, thing) >= 0.5:
            return False
        rows = [text.text for record in self.quarry.records(page) for text in page.texts_in(record)]
        return not any(mentions(words, thing) >= 0.8 for words in rows)
