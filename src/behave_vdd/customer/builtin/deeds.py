"""What a goal does to a thing: which labels carry it out, and which field values amount to it."""

import re
from dataclasses import dataclass

from behave_vdd.contract.plan import Intent, Value
from behave_vdd.customer.builtin.screen import is_about
from behave_vdd.customer.scent import leads_away
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import (
    INFLECTION,
    begins_with,
    besides,
    mentions,
    opposed,
    other_verbs,
    phrase,
    same_meaning,
    says,
    says_only,
    states,
    verbs_for,
)


@dataclass(frozen=True)
class Deed:
    intent: Intent

    @property
    def verb(self) -> str:
        return "delete" if self.intent.verb == "delete" else self.intent.words

    @property
    def completes(self) -> bool:
        said = [self.verb, *(value.text for value in self.intent.values)]
        return any(says_only(words, "completed") for words in said)

    @property
    def list_name(self) -> str:
        """The "wish list" of "add to wish list"."""
        found = re.fullmatch(r"(?:add to|remove from) (.+)", self.verb)
        return found[1] if found else ""

    @property
    def particulars(self) -> list[Value]:
        """The values that a control which does the deed still has to be given: a reason, a tracking number."""
        values = self.intent.values
        return values[1:] if self.intent.verb == "change" else values

    def carried_by(self, name: str, control: Control) -> float:
        """How clearly a control of this name does the deed."""
        if self.intent.verb == "delete":
            in_an_icon = not control.name and says(name, "remove")
            return 0.9 * (begins_with(name, "remove") or in_an_icon or says(name, "to-trash"))
        if self.intent.verb == "change":
            return self._sets_value(name, control)
        if self.verb.startswith("un") and self._is_in_force(name, control):
            return 0.85
        if opposed(self.verb, name) or (says(name, "draft") and not says(self.verb, "draft") and self.verb != "save"):
            return 0
        if self.list_name:
            return self._changes_list(name, control)
        opening = " ".join(name.split()[: len(self.verb.split()) + 1]) if control.name else name
        strength = 0.9 * mentions(opening, self.verb)
        if begins_with(name, "asking") and mentions(name, self.verb) >= 0.9:  # "Request a refund"
            strength = max(strength, 0.82)
        reached = any(mentions(name, state) == 1 for state in states(self.verb) if state[0] != "-")
        if begins_with(name, "move") and mentions(name, self.verb) >= 0.8:  # "Mark as returned"
            strength = max(strength, 0.82)
        if says(name, "move") and reached:
            strength = max(strength, 0.85)
        if not strength and any(_leads_with(name, other) for other in other_verbs(self.verb)):
            strength = 0.76
        is_noun = leads_away(control) and mentions(name, self.verb) < 0.9  # "Closed" lists things, and closes none
        return strength if strength >= 0.72 and not is_noun else 0

    def carried_on_its_list(self, name: str, page: Page) -> float:
        """On the list's own page, a plain "Remove" takes a thing off it. "Delete" might destroy the thing."""
        takes_off = self.verb.startswith("remove from") and phrase(name)[:1] == ("remove",)
        return 0.85 * (takes_off and not besides(name, "remove", "generic") and is_about(page, self.list_name) >= 0.9)

    def as_states(self) -> list[Value]:
        """The values, any one of which is the deed: closing is the status "closed"."""
        return [_as_value(state) for state in (self.verb, *states(self.verb))]

    def other_wordings(self) -> list[Value]:
        """Other ways in which a form may take the one value: "done" as "closed", or "read" as a ticked box."""
        if len(self.intent.values) != 1:
            return []
        [value] = self.intent.values
        if value.kind == "flag":
            return [Value(text=value.field, field="status", kind="choice")] * (value.text == "yes")
        if value.kind not in ("text", "choice") or value.mode != "set":
            return []
        reached = [state for verb in verbs_for(value.text) for state in (verb, *states(verb))]
        return [_as_value(state, value.field) for state in reached] + [_as_value(f"+{value.text}")] * says(
            value.field, "state"
        )

    def _is_in_force(self, name: str, control: Control) -> bool:
        """A button that says "Following" is the way to undo it."""
        is_a_state = mentions(name, self.verb.removeprefix("un")) == INFLECTION
        return is_a_state and control.role == "button" and len(name.split()) <= 2

    def _changes_list(self, name: str, control: Control) -> float:
        """ "Save to wish list" adds to it, and so does a button that is only called "Favourite"."""
        if mentions(name, self.list_name) < 0.9:
            return 0
        is_bare = control.role == "button" and same_meaning(name, self.list_name)
        if self.verb.startswith("remove"):
            return 0.9 * (begins_with(name, "remove") or (is_bare and control.checked is True))
        adds = begins_with(name, "move", "adding", "store") and "from" not in phrase(name)
        return 0.9 * (adds or (is_bare and not control.checked))

    def _sets_value(self, name: str, control: Control) -> float:
        """One click may be the whole change: "Mark as done", "Close", or the value as an item of a menu."""
        values = self.intent.values
        if len(values) == 1 and says(values[0].field, "by-rating") and not leads_away(control):
            stars = re.findall(r"\d+", name)[:1] == re.findall(r"\d+", values[0].text)[:1] != []
            return 0.81 * (stars and control.role == "button" and says(name, "stars") and len(name.split()) <= 6)
        if not values or values[0].kind not in ("text", "choice", "flag", "people"):
            return 0
        value = values[0]
        if len(values) > 1 and not (self.verb == "mark" and begins_with(name, "move")):
            return 0
        if value.kind == "people" and value.text == "me":
            return 0.85 * bool(re.fullmatch(rf"{re.escape(self.verb)}\b.* (me|myself)|claim|take", name.lower()))
        state = value.field if value.kind == "flag" else value.text
        if value.kind == "flag" and value.text == "no":
            return 0.8 * (opposed(state, name) and len(name.split()) <= 3)
        if value.mode == "remove":
            return 0.81 * (says(f"{name} {control.hints}", "remove") and mentions(name, state) == 1)
        if opposed(state, name) or says(f"{name} {control.hints}", "remove") or len(name.split()) > 5:
            return 0
        if mentions(name, state) >= 0.9 and (says(name, "move") or not leads_away(control) or control.opener):
            rest = besides(name, "move", "generic")
            return 0.81 * (mentions(f"{state} {value.field}", rest) >= 0.75)
        return 0.81 * any(mentions(name.partition(" ")[0], verb) == 1 for verb in verbs_for(state))


def _leads_with(name: str, verb: str) -> bool:
    return phrase(name)[: len(phrase(verb))] == phrase(verb)


def _as_value(state: str, field: str = "status") -> Value:
    if state[0] in "+-":
        return Value(text="yes" if state[0] == "+" else "no", field=state[1:], kind="flag")
    return Value(text=state, field=field, kind="choice")
