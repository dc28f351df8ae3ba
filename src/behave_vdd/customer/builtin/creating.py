"""Making something new: find the form that makes this kind of thing, in the right place, and send it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.committing import by_prompt, press, submit
from behave_vdd.customer.builtin.credentials import sign_in_form
from behave_vdd.customer.builtin.deeds import Deed
from behave_vdd.customer.builtin.errand import Errand, refused
from behave_vdd.customer.builtin.explorer import Chance, Lead, Trail
from behave_vdd.customer.builtin.forms import LONG, Form, forms, is_required
from behave_vdd.customer.builtin.labels import label_fit
from behave_vdd.customer.builtin.leads import (
    are_separate_sections,
    around,
    further_in,
    in_pursuit,
    into_containers,
    speaks_of_another,
    towards,
)
from behave_vdd.customer.builtin.placing import Entry, Placement, place
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import (
    buttons,
    headlines,
    is_about,
    is_furniture,
    is_repeated,
    shows_results,
    texts_in_view,
)
from behave_vdd.customer.scent import address_tail, address_words, label, leads_away, only_looks, search_boxes
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, mentions, opposed, phrase, says, says_only
from behave_vdd.language.words import normal

CREDENTIALS = ("username", "password")


@dataclass
class Creation:
    """Also an upload, or something sent: each is a new thing made with a form."""

    errand: Errand
    left: list[Value] | None = None  # after the form was sent: the values that it had no field for

    @cached_property
    def thing(self) -> str:
        intent = self.errand.intent
        if says_only(intent.thing, "own") and any(value.kind in CREDENTIALS for value in intent.values):
            return "user"  # the link called "Account" is the person's own
        if intent.thing:
            return intent.thing
        if intent.verb == "upload":
            is_attached = bool(intent.place_kind) and not says(intent.place_kind, "container", "folder")
            return "attachment" if is_attached else intent.place if says(intent.place, "thing") else "file"
        return "member" if any(value.kind == "people" for value in intent.values) else ""

    @cached_property
    def home(self) -> Quarry | None:
        """What the new thing goes in or under."""
        intent = self.errand.intent
        name = intent.target or intent.place
        if not name or mentions(self.thing, name) >= 0.8 or says_only(name, "own", "whole-site"):
            return None
        name = name if self._home_is_named else besides(name, "area") or name
        return Quarry(name, intent.place_kind, self._home_is_named and name != name.lower(), self.errand.earlier_pages)

    @cached_property
    def name(self) -> Value | None:
        return next((value for value in self.errand.intent.values if value.kind == "name"), None)

    @cached_property
    def _deed(self) -> Deed:
        return Deed(self.errand.intent)

    @cached_property
    def _traits(self) -> list[Value]:
        """The "recurring" of a recurring payment is a box to tick, or else the name of its own form."""
        return [value for value in self.errand.intent.values if value.kind == "flag" and value.text == "yes"]

    @property
    def topic(self) -> str:
        verb = self.errand.intent.words
        return f"{verb if verb and mentions(verb, self.thing) < 0.8 else 'add'} {self.thing or 'it'}"

    @property
    def _home_is_named(self) -> bool:
        intent = self.errand.intent
        return bool(intent.target or intent.place_kind) or f'"{intent.place}"' in self.errand.clause.sentence.text

    def chance(self, page: Page, trail: Trail) -> Chance | None:
        if trail.promise and (answering := by_prompt(self.errand)):
            return Chance(trail.promise, answering)
        wall = sign_in_form(page)
        rated = [self._rate(form, trail) for form in forms(page) if form != wall]
        score, placement = max(rated, key=lambda pair: pair[0], default=(0, None))
        if score < 0.8 and (button := self._made_by(page, trail)):
            return Chance(0.85, lambda: press(self.errand, button))
        return Chance(score, lambda: self._send(placement)) if placement and score else None

    def leads(self, page: Page, trail: Trail) -> Iterator[Lead]:
        at_home = self._is_at_home(page, trail)
        astray = self.home is not None and not at_home
        way_home = self.home is not None and any(score >= NAMED for score, _ in self.home.ways_in(page))
        for control in buttons(page):
            if (promise := self._promise(page, control)) and not self._is_a_tool(page, control):
                inside = self.home is not None and self.home.owns(page, control, at_home)
                inside |= at_home and says(self.thing, "remark") and not is_furniture(page, control)
                weight = (
                    0.97
                    if inside or not astray
                    else 0.6
                    if way_home or says(self.thing, "remark", "appendage")
                    else 0.85
                )
                yield Lead(promise * weight, control, Trail(inside, promise))
        if self.home and astray:
            yield from (lead for lead in in_pursuit(page, self.home) if self._home_is_named or not lead.query)
        weight = 0.45 if is_about(page, self.thing) >= 0.8 or at_home else 0.6 if way_home else 0.78
        yield from towards(page, [self.thing, *(f"{flag.field} {self.thing}" for flag in self._traits)], weight)
        if self.home is None:
            yield from towards(page, [self.errand.intent.place], 0.7)
        elif at_home:
            yield from further_in(page, self.home, [self.thing, self.errand.intent.words])
            yield from (replace(lead, score=0.6 * lead.score) for lead in further_in(page, self.home, ["edit"]))
            yield from (Lead(0.5, link, Trail(within=True)) for _, link in self.home.ways_in(page) if link.href)
        yield from around(page, [self.thing, self.errand.intent.place])
        yield from self._by_way_of_its_name(page)
        yield from into_containers(page, Trail())

    def _is_at_home(self, page: Page, trail: Trail) -> bool:
        if self.home is None:
            return False
        return trail.within or self.home.is_subject_of(page)

    def _made_by(self, page: Page, trail: Trail) -> Control | None:
        """A booking or a hold that takes no values may be one button of what is booked."""
        verb, at_home = self.errand.intent.words, self._is_at_home(page, trail)
        if self.home is None or self.errand.intent.values or says_only(verb, "create") or not self._home_is_named:
            return None
        found = [
            button
            for button in buttons(page)
            if not leads_away(button) and not self._submits_fields(page, button) and not is_furniture(page, button)
            if self._deed.carried_by(label(button), button) and self.home.owns(page, button, at_home)
        ]
        return found[0] if len(found) == 1 else None

    def _promise(self, page: Page, control: Control) -> float:
        """How clearly the control says that it opens the form for a new one of these."""
        name, verb = label(control), self.errand.intent.words
        own_verb = self._has_its_verb(control)
        cues = ("create", "upload") if self.errand.intent.verb == "upload" else ("create",)
        is_fresh = says(" ".join(name.split()[:2]), "fresh") and not says(name, "news")
        is_fresh |= phrase(control.hints)[:2] in (("create", "new"), ("add", "new"))  # its tooltip
        by_its_icon = says(control.hints, "plus") and len(name.split()) <= 2
        by_its_address = leads_away(control) and says(address_tail(control.href, 2), "adding")
        opens = begins_with(name, *cues) or is_fresh or (not control.name and says(name, *cues))
        if begins_with(name, "also-a-noun") and mentions(name, self.thing) < 0.5:  # "Start page", "Report"
            opens = False
        opens |= (by_its_icon or by_its_address) and only_looks(control) and leads_away(control)
        is_its_verb = says(self.thing, "remark") and mentions(name, self.thing) >= 0.9 and len(name.split()) <= 3
        if not (opens or is_its_verb or (own_verb and only_looks(control))) or opposed(verb, name):
            return 0
        if not (opens or is_its_verb or leads_away(control)) and is_repeated(page, control) and self.home is None:
            return 0  # it does that verb to its own row
        if (
            self._submits_fields(page, control)
            or phrase(name)[:2] == ("add", "to")
            or says(name, "add-to-basket", "sign-in", "formatting", "copying")
            or len(control.name.split()) > 7
        ):
            return 0
        if mentions(name, self.thing) >= 0.8:
            return 0.8 + 0.2 * mentions(self.thing, besides(name, *cues, "generic") or self.thing)
        if mentions(self.thing, verb) >= 0.8 and self._has_its_verb(control):  # "Book a table", for a booking
            return 0.9
        if self.thing and speaks_of_another(control, self.thing, *cues, verb=verb):
            return 0
        if are_separate_sections(page, self.thing, besides(name, *cues, "generic")):
            return 0
        nearby = [
            control.hints,
            address_words(control.href),
            page.record_text(control)[:60],
            self._menu_of(page, control),
        ]
        context = max(mentions(words, self.thing) for words in nearby)
        if not is_furniture(page, control) and not is_repeated(page, control):
            context = max(context, 0.95 * is_about(page, self.thing), 0.9 * mentions(control.heading, self.thing))
        if own_verb or context >= 0.75:
            return 0.6 + 0.35 * max(context, 0.8 * own_verb)
        if mentions(name, self.thing) >= 0.5 or context >= 0.5:
            return 0.68
        if is_repeated(page, control) or says(" ".join(address_words(control.href).split()[-3:]), "thing"):
            return 0.25 if leads_away(control) else 0
        # A button with a word we do not know may make its thing at once, so only "new" and "add" are trusted.
        return 0.55 if leads_away(control) or says(name, "fresh", "adding") else 0

    def _rate(self, form: Form, trail: Trail) -> tuple[float, Placement]:
        page, values = form.page, self.errand.intent.values
        in_list = self._home_as_value(form)
        placement = place(values + in_list, form, thing=self.thing)
        if self.name in placement.left and self._is_already_named(page, form, trail):
            placement.left.remove(self.name)
        for flag in self._traits:
            if flag in placement.left and any(mentions(line, flag.field) >= 0.9 for line in form.context):
                placement.left.remove(flag)
        is_a_preamble = trail.promise >= 0.8 and form.shown and not form.only_reads  # a first page that takes none
        if (values and not placement.entries and not is_a_preamble) or (
            placement.left and not self._more_follows(placement)
        ):
            return 0, placement
        if self._would_overwrite(placement, trail) or (not values and not trail.promise):
            return 0, placement
        score = self._makes_this_kind(placement, trail) or 0.6 * self._is_a_field_of_its_home(placement, trail)
        if (
            self.home
            and not in_list
            and not self._is_at_home(page, trail)
            and not self.home.holds(page, form.fields[0])
        ):
            near = any(self.home.named_by(text.text) >= NAMED for text in page.texts if not is_furniture(page, text))
            loose = not self._home_is_named or (near and not says(self.thing, "remark") and trail.promise > 0)
            score = min(score, 0.45) if loose else 0
        return score * (1 if form.shown else 0.97), placement

    def _makes_this_kind(self, placement: Placement, trail: Trail) -> float:
        form, verb = placement.form, self.errand.intent.words
        labels = [line for entry in placement.entries for line in (label(entry.field), entry.field.heading)]
        own = [*form.captions, *labels] if form.shown else [*form.captions[-1:], *labels]
        wide = own + (
            [*form.context, address_words(form.page.url)] if not is_furniture(form.page, form.fields[0]) else []
        )
        button = form.submit(verb)
        wide += [label(button)] if button and form.shown else []
        kind = max(mentions(line, self.thing) for line in wide) if self.thing else 0
        is_vouched_for = trail.promise >= 0.8 or (
            button and mentions(self.thing, verb) >= 0.8 and self._has_its_verb(button)
        )
        if button and self.thing and speaks_of_another(button, self.thing, "save", verb=verb) and not is_vouched_for:
            return 0
        if (
            says(" ".join(form.captions), "sign-up", "recover", "nag")
            and trail.promise < 0.8
            and max(mentions(line, self.thing) for line in own) < 0.8
        ):
            return 0
        others = [
            line
            for line in headlines(form.page)
            if begins_with(line, "create") and says(besides(line, "create"), "thing")
        ]
        others += [line for line in own if begins_with(line, "adding") and says(besides(line, "adding"), "thing")] * (
            trail.promise < 0.8
        )
        if self.thing and others and all(mentions(line, self.thing) < 0.5 for line in others):
            return 0
        is_new = any(says(line, "create", "upload") or (verb and mentions(line, verb) >= 0.8) for line in wide)
        by_its_verb = button is not None and self._has_its_verb(button)
        is_new |= by_its_verb
        boxes = [entry.field for entry in placement.entries if entry.field.input_type in LONG]
        if says(self.thing, "remark") and boxes:
            is_new = True
            if not boxes[0].value and mentions(label(boxes[0]), self.thing) >= 0.5:  # a "Note" or "Message" will do
                kind = max(kind, 0.8)
        if trail.promise and form.shown and not is_furniture(form.page, form.fields[0]):
            return max(trail.promise, 0.9 * kind) + 0.05 * placement.fit
        is_blank = not any(field.value for field in form.typed_fields)
        if not is_new and is_blank and kind >= 0.5 and placement.fit >= 0.85 and self._is_at_home(form.page, trail):
            return 0.7  # "Log time", on the task's own page
        if not is_new:
            return 0.4 * (kind >= 0.8 and is_blank)
        if kind >= 0.8 or by_its_verb:
            return 0.82 + 0.1 * placement.fit
        return (0.5 if kind >= 0.5 or not self.thing else 0.3) + 0.1 * placement.fit

    def _has_its_verb(self, button: Control) -> bool:
        """It says the step's own verb, which is more telling than "add"."""
        name, verb = label(button), self.errand.intent.words
        is_telling = bool(verb) and not says_only(verb, "create")
        return is_telling and (mentions(name, verb) >= 0.8 or self._deed.carried_by(name, button) > 0)

    def _home_as_value(self, form: Form) -> list[Value]:
        """The form may ask where the thing goes: in a list of places, or in a field such as "Department"."""
        if self.home is None:
            return []
        choice = Value(text=self.home.name, field=self.home.kind, kind="choice")
        if not place([choice], form).left:
            return [choice]
        kinds = [self.home.kind] if self.home.kind else ["town", "location"] * self._home_is_named
        taken = [entry.field for entry in place(self.errand.intent.values, form, thing=self.thing).entries]
        blank = [f for f in form.typed_fields if not f.value and f.input_type not in LONG and f not in taken]
        asked = [kind for kind in kinds if any(label_fit(kind, field) >= 0.85 for field in blank)]
        return [Value(text=self.home.name, field=kind) for kind in asked[:1]]

    def _is_a_field_of_its_home(self, placement: Placement, trail: Trail) -> bool:
        """A booking's note may be no record of its own, but an empty box on the booking's form."""
        fields = [entry.field for entry in placement.entries]
        is_its_box = len(fields) == 1 and not fields[0].value and label_fit(self.thing, fields[0]) >= 0.85
        return is_its_box and self._is_at_home(placement.form.page, trail)

    def _is_already_named(self, page: Page, form: Form, trail: Trail) -> bool:
        """Some editors take the name first, and then ask only for the text."""
        if self.name is None or not any(field.input_type in LONG for field in form.fields) or not trail.promise:
            return False
        name = Quarry(self.name.text, self.thing)
        return name.is_subject_of(page) or mentions(address_words(page.url), self.name.text) == 1

    def _more_follows(self, placement: Placement) -> bool:
        """The form is only the first page, so it need not take every value."""
        form = placement.form
        button = form.submit()
        if form.only_reads or placement.awaits_options or (button and begins_with(label(button), "onward")):
            return True
        if self.name in placement.left or not placement.entries:
            return False
        if len(form.typed_fields) == 1 and self.name is not None and all(v.kind == "body" for v in placement.left):
            return says(self.thing, "written-page") and not any(f.input_type in LONG for f in form.page.controls)
        return any(says(text.text, "more-follows") for text in texts_in_view(form.page) if text.kind == "body")

    def _would_overwrite(self, placement: Placement, trail: Trail) -> bool:
        """A form that comes filled in is an existing thing's, unless a control for a new one led to it."""
        held = [e for e in placement.entries if e.field in placement.form.typed_fields and e.field.value]
        texts = [entry for entry in held if entry.value and entry.value.kind in ("name", "body", "email", "username")]
        is_its_homes = self.home and any(normal(f.value) == normal(self.home.name) for f in placement.form.typed_fields)
        if is_its_homes and any(not e.field.value.startswith(">") and e.field.input_type in LONG for e in texts):
            return True
        return not trail.promise and any(normal(entry.field.value) != normal(entry.text) for entry in texts)

    def _by_way_of_its_name(self, page: Page) -> Iterator[Lead]:
        """A wiki makes a page when one looks for it, or follows a link to it, and finds nothing."""
        if self.name is None or not says(self.thing, "written-page"):
            return
        name = Quarry(self.name.text, self.thing)
        for control in buttons(page):
            if leads_away(control) and name.named_by(control.name.strip(":?")) >= 0.9 and shows_results(page):
                yield Lead(
                    0.8,
                    control,
                    Trail(promise=0.8 * says(f"{control.hints} {address_words(control.href)}", "create", "change")),
                )
        if not shows_results(page):
            yield from (Lead(0.51, box, query=self.name.text) for box in search_boxes(page)[:1])

    def _send(self, placement: Placement) -> None:
        form = placement.form
        if self.name and self._exists_already(placement):
            raise refused(f'"{self.name.text}" already exists. Put {{unique}} in its name.')
        of_an_account = form.passwords if any(is_required(field) for field in form.passwords) else []
        placement.entries += self._for_publishing(placement)
        self.left = submit(self.errand, placement, of_an_account)
        called = next((entry.text for entry in placement.entries if entry.value), "")
        name = self.name.text if self.name else called
        self.errand.hands.note("created", f'{self.thing or "item"} "{name[:80]}"', thing=self.thing, name=name)

    def _for_publishing(self, placement: Placement) -> list[Entry]:
        """To publish may be to choose a status, where no button says so."""
        if not says_only(self.errand.intent.words, "publish"):
            return []
        taken = [entry.field for entry in placement.entries]
        ways = (place([state], placement.form, overwriting=True) for state in self._deed.as_states())
        return next((way.entries for way in ways if way.entries and way.entries[0].field not in taken), [])

    def _exists_already(self, placement: Placement) -> bool:
        """The editor that should be blank holds an existing text."""
        bodies = [entry.field.value for entry in placement.entries if entry.value and entry.value.kind == "body"]
        has_name_field = self.name is not None and placement.field_of(self.name) is not None
        name = normal(self.name.text if self.name else "")
        return not has_name_field and any(len(normal(body).replace(name, "")) > 200 for body in bodies)

    def _is_a_tool(self, page: Page, control: Control) -> bool:
        """It belongs to an editor, as "New paragraph" does."""
        if leads_away(control) or control.form is None or mentions(label(control), self.thing) >= 0.8:
            return False
        return any(field.form == control.form and field.input_type in LONG for field in page.controls)

    @staticmethod
    def _submits_fields(page: Page, control: Control) -> bool:
        """It sends a form, rather than opens one."""
        if leads_away(control):
            return False
        return any(
            control in form.buttons and (control.submits or (form.shown and control is form.submit()))
            for form in forms(page)
        )

    @staticmethod
    def _menu_of(page: Page, control: Control) -> str:
        opener = page.control(control.opener)
        return opener.name if opener else ""
