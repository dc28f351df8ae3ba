"""The customer that needs no model. It acts only on a step that was fully read, and only through `Hands`."""

from collections.abc import Callable
from dataclasses import replace

from behave_vdd.contract.model import Clause
from behave_vdd.contract.plan import Intent, Value, Verb
from behave_vdd.customer.builtin import access, literal, shopping
from behave_vdd.customer.builtin.altering import Alteration
from behave_vdd.customer.builtin.creating import Creation
from behave_vdd.customer.builtin.credentials import sign_in_form, sign_in_links
from behave_vdd.customer.builtin.errand import DONE, Errand, Halt, missing
from behave_vdd.customer.builtin.explorer import Explorer, NoWay, Trail
from behave_vdd.customer.builtin.narrowing import Searching
from behave_vdd.customer.builtin.redeeming import Redeeming, code_in
from behave_vdd.customer.builtin.screen import is_about
from behave_vdd.customer.builtin.sorting import Sorting
from behave_vdd.customer.builtin.visiting import Downloading, Opening
from behave_vdd.customer.hands import Hands, Outcome
from behave_vdd.evidence.actions import Visit
from behave_vdd.evidence.events import Acted
from behave_vdd.language.lexicon import mentions, says, says_only

__all__ = ["pursue", "without_a_model"]


def pursue(clause: Clause, hands: Hands) -> Outcome:
    """Carry out a goal or reach a precondition."""
    if clause.plan is None or not clause.plan.understood:
        return Outcome("stuck", clause.problem or "The step was not understood. Reword it, or set `model`.")
    return _carry_out(clause, clause.plan.intents, hands, exact_only=False)


def without_a_model(clause: Clause, hands: Hands) -> Outcome | None:
    """Take a literal step or a plain sign-in, if it has one exact match. None leaves the step to a model."""
    if clause.plan is None or not clause.plan.understood:
        return None
    can_sign_in = bool(sign_in_form(hands.page) or sign_in_links(hands.page))
    if not all(intent.verb in LITERAL or (intent.verb == "sign-in" and can_sign_in) for intent in clause.plan.intents):
        return None
    earlier = len(hands.recorder.pack.all(Acted))
    outcome = _carry_out(clause, clause.plan.intents, hands, exact_only=True)
    wrote = any(acted.purpose == "commit" for acted in hands.recorder.pack.all(Acted)[earlier:])
    return outcome if outcome.ending in ("done", "refused") or wrote else None


def _carry_out(clause: Clause, intents: list[Intent], hands: Hands, *, exact_only: bool) -> Outcome:
    hands.clear_the_way()
    try:
        for intent in intents:
            (LITERAL | GOALS)[intent.verb](Errand(hands, clause, intent, exact_only))
    except Halt as halt:
        return halt.outcome
    return DONE


def _create(errand: Errand) -> None:
    goal = Creation(errand)
    explorer = Explorer(errand, goal)
    try:
        explorer.run()
    except NoWay:
        lists = [spot for spot in explorer.visited if spot.trail.within or is_about(spot.page, goal.thing) >= 0.8]
        if not errand.intent.expects_refusal or not lists or any(spot.trail.promise for spot in explorer.visited):
            raise
        explorer.return_to(lists[0])
        raise missing(f"This page offers no way to {goal.topic}.") from None
    if goal.left:  # the first form made the thing, and its own page takes the rest
        named = next(value for value in errand.intent.values if value not in goal.left)
        rest = Intent(verb="change", words="edit", thing=goal.thing, target=named.text, quoted=True, values=goal.left)
        _alter(replace(errand, intent=rest))


def _operate(errand: Errand) -> None:
    intent = errand.intent
    if code := code_in(intent):
        Explorer(errand, Redeeming(errand, code)).run()
    elif intent.words == "move" and [value.field for value in intent.values] == ["to"]:
        there = Value(text=intent.values[0].text, kind="choice")
        _alter(replace(errand, intent=intent.model_copy(update={"verb": "change", "values": [there]})))
    elif says_only(intent.words, "remark") and intent.values:  # to review something is to make a review
        remark = Intent(verb="create", words=intent.words, thing=intent.words, values=intent.values)
        _create(replace(errand, intent=remark.model_copy(update={"place": intent.target, "place_kind": intent.thing})))
    elif intent.words == "submit":
        _submit(errand)
    else:
        _alter(errand)


