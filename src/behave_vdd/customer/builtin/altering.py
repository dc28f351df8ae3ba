"""Doing something to what exists: change it, delete it, or any other verb that a control may carry."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.boards import card_of, drag_to, in_column
from behave_vdd.customer.builtin.committing import by_prompt, press, submit
from behave_vdd.customer.builtin.credentials import sign_in_form
from behave_vdd.customer.builtin.deeds import Deed
from behave_vdd.customer.builtin.errand import require_none, stuck
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.filling import already_holds
from behave_vdd.customer.builtin.forms import BOXES, Form, forms, only_backs_out
from behave_vdd.customer.builtin.leads import around, closed_menus, further_in, in_pursuit, speaks_of_another, towards
from behave_vdd.customer.builtin.placing import Placement, place
from behave_vdd.customer.builtin.screen import (
    buttons,
    headlines,
    in_reach,
    is_about,
    is_furniture,
    is_repeated,
    records_around,
)
from behave_vdd.customer.builtin.selecting import Selection
from behave_vdd.customer.builtin.stepping import step_to, stepper_of
from behave_vdd.customer.builtin.subject import Subject
from behave_vdd.customer.builtin.switching import Switch
from behave_vdd.customer.scent import address_words, label, leads_away, only_looks, scent
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, mentions, route, says, says_only

DOUBTFUL = 0.6


@dataclass
class Alteration(Subject):
    @cached_property
    def deed(self) -> Deed:
        return Deed(self.errand.intent)

    @cached_property
    def switch(self) -> Switch | None:
        return Switch.asked_for(self.errand)

    @cached_property
    def values(self) -> list[Value]:
        """A new name goes where the old one is."""
        intent = self.errand.intent

        def renames(value: Value) -> bool:
            rewords = says(intent.thing, "remark") and value.kind == "text" and not value.field
            return (value.kind == "name" or rewords) and not value.old

        return [value.model_copy(update={"old": intent.target}) if renames(value) else value for value in intent.values]

    @property
    def verb(self) -> str:
        return self.deed.verb

    @property
    def topic(self) -> str:
        intent = self.errand.intent
        fields = " and ".join(value.field or value.kind for value in intent.values)
        return " ".join(filter(None, [self.verb, "" if self.is_own else intent.thing, intent.target or fields]))

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        if trail.promise and (answering := by_prompt(self.errand)):
            return Chance(trail.promise, answering)
        here = self.standing(page, trail)
        found = [*self._by_control(page, here), *self._by_form(page, here), *self._by_widget(page)]
        if self.switch and self.is_in_scope(page, trail) and (flips := list(self.switch.chances(page))):
            return max(flips, key=lambda chance: chance.score)
        best = max(found, key=lambda chance: chance.score, default=None)
        if best and not self.is_in_scope(page, trail):
            return None if self.scope_is_strict else Chance(min(best.score, 0.3), best.take)
        if best and self.quarry is None and self.values and not self.speaks_of_it(page):
            named = all(value.field and value.kind != "name" for value in self.values)
            return Chance(min(best.score, 0.45), best.take) if named else None
        if best and not trail.within and self.may_be_a_namesake(page):
            return Chance(min(best.score, DOUBTFUL), best.take)
        return best

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        """Never the control that would do the deed: that is a chance, and is used once."""
        for lead in self._leads_in_scope(page, trail):
            only_opens = lead.trail.promise or lead.query or lead.control.expanded is False
            names_it = self.quarry is not None and self.quarry.named_by(lead.control.name) == 1
            if only_opens or names_it or not self.deed.carried_by(label(lead.control), lead.control):
                yield lead

    def _leads_in_scope(self, page: Page, trail: Trail) -> Iterator[Lead]:
        if self.is_in_scope(page, trail):
            for lead in self._leads_to_it(page, trail):
                stays = lead.trail.within or not is_furniture(page, lead.control)
                yield replace(lead, trail=replace(lead.trail, scoped=stays))
        elif self.scope:
            yield from (replace(lead, score=0.6 * lead.score) for lead in self._leads_to_it(page, trail))
            for lead in in_pursuit(page, self.scope):
                if self.scope.exact or not lead.query:
                    yield replace(lead, trail=Trail(scoped=lead.trail.within))
            yield from towards(page, [self.scope.name], 0.85, Trail(scoped=True))

    def _leads_to_it(self, page: Page, trail: Trail) -> Iterator[Lead]:
        intent, here = self.errand.intent, self.standing(page, trail)
        fields = [value.field or (value.kind if self.is_own else "") for value in self.values]
        doubt = 0.7 if not trail.within and self.may_be_a_namesake(page) else 1
        for control in buttons(page):
            if (score := self._opens_its_form(page, control, fields)) and self.acts_on_it(page, control, here):
                yield Lead(score * doubt, control, Trail(within=True, promise=score))
        for menu in closed_menus(page):
            if self.acts_on_it(page, menu, here) and not is_furniture(page, menu):
                yield Lead(doubt * (0.7 if self.quarry else 0.4), menu, Trail(within=True))
        signposted = Trail(within=self.quarry is None)
        if self.switch and not self.switch.verb and not says(intent.thing, "thing"):
            yield from towards(page, route("switch"), 0.8, signposted)
        if self.deed.list_name:
            yield from towards(page, [self.deed.list_name], 0.6)
        if self.quarry is None:
            yield from self._signposts(page, fields)
        elif here.within:
            if not is_about(page, intent.thing):  # it is named after this, as an interview is after its candidate
                yield from (lead for lead in towards(page, [intent.thing], 0.74) if is_furniture(page, lead.control))
            yield from further_in(page, self.quarry, [*fields, self.verb, "settings", "manage", "danger zone"])
            yield from (Lead(0.5, link, Trail(within=True)) for _, link in self.quarry.ways_in(page) if link.href)
        else:
            yield from in_pursuit(page, self.quarry)
        if self.scope and not here.within and self.is_in_scope(page, trail):
            yield from (replace(lead, trail=Trail()) for lead in further_in(page, self.scope, [intent.thing]))
        if not here.within or self.quarry is None:
            yield from towards(page, [intent.place], 0.8, signposted)
        yield from around(page, [intent.thing, self.verb, *fields], signposted)

    def _signposts(self, page: Page, fields: list[str]) -> Iterator[Lead]:
        thing, trail = self.errand.intent.thing, Trail(within=True)
        yield from towards(page, [f"{self.verb} {field}" for field in fields if field] + fields, 0.85, trail)
        yield from towards(page, [thing, f"{self.verb} {thing}"], 0.75, trail)
        if self.is_own:
            own = [fact.text for fact in self.errand.hands.facts if fact.kind in ("username", "email", "name")]
            yield from towards(page, ["my details", "my profile", "preferences", *own], 0.65, trail)

    def _opens_its_form(self, page: Page, control: Control, fields: list[str]) -> float:
        name, thing = self._without_name(page, control), self.errand.intent.thing
        if control.submits == "post" and any(control in form.buttons for form in forms(page)):
            return 0
        if begins_with(name, "store") and not leads_away(control) and not says_only(name, "change"):
            return 0
        about_field = max((mentions(name, field) for field in fields if field), default=0)
        if begins_with(name, "change") or (not control.name and says(name, "change")):
            if about_field < 0.8 and speaks_of_another(control, thing, "change"):
                return 0
            if not self.quarry and about_field < 0.8 and (is_furniture(page, control) or not self.speaks_of_it(page)):
                return 0.7 * (mentions(name, thing) >= 0.8)
            specific = about_field >= 0.8 or mentions(name, self.verb) == 1
            plain = not besides(name, "change", "generic") or mentions(name, thing) >= 0.5
            return (0.99 if specific else 0.96 if plain else 0.85) - 0.25 * (self.errand.intent.verb != "change")
        if about_field >= 0.8 and begins_with(name, "reworking") and not says(name, "delete"):  # "Set password"
            return 0.9 * (leads_away(control) or not control.submits)
        if mentions(name, self.verb) == 1 and self.errand.intent.verb == "change" and leads_away(control):
            return 0.9 * (len(name.split()) <= 3 and only_looks(control))
        if only_looks(control) and not is_furniture(page, control) and self.quarry:
            in_place = not leads_away(control) and any(mentions(control.column, f) >= 0.8 for f in fields if f)
            return max(
                0.8 * (about_field >= 0.8) * (leads_away(control) or len(name.split()) <= 2),
                0.7 * in_place,
                0.55 * scent(["settings", "manage", "admin"], control),
            )
        return 0

    def _by_control(self, page: Page, here: Trail) -> Iterator[Chance]:
        """A link or button that carries the verb, in the thing's row or on its page."""
        rated = [(self._carries_verb(page, control, here), control) for control in in_reach(page)]
        score, control = max(rated, key=lambda pair: pair[0], default=(0, None))
        if control is None or not score:
            return
        rivals = [c for rival, c in rated if rival == score and c is not control and _in_other_rows(page, c, control)]
        yield Chance(score, lambda: self._use(control, bool(rivals)))

    def _carries_verb(self, page: Page, control: Control, here: Trail) -> float:
        intent, name = self.errand.intent, self._without_name(page, control)
        if control.editable or only_backs_out(page, control):
            return 0
        strength = self.deed.carried_by(name, control) or self.deed.carried_on_its_list(name, page)
        if not strength or control.role in BOXES or self.is_in_another_part(page, control):
            return 0
        if any(control in form.buttons and self._needs_input(form, control) for form in forms(page)):
            return 0
        if intent.verb != "change" and speaks_of_another(
            control, intent.thing or intent.target, "delete", verb=f"{self.verb} {intent.target}"
        ):
            return 0
        names_thing = bool(intent.thing) and mentions(name, intent.thing) >= 0.8
        if self.quarry:
            if not self.quarry.owns(page, control, here.covers(control)):
                return 0
            held = self.quarry.holds(page, control)
        elif self.holder and not self.holder.is_subject_of(page) and is_about(page, self.holder.name) < 0.9:
            # In a list of posts, the row's "Delete" is the post's, and not its comment's.
            held = self.holder.owns(page, control, False) and (names_thing or is_about(page, intent.thing) >= 0.8)
            if not held:
                return 0
        elif is_repeated(page, control) or not (here.within or names_thing):
            return 0
        elif intent.thing and not names_thing and is_about(page, intent.thing) < 0.5:
            return min(strength, 0.4) * (intent.verb != "delete")
        else:
            held = False
        plain = not besides(name, "generic", "delete").replace(self.verb, "").strip()
        plain |= name.lower().startswith(f"{self.verb} for ")  # "Submit for approval"
        plain |= begins_with(name, "move") and len(besides(name, "move").split()) == 1  # "Mark as returned"
        if not (plain or held or names_thing or intent.verb == "change" or len(name.split()) < 3):
            strength = min(strength, 0.7)  # its other words may be about something else
        if not held and page.enclosing(control, "item") and not leads_away(control):
            strength -= 0.015  # it may serve a widget, as the arrows between two lists do
        return strength + 0.03 * held + 0.02 * names_thing + 0.01 * plain - 0.02 * (control.visibility == "hidden")

    def _by_form(self, page: Page, here: Trail) -> Iterator[Chance]:
        """A form of the thing's own that has a field for every value, or for the state that the verb leaves."""
        wall = sign_in_form(page)
        for form in map(self._its_part_of, forms(page)):
            if (wall and form.fields == wall.fields) or form.only_reads or not self._is_its_form(page, form, here):
                continue
            for rank, values in enumerate(self._readings(form)):
                placement = place(values, form, overwriting=True, thing=self.errand.intent.thing)
                if self._fits(placement, here):
                    idle = all(already_holds(entry.field, entry) for entry in placement.entries)
                    score = 0.8 + 0.08 * placement.fit + 0.05 * bool(self.values) - 0.002 * rank - 0.2 * idle
                    yield Chance(score, partial(self._send, placement))

    def _its_part_of(self, form: Form) -> Form:
        """One form may have the same fields in every row of a table."""
        listed = [field for field in form.fields if form.is_in_each_row(field)]
        others = [field for field in listed if not (self.quarry and self.quarry.holds(form.page, field))]
        return replace(form, fields=[f for f in form.fields if f not in others]) if others != listed else form

    def _by_widget(self, page: Page) -> Iterator[Chance]:
        """A list's bulk action, a pair of minus and plus buttons, or a board's columns."""
        if self.quarry is None:
            return
        yield from Selection(self.errand, self.quarry, self.deed).chances(page)
        for value in self.values if len(self.values) == 1 else []:
            if value.text.isdecimal() and says(value.field, "quantity") and stepper_of(page, self.quarry):
                yield Chance(0.8, partial(step_to, self.errand, self.quarry, int(value.text)))
            if self.verb == "move" and in_column(page, value.text) and card_of(page, self.quarry):
                yield Chance(0.55, partial(drag_to, self.errand, self.quarry, value.text))

    def _readings(self, form: Form) -> list[list[Value]]:
        """The sets of values, any one of which would do."""
        button = form.submit(self.verb)
        does_it = button is not None and self.deed.carried_by(label(button), button) > 0
        if self.errand.intent.verb == "change":
            rest = [self.deed.particulars] * does_it
            return [self.values, *([value] for value in self.deed.other_wordings()), *rest]
        is_the_deed = any(mentions(value.field, self.verb) >= 0.8 for value in self.values)
        if does_it or is_the_deed:
            return [self.values]
        if self.errand.intent.verb == "delete":
            return []
        return [[state, *self.values] for state in self.deed.as_states()]

    def _fits(self, placement: Placement, here: Trail) -> bool:
        if not placement.entries or placement.left:
            return False
        page, fields = placement.form.page, [entry.field for entry in placement.entries]
        if self.quarry is None:
            return not any(is_repeated(page, field) for field in fields)
        return all(
            self.quarry.holds(page, field) or (here.covers(field) and not is_repeated(page, field)) for field in fields
        )

    def _is_its_form(self, page: Page, form: Form, here: Trail) -> bool:
        titles = [line for line in headlines(page)[:1] if not (self.quarry and self.quarry.named_by(line))]
        makes_another = any(begins_with(line, "adding", "sign-up") for line in form.captions[-1:] + titles)
        makes_another |= any(says(line, "add-to-basket") for line in form.captions[-1:])
        adds = says_only(self.verb, "adding") or any(value.mode == "add" for value in self.values)
        if makes_another and not adds and not self.is_own:
            return False
        if self.quarry:
            is_the_persons_own = any(says(field.name, "former") for field in form.passwords)
            if is_the_persons_own and says(self.quarry.kind, "person") and not self.is_oneself:
                return False
            return here.within or any(self.quarry.holds(page, field) for field in form.fields)
        if self.is_own:
            return (
                here.within and not self._is_someone_elses(form) and not says(" ".join(form.captions), "sign-up", "nag")
            )
        return here.within

    def _is_someone_elses(self, form: Form) -> bool:
        own = self.errand.known("username")
        held = [field.value for field in form.typed_fields if mentions(field.name, "username") >= 0.9 and field.value]
        return own is not None and bool(held) and own.text not in held

    def _needs_input(self, form: Form, control: Control) -> bool:
        """The button acts on ticked rows, or on values that this form should get first."""
        ticks = [field for field in form.fields if field.role in BOXES]
        of_rows = self.quarry is not None and any(self.quarry.holds(form.page, box) for box in ticks)
        if of_rows and self.quarry and not self.quarry.holds(form.page, control):
            return True
        would_lose_them = control.submits == "post" and form.shown and bool(self.deed.particulars)
        return bool(self.values) and (would_lose_them or bool(place(self.values, form, overwriting=True).entries))

    def _without_name(self, page: Page, control: Control) -> str:
        name = label(control)
        if self.quarry and self.quarry.exact and self.quarry.named_by(name) and self.quarry.holds(page, control):
            return name.lower().replace(self.quarry.name.lower(), " ").strip()
        return name if control.name else f"{name} {' '.join(address_words(control.href).split()[-1:])}"

    def _use(self, control: Control, ambiguous: bool) -> None:
        if ambiguous:
            raise stuck(f'Several rows answer to "{self.errand.intent.target}". Give a name that only one has.')
        require_none(press(self.errand, control, self.deed.particulars))

    def _send(self, placement: Placement) -> None:
        passwords, new = (
            placement.form.passwords,
            [e.field for e in placement.entries if e.field.input_type == "password"],
        )
        formers = [field for field in passwords if says(field.name, "former") or (new and field.order < new[0].order)]
        require_none(submit(self.errand, placement, formers))
        for value in self.values if self.is_own else []:
            self.errand.learn(value)


def _in_other_rows(page: Page, one: Control, other: Control) -> bool:
    same_link = leads_away(one) and one.href == other.href
    return (
        not same_link and is_repeated(page, one) and records_around(page, one)[-1:] != records_around(page, other)[-1:]
    )
