"""Which value goes in which field: one assignment for the whole form, by label and by type."""

import re
from dataclasses import dataclass, field

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.forms import BOXES, LONG, Form, gate_of, is_list, is_required, is_typed
from behave_vdd.customer.builtin.labels import CLEAR, label_fit, option_for
from behave_vdd.customer.builtin.reshaping import to_suit
from behave_vdd.customer.builtin.rewriting import rewritten
from behave_vdd.customer.builtin.spelling import FIGURE, as_typed
from behave_vdd.customer.scent import label, only_looks
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import (
    begins_with,
    closeness,
    field_names,
    mentions,
    opposed,
    phrase,
    same_meaning,
    says,
    says_only,
    stand_ins,
)
from behave_vdd.language.words import normal

PLACED = 0.5
LONGEST_VALUE = 20_000  # perception cuts a longer text short, and typing it back would lose the rest
TYPES = {
    "email": ("email",), "url": ("url",), "date": ("date", "datetime-local", "month"), "number": ("number",),
    "money": ("number",), "password": ("password",),
}  # fmt: skip


@dataclass(frozen=True)
class Entry:
    """One thing to type, choose or tick."""

    field: Control
    text: str = ""
    on: bool = True
    value: Value | None = None  # None for what the scenario did not give


@dataclass
class Placement:
    form: Form
    entries: list[Entry] = field(default_factory=list)
    left: list[Value] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @property
    def fit(self) -> float:
        return sum(self.scores) / len(self.scores) if self.scores else 0

    @property
    def awaits_options(self) -> bool:
        """What is left may be offered once the rest is filled in."""
        page, own = self.form.page, self.form.fields[0].form
        lists = [c for c in page.controls if c.form == own and c.input_type == "select" and c.visibility == "visible"]
        is_unready = any(c.disabled or len(c.options) <= 1 for c in lists)
        can_wait = all(v.field == "time" or (is_unready and v.kind not in ("name", "body")) for v in self.left)
        return bool(self.left and self.entries) and can_wait

    def field_of(self, value: Value) -> Control | None:
        return next((entry.field for entry in self.entries if entry.value is value), None)


def place(values: list[Value], form: Form, *, overwriting: bool = False, thing: str = "") -> Placement:
    """Give each value its best field, the surest pairs first. `overwriting` is for a form of something that exists."""
    values = to_suit(values, form)
    offers = [
        (_given_the_thing(score, value, entries[0].field, form, thing), value, entries)
        for value in values
        for score, entries in _offers(value, form, overwriting)
    ]
    placement, taken, placed = Placement(form), set[str](), set[int]()
    for score, value, entries in sorted(offers, key=lambda offer: (-round(offer[0], 3), offer[2][0].field.order)):
        refs = {entry.field.ref for entry in entries}
        if score >= (CLEAR if overwriting else PLACED) and id(value) not in placed and not refs & taken:
            taken |= refs
            placed.add(id(value))
            placement.entries += entries
            placement.scores.append(score)
    placement.left = [value for value in values if id(value) not in placed]
    placement.entries += _repeats(placement, taken)
    placement.entries.sort(key=lambda entry: entry.field.order)
    return placement


def chip_for(value: Value, buttons: list[Control]) -> Control | None:
    """The one of a row of buttons that is this choice: a size, a colour, a time."""
    chips = [b for b in buttons if b.role == "button" and not b.submits and b.visibility == "visible" and only_looks(b)]
    if value.kind not in ("text", "choice", "number") or len(chips) < 2:
        return None
    name = option_for(value.text, [chip.name for chip in chips], whole=True)
    found = [chip for chip in chips if chip.name == name]
    return found[0] if len(found) == 1 else None


