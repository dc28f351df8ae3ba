"""A step's values, split or joined to match the fields that a form has for them."""

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.forms import Form
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.customer.builtin.spelling import split_time
from behave_vdd.language.lexicon import same_meaning


def to_suit(values: list[Value], form: Form) -> list[Value]:
    return [part for value in _names_to_suit(values, form) for part in _parts(value, form)]


def _parts(value: Value, form: Form) -> list[Value]:
    """A day and its time may have a field each, and so may the two ends of a move."""

    def asks_for(words: str) -> bool:
        return any(label_fit(words, field) >= CLEAR for field in form.fields)

    day, time = split_time(value.text) if value.kind == "date" else ("", "")
    types = {field.input_type for field in form.fields}
    if day and time and "datetime-local" not in types and ("time" in types or "date" in types):
        field = f"{value.field} time" if value.field in ("start", "end") else "time"
        return [value.model_copy(update={"text": day}), Value(text=time, field=field)]
    if value.old and not value.field and value.kind != "name" and asks_for("from") and asks_for("to"):
        return [Value(text=value.old, field="from"), Value(text=value.text, field="to")]
    return [value]


def _names_to_suit(values: list[Value], form: Form) -> list[Value]:
    """Split a person's name for a form that asks for it in two parts, and join it for one that does not."""
    parts = ("first name", "last name")
    in_two = all(any(label_fit(part, control) >= CLEAR for control in form.fields) for part in parts)
    given = [value for part in parts for value in values if same_meaning(value.field, part)]
    if len(given) == 2 and not any(label_fit(part, control) >= CLEAR for part in parts for control in form.fields):
        whole = Value(text=" ".join(value.text for value in given), field="full name", kind="name")
        return [whole, *(value for value in values if value not in given)]
    for value in values if in_two and not given else []:
        is_name = same_meaning(value.field, "full name") or (value.kind == "name" and value.field in ("", "name"))
        has_own = any(label_fit(value.field or "name", control) >= 0.85 for control in form.fields)
        if is_name and " " in value.text and not has_own:
            halves = [Value(text=t, field=part) for t, part in zip(value.text.rsplit(" ", 1), parts, strict=True)]
            return [*halves, *(other for other in values if other is not value)]
    return values
