"""Whether a thing is in a state, such as paid or closed."""

import re
from datetime import date

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import Text
from behave_vdd.language.conditions import is_state
from behave_vdd.language.lexicon import same_meaning, says
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.matching import equals, found, rival
from behave_vdd.verdict.checks.scopes import Scope
from behave_vdd.verdict.checks.views import View, record_of

_STATUS = re.compile(r"stat[eu]|stage|resolution|visib", re.IGNORECASE)
_ANSWERS = dict.fromkeys(("yes", "true", "✓", "✔"), True) | dict.fromkeys(("no", "false", "✗", "✘"), False)
FEWEST_STAGES = 3


def state_in(term: Term, texts: list[Text], scope: Scope, view: View, today: date) -> tuple[Text | None, list[Text]]:
    """The text that gives the state; else, the texts that speak against it."""
    if (switch := _switch(scope, view)) and (found(term, switch.text) or rival(term, switch.text)):
        return (switch, []) if found(term, switch.text) else (None, [switch])
    # "Email: Confirmed" is the state of the email, and of nothing else.
    labelled = [text for text in texts if term.label and same_meaning(text.column, term.label)]
    texts = labelled or [
        t for t in texts if t.column.lower() not in ("email", "phone") or not any(map(is_status, texts[:50]))
    ]
    if scope.anchor and not scope.own_page and is_state(scope.anchor.heading) and not any(map(is_status, texts)):
        texts = [*texts, Text(text=scope.anchor.heading, column="Status")]  # a list that is grouped by state
    stated = _state(term, about_now(texts, scope, view), scope, today)
    return stated if any(stated) else _state(term, _ticks(scope, view), scope, today)


def is_status(text: Text) -> bool:
    return _STATUS.search(text.column) is not None and text.kind != "button"


def about_now(texts: list[Text], scope: Scope, view: View) -> list[Text]:
    """Without a progress bar's stages, which name every state. Beside a status, also without prose and history."""
    page = view.page
    has_status = any(map(is_status, texts))
    own = page.enclosing(scope.anchor, "item") if scope.anchor else None

    def is_current(text: Text) -> bool:
        item = page.enclosing(text, "item")
        if item and item is not own and re.search(r"\(\d+\)$", text.text):  # "Pending (3)" counts others
            return False
        if text.column or text is scope.anchor or not item or item is own or item.parent is None:
            return bool(text.column) or text is scope.anchor or not has_status or len(text.text.split()) < 3
        neighbours = page.texts_in(page.regions[item.parent])[:12]
        stages = sum(is_state(other.text) or bool(re.fullmatch(r"\w+ed", other.text)) for other in neighbours)
        return stages < FEWEST_STAGES and not (has_status and scope.own_page and stages > 1)

    return [text for text in texts if is_current(text)]


def _state(term: Term, texts: list[Text], scope: Scope, today: date) -> tuple[Text | None, list[Text]]:
    stated = [text for text in texts if text.kind not in ("button", "label") and len(text.text) < 80]
    # A link called "Open" or "Archived" may lead anywhere.
    stated = [text for text in stated if text.kind != "link" or _STATUS.search(text.column)]
    captions = {text.column for text in texts}
    stated = [text for text in stated if text.column or text.text not in captions]
    stated = [text for text in stated if text is not scope.anchor or re.search(r"[(\[]", text.text)]
    answered = ((text, _ANSWERS.get(normal(text.text))) for text in texts if text.column)
    stated += [t.model_copy(update={"text": "not " * (not yes) + t.column}) for t, yes in answered if yes is not None]
    stated += [held for held in scope.fields if len(held.text) < 40 and not says(held.column, "bulk", "search")]
    agreeing = [text for text in stated if found(term, text.text, today)]
    against = [text for text in stated if rival(term, text.text, today)]
    return (agreeing[0], []) if agreeing and not against else (None, [] if agreeing else against)


def _switch(scope: Scope, view: View) -> Text | None:
    """The switch that goes by the subject's name. Like any field, it counts only on an untouched page."""
    name = scope.anchor.text if scope.anchor and scope.with_fields else ""
    named = [c for c in view.page.controls if name and c.checked is not None and equals(c.name, name)]
    return Text(text="on" if named[0].checked else "off", box=named[0].box) if len(named) == 1 else None


def _ticks(scope: Scope, view: View) -> list[Text]:
    """The one box in a thing's row says whether it is done. Like any field, it counts only on an untouched page."""
    record = record_of(view, scope.anchor) if scope.anchor and scope.with_fields else None
    boxes = [control for control in view.page.controls_in(record) if control.role == "checkbox"] if record else []
    if len(boxes) != 1 or re.search(r"select|bulk", f"{boxes[0].name} {boxes[0].hints}", re.IGNORECASE):
        return []
    return [Text(text="done" if boxes[0].checked else "not done", region=boxes[0].region, box=boxes[0].box)]