def _given_the_thing(score: float, value: Value, control: Control, form: Form, thing: str) -> float:
    """A note's name does not go under "Tag name", and a comment's text goes under "Comment"."""
    if not thing or value.kind not in ("name", "body") or not is_typed(control):
        return score
    if value.field and not any(same_meaning(value.field, usual) for usual in ("name", "title", "text")):
        return score
    if value.kind == "name" and says(thing, "person") and label_fit("username", control) >= 0.85:
        return max(score, 0.75) if " " not in value.text else score
    as_long = value.kind == "body" or not any(map(_is_a_line, form.typed_fields))
    fits_length = (control.input_type in LONG) == as_long
    headed = value.kind == "body" and says(thing, "remark") and mentions(control.heading, thing) >= 0.9
    if fits_length and (label_fit(thing, control) >= CLEAR or headed) and not control.value:
        return max(score + 0.1, 0.8)
    described = control.name if score > CLEAR else f"{control.name} {control.hints}"
    other = " ".join(word for word in phrase(described)[:5] if says(word, "thing"))
    comes_first = control is form.typed_fields[0]
    is_anothers = value.kind == "name" and other and mentions(other, thing) < 0.5 and not comes_first
    return 0 if is_anothers or (value.kind == "name" and says(control.name, "signature")) else score


def _offers(value: Value, form: Form, overwriting: bool) -> list[tuple[float, list[Entry]]]:
    if not value.text and not value.mailed and value.field and not overwriting:  # "without a name"
        return [(_named(value, field), [Entry(field, value=value)]) for field in form.fields if field.editable]
    offers = _ticks(value, form)
    if not overwriting and (chip := chip_for(value, form.buttons)):
        offers.append((0.7, [Entry(chip, value=value)]))
    for control in form.fields:
        if value.field and (gate := gate_of(form.page, control)) and (is_typed(control) or control.options):
            chosen = option_for(value.text, control.options) if control.options else value.text
            if chosen and (fit := closeness(value.field, f"{gate.name} {control.name}")):
                offers.append((fit, [Entry(control, chosen, value=value)]))
        if is_list(control) or (control.options and not is_typed(control)):
            offers += _choices(value, control, form)
        elif control.role == "file":
            offers += [(0.8 + 0.2 * _named(value, control), [Entry(control, value.text, value=value)])] * (
                value.kind == "file"
            )
        elif is_typed(control) and _takes(control, value):
            offers += _typings(value, control, form, overwriting)
    return [(score - 0.04 * (entries[0].field.visibility == "hidden"), entries) for score, entries in offers]


def _takes(control: Control, value: Value) -> bool:
    kind = control.input_type
    if value.kind in ("file", "flag", "choice"):
        return False
    if value.kind == "password":  # a secret goes only where the label asks for one
        return kind == "password" or label_fit("password", control) >= CLEAR or label_fit(value.field, control) >= CLEAR
    if kind == "password":
        return label_fit(value.field, control) >= PLACED
    if kind == "number" or control.role == "spinbutton":
        return len(FIGURE.findall(value.text)) == 1 and value.kind not in ("name", "body", "date", "email", "url")
    if kind == "email":
        return "@" in value.text
    return kind not in TYPES["date"] or value.kind == "date" or label_fit(value.field, control) >= CLEAR


def _named(value: Value, control: Control) -> float:
    """The fit of the label: to the sentence's own word for the field, else to the usual words for such a value."""
    own = label_fit(value.field, control) if value.field else 0
    own = max([own, *(0.9 * label_fit(other, control) for other in stand_ins(value.field))])
    names = field_names(value.kind)
    general = not _says_where(value) or any(same_meaning(value.field, name) for name in names)
    usual = max((label_fit(name, control) * (1 - 0.02 * rank) for rank, name in enumerate(names)), default=0)
    return max(own, usual * (0.9 if not value.field else 0.8 if general else 0.58))


def _says_where(value: Value) -> bool:
    """The "for" of `a booking for "Kim"` is not the name of a field."""
    return value.field not in ("", "for", "with")


def _option_meant(value: Value, options: list[str], named: float) -> str | None:
    """Under a label unlike the step's, only the very option will do: the quantity 4 is not the rating "4 stars"."""
    if named or not _says_where(value) or value.kind == "choice":
        return option_for(value.text, options)
    return None if value.kind in ("number", "money") else option_for(value.text, options, whole=True)


