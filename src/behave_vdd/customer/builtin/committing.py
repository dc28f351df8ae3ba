"""Sending a write once, and seeing it through: repairs, confirmations and the pages that follow."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.errand import Errand, Halt, identity, refused, stuck
from behave_vdd.customer.builtin.filling import complete, enter
from behave_vdd.customer.builtin.forms import (
    BOXES,
    LONG,
    Form,
    adder_of,
    carries,
    form_with,
    forms,
    is_typed,
    only_backs_out,
)
from behave_vdd.customer.builtin.insisting import prove_intent, unlock
from behave_vdd.customer.builtin.placing import Entry, Placement, place
from behave_vdd.customer.builtin.screen import (
    buttons,
    complaints,
    denies_access,
    headlines,
    is_furniture,
    is_repeated,
    path,
    texts_in_view,
)
from behave_vdd.customer.scent import label, leads_away
from behave_vdd.evidence.actions import Press, Wait
from behave_vdd.evidence.events import Acted, Announced, Purpose, Requested
from behave_vdd.evidence.page import Control, Page
from behave_vdd.language.lexicon import begins_with, mentions, same_meaning, says

MOST_PAGES = 8
MOST_REPAIRS = 2


def submit(errand: Errand, placement: Placement, also: list[Control] | None = None) -> list[Value]:
    """Fill in and send a form, and any that follow it. Returns the values for which no page had a field."""
    for _ in range(MOST_PAGES):
        before, acted = send_form(errand, placement, also)
        following = _following_page(errand, placement, before, acted)
        if following is None:
            return placement.left
        placement, also = following, None
    raise stuck(f"The form still goes on after {MOST_PAGES} pages.")


def press(errand: Errand, control: Control, values: list[Value] | None = None) -> list[Value]:
    """Use a control that writes, answer what it asks, and confirm. Returns the values that found no field."""
    control = errand.reach(control)
    before = errand.page
    acted = commit(errand, control)
    check_accepted(errand, before, acted)
    nothing_sent = not errand.wrote(acted)
    for form in _new_forms(errand.page, before):
        is_a_step = _is_a_step(errand.page) or _goes_on_with_it(errand, form, before)
        if not (nothing_sent or is_a_step):
            continue
        placement = place(values or [], form)
        button = form.submit(errand.intent.words)
        finishes_it = button is not None and errand.intent.verb != "change" and carries(button, errand.intent.words)
        asks = placement.entries or (not values and (_asks_to_confirm(errand, before) or is_a_step or finishes_it))
        if asks and button and not _confirmation(errand, before, acted, with_form=False):
            if placement.left and not (is_a_step or any(begins_with(label(b), "onward") for b in form.buttons)):
                return placement.left  # the last page, and not everything would be saved
            return submit(errand, placement)
    confirm(errand, before, acted)
    return values or []


def by_prompt(errand: Errand) -> Callable[[], None] | None:
    """If the last click asked for one value in the browser's own box, how to answer it."""
    for acted in errand.hands.recorder.pack.all(Acted)[-1:] if len(errand.intent.values) == 1 else []:
        if acted.control and any(isinstance(e, Announced) and e.tone == "prompt" for e in errand.caused(acted)):
            return partial(_answer_prompt, errand, acted.control)
    return None


def _answer_prompt(errand: Errand, control: Control) -> None:
    before = errand.page
    check_accepted(errand, before, commit(errand, control, errand.intent.values[0].text))


def commit(errand: Errand, control: Control, answer: str = "") -> Acted:
    control = errand.reach(control)
    key = _key(errand.page, control)
    if key in errand.sent:
        raise stuck(f'"{label(control)}" was already used once, and using it again might write twice.')
    errand.sent.add(key)
    # Saving something new never needs a yes, unless it is about to replace something.
    careful = errand.intent.verb == "create" and not answer
    purpose: Purpose = "navigate" if control.submits == "get" and careful else "commit"
    acted = errand.click(control, purpose, confirm=not careful, answer=answer)
    asked = [e.text for e in errand.caused(acted) if isinstance(e, Announced) and e.channel == "dialog"]
    if careful and asked and not errand.wrote(acted) and errand.current(control):
        if says(asked[-1], "collision", "failure"):
            raise refused(asked[-1])
        acted = errand.click(control, "commit", confirm=True)
    if acted.error:
        raise stuck(f'"{label(control)}" could not be used: {acted.error}')
    return acted


