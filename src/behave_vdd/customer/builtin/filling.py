"""Typing a placement into its form, then whatever else the form insists on."""

from behave_vdd.contract.plan import Value, ValueKind
from behave_vdd.customer.builtin.errand import Errand, stuck
from behave_vdd.customer.builtin.forms import BOXES, Form, form_with, gate_of, is_list, is_required, is_typed
from behave_vdd.customer.builtin.inventing import invented_choice, invented_text, is_unchosen
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.customer.builtin.placing import Entry
from behave_vdd.customer.builtin.screen import buttons
from behave_vdd.customer.scent import label
from behave_vdd.evidence.actions import Action, Check, Click, Fill, Press, Select, Upload
from behave_vdd.evidence.events import Purpose
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import begins_with, says
from behave_vdd.language.words import normal

OWN_DETAILS: tuple[ValueKind, ...] = ("email", "username")


def enter(errand: Errand, entry: Entry, purpose: Purpose = "enter") -> None:
    field = errand.current(entry.field) or entry.field
    if already_holds(field, entry) and not gate_of(errand.page, field):
        return
    if entry.value and not entry.text and is_list(field):  # it is to be left unanswered
        return
    if gate := gate_of(errand.page, field):
        enter(errand, Entry(gate), purpose)
    field = errand.reach(field)
    if field.multiple and not entry.on and says(field.name, "chosen"):
        errand.hands.do(Select(ref=field.ref, text=entry.text), purpose)
        _move_across(errand, field, "remove")
        return
    acted = errand.hands.do(_action(field, entry), purpose)
    if acted.error and is_typed(field) and isinstance(acted.action, Select):  # no suggestion came: free text will do
        acted = errand.hands.do(Fill(ref=field.ref, text=entry.text), purpose)
        if not acted.error and not _survives_leaving(errand, field, entry.text):
            raise stuck(f'"{label(field)}" does not take "{entry.text}". Give one of its options.')
    if acted.error:
        raise stuck(f'"{label(field)}" could not be filled in: {acted.error}')
    if field.multiple and says(field.name, "available"):
        _move_across(errand, field, "choose")


def complete(errand: Errand, form: Form, given: list[Entry], also: list[Control] | None = None) -> list[Entry]:
    """Answer the required fields that are still empty, and those in `also`. Returns what was entered."""
    form = form_with(errand.page, form.fields) or form
    answered = {label(entry.field) for entry in given}
    wanted = {label(field) for field in also or []}
    entries: list[Entry] = []
    for field in form.fields:
        # Blank rows that are all alike are spare ones, whatever their labels say.
        is_spare = field.role not in BOXES and sum(other.name == field.name != "" for other in form.fields) > 1
        is_spare |= errand.intent.verb == "change" and form.is_in_each_row(field)  # it is another row's
        is_open = field.visibility != "hidden" and not field.disabled and not is_spare
        needed = label(field) in wanted or (is_required(field) and is_open and _is_empty(field, form, entries))
        if needed and label(field) not in answered and _choose_unseen(errand, field):
            continue
        if needed and label(field) not in answered and (entry := _answer(errand, field, [*given, *entries])):
            enter(errand, entry)
            entries.append(entry)
    return entries


def _survives_leaving(errand: Errand, field: Control, text: str) -> bool:
    """A list that takes only its own options clears any other text when the focus moves on."""
    errand.hands.do(Press(key="Tab", ref=field.ref), "enter")
    shown = [*(other.text for other in errand.page.texts), *(f"{c.name} {c.value}" for c in errand.page.controls)]
    return any(normal(text) in normal(words) for words in shown)


def _choose_unseen(errand: Errand, field: Control) -> bool:
    """A list that draws its options only when it is opened gets its first. Returns whether it is dealt with."""
    if field.role != "combobox" or field.options or field.input_type not in ("", "search"):
        return False
    if errand.intent.verb == "change" and not field.error:  # it may hold a choice that it does not show as a value
        return True
    chosen = not errand.hands.do(Select(ref=errand.reach(field).ref, text=""), "enter").error
    if chosen:
        errand.hands.note("invented", f'Took the first option for "{label(field)}".', field=label(field))
    return chosen