def _typings(value: Value, control: Control, form: Form, overwriting: bool) -> list[tuple[float, list[Entry]]]:
    is_long = control.input_type in LONG
    score, text = _named(value, control), as_typed(value, control)
    if control.input_type in TYPES.get(value.kind, ()):
        alone = sum(other.input_type == control.input_type for other in form.fields) == 1
        score = max(score + 0.05, 0.75 if value.kind == "password" or (alone and not value.field) else 0.55)
    if says(label(control), "repeat") or (value.kind == "password" and says(label(control), "former")):
        score -= 0.3
    if value.kind == "body":
        longs = [other for other in form.fields if other.input_type in LONG]
        score = max(score + 0.05, 0.72 if len(longs) == 1 else 0.55) if is_long else score - 0.2 * bool(longs)
    elif value.kind == "name":
        score = _as_name(score, value, control, form)
    elif value.kind in ("number", "money") and not value.field and control.value and not FIGURE.search(control.value):
        score = 0
    if value.kind in ("number", "money") and score >= PLACED and _is_the_only_figure(control, form):
        score = max(score, CLEAR)
    if not overwriting and control.value and value.kind == "body":
        score -= 0.25 * any(other.input_type in LONG and not other.value for other in form.fields)
    if overwriting and control.value:
        if value.old and normal(value.old) == normal(control.value):
            score = max(score, 0.9) + 0.1
        elif value.mode != "set" and not is_long:
            text = _with_list_changed(control, value)
        elif is_long and (value.old or value.mode != "set" or (score < CLEAR and value.kind != "body")):
            edited = None if len(control.value) >= LONGEST_VALUE else rewritten(control.value, value)
            sure = score if value.mode == "add" else max(score, 0.75)
            return [] if edited is None else [(sure, [Entry(control, edited, value=value)])]
        score += 0.02
    return [(score + 0.01 * is_required(control), [Entry(control, text, value=value)])]


def _is_the_only_figure(control: Control, form: Form) -> bool:
    figures = [other for other in form.typed_fields if other.input_type == "number" or FIGURE.fullmatch(other.value)]
    return figures == [control]


def _as_name(score: float, value: Value, control: Control, form: Form) -> float:
    """A thing's name is asked for before its long text. A "Summary" after it describes the edit."""
    typed = form.typed_fields
    if (
        any(other.input_type in LONG for other in typed[: typed.index(control)])
        and label_fit(value.field or "name", control) < 0.85
    ):
        return score if label_fit("title", control) >= 0.85 else min(score, 0.4)
    is_blank = not control.value or begins_with(control.value, "stand-in")
    is_first = control is typed[0] and is_blank and (control.input_type in ("", "text") or len(typed) == 1)
    takes_a_name = is_required(control) or len(typed) <= 2 or not control.name or control.value
    return max(score + 0.03, 0.52) if is_first and takes_a_name else score


def _with_list_changed(control: Control, value: Value) -> str:
    held, advice = control.value, normal(f"{control.name} {control.hints} {control.description}")
    separator = " " if "," not in held and "comma" not in advice and (" " in held or "space" in advice) else ", "
    items, given = [item.strip() for item in held.split(separator.strip() or " ")], value.text.split(", ")
    kept = [item for item in items if item and normal(item) not in map(normal, given)]
    return separator.join(kept + given if value.mode == "add" else kept)


def _choices(value: Value, control: Control, form: Form) -> list[tuple[float, list[Entry]]]:
    named = _named(value, control)
    if value.kind in ("password", "file"):
        return []
    if value.kind == "body":  # the sentence did not say what it is
        option = None if value.field else option_for(value.text, control.options, whole=True)
        return [(0.75, [Entry(control, option, value=value)])] if option else []
    if value.mode == "remove":
        held = control.options if says(control.name, "chosen") else control.value.split(", ")
        option = option_for(value.text, held) if control.multiple else None
        return [(0.7 + 0.3 * named, [Entry(control, option, on=False, value=value)])] if option else []
    if value.kind == "flag":
        option = option_for(value.field, control.options) if value.text == "yes" else None
        answer = next((said for said in control.options if _answers(said, value)), None) if named >= CLEAR else None
        score = max(0.75, named) if answer else 0.75
        return [(score, [Entry(control, chosen, value=value)])] if (chosen := answer or option) else []
    if not control.options:  # they load as one types
        return [(named, [Entry(control, value.text, value=value)])] if value.field else []
    whole = _option_meant(value, control.options, named)
    parts = (
        [whole] if whole or not control.multiple else [option_for(p, control.options) for p in value.text.split(", ")]
    )
    if not all(parts):  # a list may fetch or make more options as one types
        is_open_ended = value.field and value.kind != "name" and (control.multiple or len(control.options) <= 2)
        typed = [Entry(control, part, value=value) for part in value.text.split(", ")]
        return [(0.72, typed)] if is_open_ended and named >= 0.85 else []
    # A new thing's name may happen to be that of something in a list. It does not belong there.
    score = named - 0.1 if value.kind == "name" else 0.7 + 0.3 * named - 0.05 * (control.multiple and len(parts) == 1)
    if value.kind == "name" and not value.field and not any(_asks_for(value, box) for box in form.typed_fields):
        score = max(score, 0.55 * bool(option_for(value.text, control.options, whole=True)))  # but a booking has none
    return [(score, [Entry(control, part or "", value=value) for part in parts])]