def _submit(errand: Errand) -> None:
    """What was just saved may still have to be submitted, or saving it may have been just that."""
    last = errand.hands.recorder.pack.all(Acted)[-1:]
    saved = last[0].control if last and last[0].purpose == "commit" else None
    if saved and mentions(saved.name, "submit") == 1:
        return
    there = errand.page.url
    try:
        _alter(errand)
    except NoWay:
        if saved is None or errand.hands.do(Visit(url=there), "backtrack").error:
            raise


def _change(errand: Errand) -> None:
    """Who is in which group may be kept with the group rather than with the member."""
    try:
        _alter(errand)
    except NoWay:
        intent = errand.intent
        holder = intent.values[0] if len(intent.values) == 1 else None
        if holder and not intent.target and says(holder.field, "plan"):  # each plan has a button of its own
            plan = Intent(verb="operate", words="switch", thing=holder.field, target=holder.text, quoted=True)
            _alter(replace(errand, intent=plan))
            return
        if holder is None or holder.mode == "set" or not says(holder.field, "container"):
            raise
        there = Intent(verb="delete", words="remove", thing=intent.thing, place=holder.text, place_kind=holder.field)
        if holder.mode == "remove":
            _alter(replace(errand, intent=there.model_copy(update={"target": intent.target, "quoted": intent.quoted})))
        else:
            member = [Value(text=intent.target, field=intent.thing, kind="people")]
            _create(
                replace(errand, intent=there.model_copy(update={"verb": "create", "words": "add", "values": member}))
            )


def _alter(errand: Errand) -> None:
    goal = Alteration(errand)
    explorer = Explorer(errand, goal, Trail(within=goal.quarry is None))
    try:
        explorer.run()
    except NoWay:
        quarry = goal.quarry
        own = [
            spot
            for spot in explorer.visited
            if quarry and (quarry.is_subject_of(spot.page) or quarry.records(spot.page))
        ]
        if not errand.intent.expects_refusal or not own or any(spot.trail.promise > 0.9 for spot in explorer.visited):
            raise
        explorer.return_to(own[-1])
        raise missing(f"This page offers no way to {goal.topic}.") from None


def _send(errand: Errand) -> None:
    """What already exists, such as an invoice, is sent by a control of its own."""
    intent = errand.intent
    if intent.target and intent.thing and not intent.values and not says(intent.thing, "remark", "post", "invitation"):
        _alter(replace(errand, intent=intent.model_copy(update={"verb": "operate"})))
    else:
        _create(errand)


def _search(errand: Errand) -> None:
    Explorer(errand, Sorting(errand) if says_only(errand.intent.words, "sorting") else Searching(errand)).run()


def _open(errand: Errand) -> None:
    Explorer(errand, Opening(errand)).run()


LITERAL: dict[Verb, Callable[[Errand], None]] = {
    "click": literal.click,
    "fill": literal.fill,
    "select": literal.select,
    "check": literal.check,
    "uncheck": literal.check,
    "press-key": literal.press_key,
    "hover": literal.hover,
    "drag": literal.drag,
    "visit": literal.visit,
    "reload": literal.reload,
    "back": literal.back,
    "submit": literal.submit,
    "return": literal.come_back,
    "wait": literal.wait,
}
GOALS: dict[Verb, Callable[[Errand], None]] = {
    "sign-in": access.sign_in_as_asked,
    "sign-out": access.sign_out,
    "sign-up": access.sign_up,
    "recover": access.recover,
    "follow-mail": access.follow_mail,
    "create": _create,
    "upload": _create,
    "send": _send,
    "change": _change,
    "delete": _alter,
    "operate": _operate,
    "open": _open,
    "find-out": _open,
    "search": _search,
    "download": lambda errand: Explorer(errand, Downloading(errand)).run(),
    "add-to-basket": shopping.add_to_basket,
    "buy": shopping.buy,
}