def confirm(errand: Errand, before: Page, acted: Acted) -> None:
    """Say yes to "Are you sure?", on a page, in a dialog or on the button itself."""
    for _ in range(2):
        if _asks_to_confirm(errand, before):
            unlock(errand)
        if (button := _confirmation(errand, before, acted)) is None:
            return
        prove_intent(errand, button)
        before = errand.page
        acted = commit(errand, button)
        check_accepted(errand, before, acted)


def check_accepted(errand: Errand, before: Page, acted: Acted) -> None:
    if denies_access(errand.page) and not denies_access(before):
        raise refused(next(iter(complaints(errand.page) or headlines(errand.page)), "Access was denied."))
    if said := [text for text in _objections(errand, before, acted) if says(text, "failure")]:
        raise refused(" ".join(said))


def send_form(
    errand: Errand, placement: Placement, also: list[Control] | None = None, button: Control | None = None
) -> tuple[Page, Acted]:
    """Fill in one form and send it, answering differently what the product rejects of our own making."""
    form, given = placement.form, placement.entries
    awaits_input = any(c.disabled and c.form == form.fields[0].form and not c.editable for c in form.page.controls)
    saves_itself = len(given) == 1 and not (button or awaits_input or form.submit(errand.intent.words))
    for entry in given:
        enter(errand, entry, "commit" if saves_itself and not is_typed(entry.field) else "enter")
        _add_to_list(errand, form, entry)
    if placement.awaits_options:
        given += _enter_the_rest(errand, placement)
    made_up = complete(errand, form, given, also)
    for repairs in range(MOST_REPAIRS + 1):
        form = form_with(errand.page, form.fields) or form
        before = errand.page
        acted = commit(errand, button) if button else _press_submit(errand, form, given)
        again = form_with(errand.page, form.fields)
        said = _objections(errand, before, acted, repeated=repairs > 0) if again else []
        if not again or not said or (errand.page.status or 0) >= 500:
            check_accepted(errand, before, acted)
            break
        faulty = _faulty_fields(again, said, given)
        if not faulty or repairs == MOST_REPAIRS:
            raise _rejection(again, " ".join(said), given)
        errand.sent.clear()  # the product refused it, so nothing was written
        for entry in given + [entry for entry in made_up if entry.field.input_type == "password"]:
            enter(errand, entry)
        kept = [entry for entry in made_up if label(entry.field) not in map(label, faulty)]
        made_up = kept + complete(errand, again, given + kept, faulty)
    placement.entries = given + made_up
    return before, acted


def _enter_the_rest(errand: Errand, placement: Placement) -> list[Entry]:
    """Times come once a day is chosen, and towns once a country is."""
    form = form_with(errand.page, placement.form.fields) or placement.form
    taken = {label(entry.field) for entry in placement.entries}
    free = [field for field in form.fields if label(field) not in taken]
    rest = place(placement.left, Form(form.page, free or form.fields[:1], form.buttons))
    if rest.left and not any(begins_with(label(button), "onward") for button in form.buttons):
        raise stuck(f'The form does not offer "{rest.left[0].text}", so it was not sent.')
    placement.left = rest.left
    for entry in rest.entries:
        enter(errand, entry)
    return rest.entries


def _rejection(form: Form, said: str, given: list[Entry]) -> Halt:
    """It is the product's refusal only if it is about what the step gave, as the step gave it."""
    blamed = {label(field) for field in form.fields if field.error}
    theirs = [entry.value for entry in given if entry.value and label(entry.field) in blamed]
    if blamed and not theirs:
        return stuck(f"{said} Give its value in the step.")
    if any(value.kind == "date" for value in theirs) and says(said, "date-format"):
        return stuck(f"{said} Write the date as that field wants it.")
    return refused(said)


def _add_to_list(errand: Errand, form: Form, entry: Entry) -> None:
    field = errand.current(entry.field)
    if field and is_typed(field) and field.value and (adder := adder_of(errand.page, field)):
        saver = form.submit(errand.intent.words)
        if saver and saver.ref != adder.ref and entry.value and entry.value.kind not in ("name", "body"):
            errand.click(adder, "enter")