def _is_a_line(field: Control) -> bool:
    return field.input_type in ("", "text")


def _asks_for(name: Value, field: Control) -> bool:
    return _is_a_line(field) and (is_required(field) or not field.name or _named(name, field) >= PLACED)


def _answers(said: str, flag: Value) -> bool:
    """ "Off" and "Disabled" are both a no."""
    return says_only(said, "no" if says_only(flag.text, "no") else "yes")


def _ticks(value: Value, form: Form) -> list[tuple[float, list[Entry]]]:
    boxes = [control for control in form.fields if control.role in BOXES]
    if value.kind == "flag" or (value.field and value.kind != "choice" and says_only(value.text, "yes", "no")):
        on = not says_only(value.text, "no")
        same = [
            (label_fit(value.field, box), [Entry(box, on=on, value=value)])
            for box in boxes
            if on or box.role != "radio"
        ]
        other = [
            (0.72, [Entry(box, on=not on, value=value)])
            for box in boxes
            if opposed(value.field, box.name) and len(phrase(box.name)) <= 2 and box.role != "radio"
        ]
        answers = [
            (closeness(value.field, form.group_of(box)), [Entry(box, value=value)])
            for box in boxes
            if box.role == "radio" and _answers(box.name, value)
        ]
        return same + other + answers
    if value.kind in ("name", "body", "password", "file"):
        return []
    asked = [box for box in boxes if _says_where(value) and closeness(value.field, form.group_of(box)) >= CLEAR]
    boxes = asked or boxes  # two questions may have the same answers
    names = [box.name for box in boxes]
    whole = option_for(value.text, names)
    chosen = [whole] if whole else [option_for(part, names) for part in value.text.split(", ")]
    if not all(chosen):
        return []
    picked = [boxes[names.index(name or "")] for name in chosen]
    group = max(closeness(value.field, form.group_of(picked[0])), mentions(picked[0].hints, value.field) * 0.9)
    entries = [Entry(box, on=value.mode != "remove", value=value) for box in picked]
    if value.kind == "people" and value.mode == "set":
        entries += [Entry(box, on=False, value=value) for box in _fellows(picked[0], boxes) if box not in picked]
    return [(0.7 + 0.28 * group, entries)]


def _fellows(box: Control, boxes: list[Control]) -> list[Control]:
    """The ticked boxes of the same question."""
    question = re.sub(r"\d+", "", box.hints).split()
    return [b for b in boxes if b.role == "checkbox" and b.checked and re.sub(r"\d+", "", b.hints).split() == question]


def _repeats(placement: Placement, taken: set[str]) -> list[Entry]:
    """The fields that ask for a new password or an address a second time."""
    found = []
    for entry in placement.entries:
        kind = entry.value.kind if entry.value else ""
        for control in placement.form.typed_fields:
            again = says(f"{control.name} {control.hints}", "repeat")
            if control.ref in taken:
                continue
            if kind == "password" and control.input_type == "password":
                again = control.order > entry.field.order and not says(label(control), "former")
            if (
                again
                and kind in ("password", "email")
                and (control.input_type == kind or label_fit(kind, control) >= PLACED)
            ):
                found.append(Entry(control, entry.text, value=entry.value))
    return found
