"""Steps that name their control: one action each.

A name resolves exactly; else as part of one label, by plain synonym, or as the form's only submit button.
"""

from collections.abc import Callable, Iterator
from urllib.parse import urljoin

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.boards import in_column
from behave_vdd.customer.builtin.credentials import is_wall, may_sign_in, sign_in, sign_in_form
from behave_vdd.customer.builtin.errand import Errand, Halt, missing, stuck
from behave_vdd.customer.builtin.filling import enter
from behave_vdd.customer.builtin.forms import BOXES, Form, forms, is_list
from behave_vdd.customer.builtin.labels import CLEAR, label_fit, option_for
from behave_vdd.customer.builtin.placing import Entry
from behave_vdd.customer.builtin.quarry import Quarry
from behave_vdd.customer.builtin.screen import in_reach, is_furniture, is_repeated
from behave_vdd.customer.builtin.spelling import as_typed
from behave_vdd.customer.scent import is_search_box, label, leads_away, only_looks
from behave_vdd.evidence.actions import Action, Back, Drag, Hover, Press, Reload, Visit, Wait
from behave_vdd.evidence.events import Acted, Purpose
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import (
    begins_with,
    besides,
    closeness,
    mentions,
    opposed,
    phrase,
    same_meaning,
    says,
    stand_ins,
)
from behave_vdd.language.words import normal, plain

Fits = Callable[[Control], bool]
PATIENCE = 30  # seconds


def click(errand: Errand) -> None:
    control = resolve(errand, errand.intent.target, lambda c: not c.editable or c.role == "combobox", or_submit=True)
    purpose = _purpose(errand.page, control)
    _check(errand.click(control, purpose, confirm=True), control)


def fill(errand: Errand) -> None:
    value, name = _value(errand), errand.intent.target

    def takes_it(field: Control) -> bool:
        lacks_it = is_list(field) and len(field.options) > 1 and not option_for(value.text, field.options)
        return field.editable and not field.readonly and (not lacks_it or same_meaning(field.name, name))

    field = resolve(errand, name, takes_it)
    text = (is_list(field) and option_for(value.text, field.options)) or as_typed(value, field)
    enter(errand, Entry(field, text), _purpose_of_typing(errand.page, field))


def select(errand: Errand) -> None:
    text, name = _value(errand).text, errand.intent.target
    offering = [c for c in in_reach(errand.page) if option_for(text, c.options)]
    boxes = [c for c in in_reach(errand.page) if c.role in BOXES and same_meaning(c.name, text)]
    if len(boxes) == 1 and not any(label_fit(name, field) >= CLEAR for field in offering):
        enter(errand, Entry(boxes[0]))
        return
    if not name and len(offering) != 1:
        _check(errand.click(control := resolve(errand, text, lambda c: not c.editable), "enter"), control)
        return
    field = resolve(errand, name, lambda c: c.editable) if name else offering[0]
    option = option_for(text, field.options)
    if option is None and field.options and is_list(field):
        near = any(mentions(other, text) for other in field.options)
        raise (stuck if near else missing)(f'"{label(field)}" has no option "{text}". It has: {_some(field.options)}.')
    enter(errand, Entry(field, option or text, value=Value(text=text, kind="choice")))


def check(errand: Errand) -> None:
    intent, page = errand.intent, errand.page
    boxes = [control for control in in_reach(page) if control.role in BOXES]
    row = Quarry(intent.target, intent.thing)
    of_its_row = [box for box in boxes if row.holds(page, box)]
    if len(of_its_row) == 1 and not intent.place and not any(same_meaning(box.name, intent.target) for box in boxes):
        box = of_its_row[0]
    else:
        box = resolve(errand, intent.target, lambda c: c.role in BOXES)
    enter(errand, Entry(box, on=intent.verb == "check"))


def hover(errand: Errand) -> None:
    control = errand.reach(resolve(errand, errand.intent.target, lambda _: True))
    _check(errand.hands.do(Hover(ref=control.ref)), control)


def drag(errand: Errand) -> None:
    place, errand.intent = errand.intent.place, errand.intent.model_copy(update={"place": ""})
    source = resolve(errand, errand.intent.target, lambda _: True)
    column = in_column(errand.page, place)
    onto = column[-1] if column else resolve(errand, place, lambda _: True)
    _check(errand.hands.do(Drag(ref=source.ref, onto=onto.ref), "commit"), source)


def press_key(errand: Errand) -> None:
    field = _last_typed_in(errand)
    purpose: Purpose = "navigate"
    if field and errand.intent.target == "Enter":
        purpose = _purpose_of_typing(errand.page, field)
    _do(
        errand,
        Press(key=errand.intent.target, ref=field.ref if field else ""),
        "commit" if purpose == "enter" else purpose,
    )