def _action(field: Control, entry: Entry) -> Action:
    if field.role == "button":
        return Click(ref=field.ref)
    if field.role in BOXES:
        return Check(ref=field.ref, on=entry.on)
    if field.role == "file":
        return Upload(ref=field.ref, file=entry.text)
    is_one_option = entry.value and entry.value.kind in ("people", "text", "choice") and entry.text == entry.value.text
    picks = field.role == "combobox" and is_one_option
    if picks or not is_typed(field):
        return Select(ref=field.ref, text=entry.text, on=entry.on)
    return Fill(ref=field.ref, text=entry.text)


def already_holds(field: Control, entry: Entry) -> bool:
    if field.role in BOXES:
        return field.checked == entry.on
    if field.role == "button":
        return bool(field.checked) or field.selected
    return entry.on and field.input_type not in ("password", "file") and field.value == entry.text


def _move_across(errand: Errand, source: Control, way: str) -> None:
    """A pair of lists, "available" and "chosen", has an arrow between them."""
    near = sorted((b for b in buttons(errand.page) if not b.submits), key=lambda b: abs(b.order - source.order))
    if arrow := next((b for b in near[:4] if begins_with(label(b), way) and not says(b.name, "everything")), None):
        errand.click(arrow, "enter")


def _is_empty(field: Control, form: Form, entered: list[Entry]) -> bool:
    if field.role == "radio":
        group = [
            other for other in form.fields if other.role == "radio" and form.group_of(other) == form.group_of(field)
        ]
        return not any(other.checked or any(entry.field is other for entry in entered) for other in group)
    if field.role in BOXES:
        return not field.checked
    return is_unchosen(field) if is_list(field) else not field.value


def _answer(errand: Errand, field: Control, so_far: list[Entry]) -> Entry | None:
    locale = errand.hands.settings.locale
    if field.role in BOXES:
        return Entry(field)
    if field.role == "file":
        file = errand.known("file")
        return Entry(field, file.text) if file else None
    if remembered := _remembered(errand, field, so_far):
        return Entry(field, remembered)
    if field.input_type == "password" and errand.intent.verb not in ("sign-up", "create"):
        return None  # a made-up password would lock the person out, or be tried against their account
    text = invented_text(field, locale) if is_typed(field) else invented_choice(field, locale)
    if text is None:
        return None
    if field.input_type == "password":
        errand.hands.recorder.secrets.add(text, "PASSWORD")
    errand.hands.note("invented", f'Made up "{text}" for "{label(field)}".', field=label(field), value=text)
    return Entry(field, text)


def _remembered(errand: Errand, field: Control, so_far: list[Entry]) -> str:
    """What the person already knows or has just typed that answers the field."""
    if field.input_type == "password":
        typed = [entry.text for entry in so_far if entry.field.input_type == "password"]
        known = errand.known("password")
        if errand.intent.verb == "create" or (
            typed and not says(label(field), "former") and field.order > so_far[0].field.order
        ):
            return typed[-1] if typed else ""
        return known.text if known else ""
    if says(label(field), "repeat") and label_fit("email", field) >= CLEAR:
        return next((entry.text for entry in so_far if "@" in entry.text), "")
    if is_list(field) or field.error or _is_for_someone_else(errand):
        return ""
    for fact in reversed(errand.hands.facts):
        if fact.kind != "password" and label_fit(fact.field or _own_word(fact), field) >= CLEAR:
            return fact.text
    return ""


def _own_word(fact: Value) -> str:
    return fact.kind if fact.kind in OWN_DETAILS else ""


def _is_for_someone_else(errand: Errand) -> bool:
    return errand.intent.verb in ("create", "send") and says(errand.intent.thing, "person")