def _press_submit(errand: Errand, form: Form, given: list[Entry]) -> Acted:
    last = given[-1].field if given else None
    button = form.submit(errand.intent.words, last)
    if button and says(label(button), "draft") and not says(errand.clause.sentence.text, "draft"):
        button = form.submit("publish", last)
    for ticked in errand.hands.recorder.pack.all(Acted)[-1:] if last and button and button.form != last.form else []:
        if ticked.action.do in ("check", "select") and errand.wrote(ticked) and len(given) == 1:
            return ticked  # it was saved at once, and the button belongs to something else
    if button:
        return commit(errand, button)
    typed = [entry.field for entry in given if entry.field in form.typed_fields or entry.field.role == "textbox"]
    if typed and (field := errand.current(typed[-1])):
        saves_on_leaving = field.input_type in LONG and errand.intent.verb == "change"
        return errand.hands.do(Press(key="Tab" if saves_on_leaving else "Enter", ref=field.ref), "commit")
    for latest in errand.hands.recorder.pack.all(Acted)[-1:]:  # it may save as one goes
        if not errand.wrote(latest):
            errand.hands.do(Wait(seconds=2))
        if errand.wrote(latest):
            return latest
    raise stuck("The form has no button that saves it.")


def _objections(errand: Errand, before: Page, acted: Acted, *, repeated: bool = False) -> list[str]:
    """What the product found wrong with this action. A warning that was there before it is not that."""
    toasts = [
        e.text for e in errand.caused(acted) if isinstance(e, Announced) and e.channel == "toast" and e.tone == "error"
    ]
    old = [] if repeated else complaints(before)
    of_fields = any(control.error for control in errand.page.controls)
    said = [text for text in complaints(errand.page) if text not in old or (of_fields and not errand.wrote(acted))]
    if any(text.tone == "success" and text not in before.texts for text in errand.page.texts):
        return []
    return list(dict.fromkeys(said + toasts))


def _faulty_fields(form: Form, said: list[str], given: list[Entry]) -> list[Control]:
    """The fields complained of, if every one is ours to answer differently."""
    blamed = [field for field in form.fields if field.error] or [
        field
        for field in form.fields
        if field.name and field.role not in BOXES and any(mentions(text, field.name) == 1 for text in said)
    ]
    if not blamed and any(says(text, "required") for text in said):
        blamed = [field for field in form.typed_fields if not field.value and field.visibility == "visible"]
        return [field for field in blamed if label(field) not in {label(entry.field) for entry in given}]
    stated = {label(entry.field) for entry in given if entry.value}
    return [] if any(label(field) in stated for field in blamed) else blamed


def _following_page(errand: Errand, sent: Placement, before: Page, acted: Acted) -> Placement | None:
    """The next page of the same form, if there is one. A last confirmation is given on the way."""
    went_on = acted.control is not None and begins_with(label(acted.control), "onward")
    unfinished = went_on or not errand.wrote(acted) or _is_a_step(errand.page)
    for form in _new_forms(errand.page, before):
        placement = place(sent.left, form, thing=errand.intent.thing)
        button = form.submit(errand.intent.words)
        if button is None or _key(errand.page, button) in errand.sent:
            continue
        goes_on = begins_with(label(button), "onward")
        if placement.left and unfinished and not goes_on:
            continue  # the last page, and not everything would be saved
        if placement.entries or unfinished:
            return placement
    if went_on and not sent.left:
        _go_on(errand, before)
    elif not sent.left:
        confirm(errand, before, acted)
    return None


def _go_on(errand: Errand, before: Page) -> None:
    """Pages of a flow that have nothing to fill in, such as a review."""
    for _ in range(MOST_PAGES):
        ends = [b for b in _new_buttons(errand.page, before) if begins_with(label(b), "onward", "save", "affirm")]
        ends = [
            b
            for b in ends
            if not leads_away(b) and not says(label(b), "aside") and _key(errand.page, b) not in errand.sent
        ]
        if not ends or any(text.tone == "success" for text in errand.page.texts):
            return
        before = errand.page
        check_accepted(errand, before, commit(errand, ends[0]))
        if not begins_with(label(ends[0]), "onward"):
            return