def submit(errand: Errand) -> None:
    form = _form_in_use(errand)
    if form and (button := form.submit()):
        _check(errand.click(button, _purpose(errand.page, button), confirm=True), button)
    elif _last_typed_in(errand):
        errand.intent = errand.intent.model_copy(update={"target": "Enter"})
        press_key(errand)
    else:
        raise stuck('It is not clear which form to submit. Name its button, as in: I press "Save".')


def visit(errand: Errand) -> None:
    base, target = errand.hands.settings.base_url, errand.intent.target
    _do(errand, Visit(url=base if target == "/" else urljoin(base, target)))
    if is_wall(errand.page) and may_sign_in(errand) and not says(target, "sign-in") and target != "/":
        _sign_in_here(errand)


def reload(errand: Errand) -> None:
    _do(errand, Reload())


def back(errand: Errand) -> None:
    _do(errand, Back())


def come_back(errand: Errand) -> None:
    _do(
        errand,
        Reload()
        if errand.page.url.partition("#")[0] == errand.hands.settings.base_url
        else Visit(url=errand.hands.settings.base_url),
    )


def wait(errand: Errand) -> None:
    """For a time, or until some words show."""
    intent, clock = errand.intent, errand.hands.recorder
    seconds = PATIENCE if intent.target else intent.quantity * (60 if intent.thing == "minute" else 1)
    until = clock.now + seconds
    while not (intent.target and any(normal(intent.target) in normal(text.text) for text in errand.page.texts)):
        if clock.now >= until:
            if intent.target:
                raise stuck(f'"{intent.target}" did not show within {seconds} seconds.')
            return
        _do(errand, Wait(seconds=until - clock.now))


def resolve(errand: Errand, name: str, fits: Fits, *, or_submit: bool = False) -> Control:
    """The one control that the step names."""
    candidates = _in_place(errand, [control for control in in_reach(errand.page) if fits(control)])
    for exact, matches in _matches(errand, name, candidates, or_submit):
        if matches and (exact or not errand.exact_only):
            control = _the_one(errand, name, matches)
            if not exact:
                errand.hands.note(
                    "substitution", f'Took "{label(control)}" for "{name}".', asked=name, used=label(control)
                )
            return control
    if is_wall(errand.page) and may_sign_in(errand) and not _last_typed_in(errand):
        _sign_in_here(errand)
        return resolve(errand, name, fits, or_submit=or_submit)
    raise _absence(errand, name, candidates)


def _matches(
    errand: Errand, name: str, controls: list[Control], or_submit: bool
) -> Iterator[tuple[bool, list[Control]]]:
    wanted = phrase(name)
    yield True, [c for c in controls if normal(c.name).strip(" :*") == normal(name).strip(" :*")]
    yield True, [c for c in controls if c.name and phrase(c.name) == wanted]
    yield True, [c for c in controls if not c.name and mentions(c.hints, name) == 1]
    kept = [c for c in controls if not opposed(name, label(c))]
    yield False, [c for c in kept if same_meaning(c.name, name)]
    yield False, [c for c in kept if c.editable and phrase(c.name)[-len(wanted) :] == wanted]
    yield False, _best(name, [c for c in kept if mentions(c.name, name) == 1 and _adds_nothing_grave(name, c)])
    yield False, [c for c in kept if c.editable and set(wanted) <= set(phrase(c.name))]
    yield False, [c for c in kept if mentions(c.hints, name) == 1 and _adds_nothing_grave(name, c)]
    yield False, _best(name, [c for c in kept if mentions(c.name, name) >= 0.8 and _adds_nothing_grave(name, c)])
    yield False, [c for c in kept if c.editable and label_fit(name, c) >= CLEAR]
    if errand.intent.verb == "fill":
        yield False, [c for c in kept if any(label_fit(other, c) >= 0.6 for other in stand_ins(name))]
    if not errand.intent.quoted and (core := besides(name, "pointing")) and core != " ".join(wanted):
        yield False, _best(core, [c for c in kept if mentions(c.name, core) >= 0.8 and only_looks(c)])
    if or_submit and (form := _form_in_use(errand)) and says(name, "save", "onward", "sign-in", "sign-up", "search"):
        submits = [button for button in form.buttons if button.submits and button.visibility == "visible"]
        yield False, submits if len(submits) == 1 and not begins_with(label(submits[0]), "delete", "cancel") else []


def _best(name: str, controls: list[Control]) -> list[Control]:
    top = max((closeness(name, control.name) for control in controls), default=0)
    return [control for control in controls if closeness(name, control.name) == top]


