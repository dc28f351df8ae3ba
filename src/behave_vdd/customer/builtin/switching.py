"""Turning a named setting on or off: a switch, a checkbox, a toggle button, or a choice between "On" and "Off"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from behave_vdd.contract.plan import Intent, Value
from behave_vdd.customer.builtin.committing import commit, press, submit
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.explorer import Chance
from behave_vdd.customer.builtin.filling import already_holds
from behave_vdd.customer.builtin.forms import Form, forms
from behave_vdd.customer.builtin.placing import Entry, Placement, place
from behave_vdd.customer.builtin.quarry import NAMED, Quarry
from behave_vdd.customer.builtin.screen import in_reach
from behave_vdd.evidence.events import Acted
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, besides, closeness, mentions, opposed, says_only

SENTENCE = 4  # words, from which the rest of a label is its help text


@dataclass(frozen=True)
class Switch:
    errand: Errand
    setting: Quarry
    on: bool
    verb: str = ""  # if it is the thing's switch that carries the verb, as "Freeze card" does

    @classmethod
    def asked_for(cls, errand: Errand) -> "Switch | None":
        intent = errand.intent
        if intent.verb != "operate" or intent.values:
            return None
        if not says_only(intent.words, "switch-on", "switch-off"):
            verb = intent.words.removeprefix("un")
            return cls(errand, Quarry(_name_in(intent), intent.thing, intent.quoted), verb == intent.words, verb)
        return cls(errand, Quarry(_name_in(intent), intent.thing, intent.quoted), says_only(intent.words, "switch-on"))

    def chances(self, page: Page) -> Iterator[Chance]:
        toggles = [c for c in in_reach(page) if c.checked is not None and c.role not in ("radio", "menuitemradio")]
        rated = [(self._fit(page, toggle), toggle) for toggle in toggles]
        if top := max((score for score, _ in rated), default=0):
            yield Chance(0.7 + 0.28 * top, partial(self._flip, [toggle for score, toggle in rated if score == top]))
        answer = Value(text="yes" if self.on else "no", field=self.setting.name, kind="flag")
        for form in [] if self.verb else forms(page):
            placement = place([answer], form, overwriting=True)
            if placement.fit >= 0.85 and placement.entries[0].field not in toggles and not form.only_reads:
                yield Chance(0.7 + 0.25 * placement.fit, partial(self._choose, placement))

    def _fit(self, page: Page, toggle: Control) -> float:
        name, wanted = toggle.name, self.setting.name
        if self.verb:
            its_own = self.setting.owns(page, toggle, self.setting.is_subject_of(page))
            return 0.6 * (
                toggle.role in ("switch", "button") and its_own and mentions(name.partition(" ")[0], self.verb) == 1
            )
        if (named := self.setting.named_by(name)) >= 0.9:
            return named
        rest = name[len(wanted) :].split()
        explained = name.lower().startswith(f"{wanted.lower()} ") and len(rest) >= SENTENCE and rest[0].istitle()
        cues = ("switch-on", "switch-off", "offering")
        if explained or besides(name, *cues) == besides(wanted, *cues) != "":
            return 0.85
        if not self.setting.exact and mentions(name, wanted) >= 0.8 and not opposed(name, wanted):
            return NAMED * closeness(wanted, name)
        # In its row, a checkbox that does not say otherwise only selects the row.
        is_its_state = any(says_only(words, "is-on") for words in (name, toggle.column))
        is_bare = toggle.role == "switch" and not (name or toggle.column)
        return 0.6 * ((is_its_state or is_bare) and self.setting.holds(page, toggle))

    def _flip(self, toggles: list[Control]) -> None:
        errand, toggle = self.errand, toggles[0]
        if len(toggles) > 1:
            raise stuck(f'{len(toggles)} switches answer to "{self.setting.name}". Quote the label of one.')
        # "Disable sounds" is ticked to turn sounds off. A button's label names its next action instead.
        negates = toggle.role != "button" and not self.verb and begins_with(toggle.name, "switch-off")
        on = self.on != (negates and not begins_with(self.setting.name, "switch-off"))
        if toggle.checked == on:
            return
        form = _form_of(errand.page, toggle)
        if form and toggle.form is not None and form.submit():
            submit(errand, Placement(form, [Entry(toggle, on=on)]))
            return
        press(errand, toggle)
        saved = errand.wrote(errand.hands.recorder.pack.all(Acted)[-1])
        form = None if saved else _form_of(errand.page, toggle)
        if form and (button := form.submit()) and begins_with(button.name, "store"):  # it came with the change
            commit(errand, button)

    def _choose(self, placement: Placement) -> None:
        if not all(already_holds(entry.field, entry) for entry in placement.entries):
            submit(self.errand, placement)


def _name_in(intent: Intent) -> str:
    """Unquoted, a setting's name may have been read as a kind of thing: "the weekly digest"."""
    return intent.target if intent.quoted else f"{intent.target} {intent.thing}".strip()


def _form_of(page: Page, toggle: Control) -> Form | None:
    same = (
        form for form in forms(page) for field in form.fields if (field.role, field.name) == (toggle.role, toggle.name)
    )
    return next(same, None)