def _goes_on_with_it(errand: Errand, form: Form, before: Page) -> bool:
    """The page that came has one thing to do, whose button is the goal's own verb, and nothing says it is done."""
    button, page = form.submit(errand.intent.words), errand.page
    own = [other for other in forms(page) if other.shown and not is_furniture(page, other.fields[0])]
    is_bare_verb = button is not None and same_meaning(label(button), errand.intent.words)
    is_over = page.url == before.url or any(text.tone == "success" for text in page.texts)
    return errand.intent.verb == "operate" and is_bare_verb and len(own) == 1 and not is_over


def _is_a_step(page: Page) -> bool:
    return any(says(text.text, "step") and len(text.text) < 80 for text in texts_in_view(page))


def _new_forms(page: Page, before: Page) -> list[Form]:
    old = {identity(control) for control in before.controls if control.visibility == "visible"}
    return [
        form
        for form in forms(page)
        if form.shown
        and not is_furniture(page, form.fields[0])
        and not is_repeated(page, form.fields[-1])
        and any(identity(field) not in old for field in form.fields if field.visibility == "visible")
    ]


def _new_buttons(page: Page, before: Page) -> list[Control]:
    moved = page.url != before.url or page.overlay != before.overlay
    old = Counter(identity(control) for control in before.controls if control.visibility == "visible")
    now = Counter(identity(control) for control in page.controls if control.visibility == "visible")
    return [
        button
        for button in buttons(page)
        if button.visibility == "visible"
        and (now[identity(button)] > old[identity(button)] or (moved and not leads_away(button)))
        and (page.overlay is not None or not is_repeated(page, button))  # each row may have a dialog of its own
    ]


def _asks_to_confirm(errand: Errand, before: Page) -> bool:
    page, old = errand.page, {text.text for text in before.texts}
    if page.overlay is not None and (before.overlay is None or headlines(page) != headlines(before)):
        return True
    asks = any(says(text.text, "question") for text in page.texts if text.text not in old and text.tone != "success")
    verb = "delete" if errand.intent.verb == "delete" else errand.intent.words
    return asks or any(mentions(line, verb) >= 0.9 for line in headlines(page) if line not in headlines(before))


def _confirmation(errand: Errand, before: Page, acted: Acted, *, with_form: bool = True) -> Control | None:
    page, intent = errand.page, errand.intent
    own = errand.page.control(acted.control.ref) if acted.control and page.url == before.url else None
    wrote = errand.wrote(acted)
    if own and acted.control and not wrote and own.name != acted.control.name and says(own.name, "affirm", "question"):
        return own
    asked = _asks_to_confirm(errand, before)
    if wrote and not (asked and any(says(text.text, "question") for text in texts_in_view(page))):
        return None
    reloaded = any(isinstance(event, Requested) and event.resource == "document" for event in errand.caused(acted))
    in_place = page.url == before.url and not reloaded  # a link that writes and comes back has asked nothing
    verb = "delete" if intent.verb == "delete" else intent.words

    def agrees(button: Control) -> int:
        name = label(button)
        if _key(page, button) in errand.sent or (acted.control and button.ref == acted.control.ref):
            return 0
        if only_backs_out(page, button):  # unless it is "Keep" that does
            return int(mentions(name, verb) == 1 and any(begins_with(b.name, "keeping") for b in buttons(page)))
        if verb and mentions(name, verb) >= 0.9 and not begins_with(name, "no"):
            return 3 * (asked or in_place)
        if begins_with(name, "cancel", "keeping") or (intent.verb != "delete" and says(name, "delete")):
            return 0
        if begins_with(name, "affirm"):
            return 2 * (asked or in_place)
        return (
            asked and not wrote and not leads_away(button) and (begins_with(name, "save") or button.submits == "post")
        )

    offered = [b for b in _new_buttons(page, before) if agrees(b) and not is_furniture(page, b)]
    best = max(offered, key=lambda button: (not leads_away(button), agrees(button)), default=None)
    if best and not with_form and any(best in form.buttons for form in forms(page)) and intent.verb != "delete":
        return None
    return best


def _key(page: Page, control: Control) -> tuple[str, ...]:
    asked = [label(other) for other in page.controls if other.editable and other.visibility == "visible"]
    return (
        path(page.url),
        str(page.overlay is None),
        label(control),
        control.heading,
        page.record_text(control)[:80],
        *asked,
    )