def _adds_nothing_grave(name: str, control: Control) -> bool:
    """ "Delete account" is not the "Account" link."""
    return not says(control.name, "delete", "sign-out") or says(name, "delete", "sign-out")


def _the_one(errand: Errand, name: str, matches: list[Control]) -> Control:
    page, form, kind = errand.page, _form_in_use(errand), errand.intent.thing
    preferences: list[Fits] = [
        lambda c: c.visibility == "visible",
        lambda c: c.role == kind,
        lambda c: form is not None and _last_typed_in(errand) is not None and (c in form.buttons or c in form.fields),
        lambda c: not is_furniture(page, c),
        lambda c: not is_repeated(page, c),
    ]
    for prefers in preferences:
        matches = [control for control in matches if prefers(control)] or matches
    # Two links to one address are one way, and so are a form's top and bottom buttons.
    ways = {
        c.href if leads_away(c) else (c.form, c.name) if c.submits and not is_repeated(page, c) else c.ref
        for c in matches
    }
    if len(ways) > 1:
        raise stuck(f'{len(ways)} controls answer to "{name}". Say which, as in: I click "{name}" in the "…" row.')
    return matches[0]


def _in_place(errand: Errand, controls: list[Control]) -> list[Control]:
    page, place = errand.page, errand.intent.place
    if not place:
        return controls
    row = Quarry(place, errand.intent.place_kind)

    def in_named_part(control: Control) -> bool:
        parts = [control.heading, *(f"{r.kind} {r.name} {r.hints}" for r in page.around(control))]
        return any(mentions(part, besides(place, "area") or place) >= 0.8 for part in parts)

    inside = [c for c in controls if row.holds(page, c)] or [c for c in controls if in_named_part(c)]
    return inside or [control for control in controls if not is_repeated(page, control)]


def _absence(errand: Errand, name: str, candidates: list[Control]) -> Halt:
    """Missing counts against the product, so it is said only when nothing there could be the control."""
    page = errand.page
    disabled = [c for c in page.controls if c.disabled and same_meaning(c.name, name)]
    if disabled:
        return missing(f'"{name}" is disabled.')
    near = [
        label(c) for c in candidates if mentions(label(c), name) >= 0.3 or (c.visibility == "visible" and not label(c))
    ]
    elsewhere = any(
        same_meaning(text, name) for text in [*(c.name for c in page.controls), *(t.text for t in page.texts)]
    )
    described = f'"{name}"' not in plain(errand.clause.sentence.text) and not errand.clause.sentence.table
    if near or elsewhere or described or page.partial or is_wall(page):
        return stuck(f'Nothing usable here is clearly "{name}".' + (f" Nearest: {_some(near)}." if any(near) else ""))
    return missing(f'There is no "{name}" on this page. It has: {_some([label(c) for c in candidates])}.')


def _purpose(page: Page, control: Control) -> Purpose:
    wall = sign_in_form(page)
    if (wall and control in wall.buttons) or says(label(control), "sign-out"):
        return "sign-in"
    if control.submits == "get":
        return "search"
    if control.role in BOXES or control.editable:
        return "enter"
    saves = any(control is form.submit() for form in forms(page))
    return "navigate" if only_looks(control) and not saves else "commit"


def _purpose_of_typing(page: Page, field: Control) -> Purpose:
    wall = sign_in_form(page)
    return "search" if is_search_box(page, field) else "sign-in" if wall and field in wall.fields else "enter"


def _last_typed_in(errand: Errand) -> Control | None:
    own = [
        acted
        for acted in errand.hands.recorder.pack.all(Acted)
        if acted.actor != "inspector" and acted.purpose != "dismiss"
    ]
    last = own[-1] if own else None
    return (
        errand.current(last.control)
        if last and last.control and last.action.do in ("fill", "select", "check", "upload")
        else None
    )


def _form_in_use(errand: Errand) -> Form | None:
    shown, field = [form for form in forms(errand.page) if form.shown], _last_typed_in(errand)
    if field:
        return next((form for form in shown if field in form.fields), None)
    own = [form for form in shown if not is_furniture(errand.page, form.fields[0])]
    return own[0] if len(own) == 1 else None


def _sign_in_here(errand: Errand) -> None:
    if form := sign_in_form(errand.page):
        sign_in(errand, form)


def _value(errand: Errand) -> Value:
    return errand.intent.values[0] if errand.intent.values else Value(text="")


def _do(errand: Errand, action: Action, purpose: Purpose = "navigate") -> None:
    if error := errand.hands.do(action, purpose).error:
        raise stuck(error)


def _check(acted: Acted, control: Control) -> None:
    if acted.error:
        raise stuck(f'"{label(control)}" could not be used: {acted.error}')


def _some(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in list(dict.fromkeys(filter(None, names)))[:8]) or "nothing like it"
