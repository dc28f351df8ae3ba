"""Steps that fill in one form between them: "I add a tag / I set "Name" to "Red" / I press "Save"."""

from itertools import pairwise

from behave_vdd.contract.grammar.joining import sends_a_form
from behave_vdd.contract.grammar.shopping import applying, is_a_code
from behave_vdd.contract.model import Clause
from behave_vdd.contract.plan import Intent

_TYPING = ("fill", "select", "check", "uncheck")


def keep_forms_open(clauses: list[Clause]) -> None:
    """A step that would send its form must not, when a later step is the one that sends it."""
    _drop_second_sendings(clauses)
    _apply_codes_left_typed(clauses)
    _carry_quantities_to_the_basket(clauses)
    is_sent_later = False
    for clause in reversed(clauses):
        if clause.role != "goal" or not clause.plan or not clause.plan.understood:
            is_sent_later = False
            continue
        intents: list[Intent] = []
        for intent in reversed(clause.plan.intents):
            opened = _unsent(intent) if is_sent_later else []
            intents[:0] = opened or [intent]
            is_sent_later = sends_a_form(intent) or (is_sent_later and intents[0].verb in _TYPING)
        clause.plan.intents = intents


def _apply_codes_left_typed(clauses: list[Clause]) -> None:
    """To enter a coupon, and then do no more with its form, is to apply it."""
    for clause, following in pairwise(clauses):
        intents = clause.plan.intents if clause.plan else []
        is_left = following.plan is None or any(intent.verb == "buy" for intent in following.plan.intents[:1])
        if (
            is_left
            and intents
            and (last := intents[-1]).verb == "fill"
            and last.words == "enter"
            and is_a_code(last.target)
        ):
            intents[-1] = applying(last.values[0].text, last.target)
            intents[-1].expects_refusal = last.expects_refusal


def _carry_quantities_to_the_basket(clauses: list[Clause]) -> None:
    """ "I set the quantity to 2 and add it to the basket" does not change the product."""
    for chosen, added in pairwise(intent for clause in clauses if clause.plan for intent in clause.plan.intents):
        counts = [given.text for given in chosen.values if given.field.lower() == "quantity" and given.text.isdecimal()]
        is_its_own = chosen.verb in _TYPING or (chosen.verb == "change" and chosen.target in ("", added.target))
        if added.verb == "add-to-basket" and added.quantity == 1 and counts and is_its_own and not chosen.place:
            added.quantity = int(counts[0])
            if chosen.verb == "change" and len(chosen.values) == 1:
                chosen.verb, chosen.thing, chosen.target = "fill", "", "quantity"


def _drop_second_sendings(clauses: list[Clause]) -> None:
    """After a step that sent its own form, "I save it" has nothing left to do, and "I submit it" acts on the thing."""
    is_sent = False
    for intent in (intent for clause in clauses if clause.plan for intent in clause.plan.intents):
        if intent.verb == "submit" and is_sent:
            intent.verb = "operate" if intent.target else "wait"
        elif intent.verb in ("create", "change"):
            is_whole = bool(intent.values) and not _unsent(intent)
            is_sent = is_whole or (is_sent and intent.verb == "change")
        else:
            is_sent = intent.verb in ("delete", "sign-up", "send")


def _unsent(intent: Intent) -> list[Intent]:
    if (
        intent.verb == "change"
        and intent.words in ("set", "specify", "name", "provide")
        and all(given.field or given.kind == "name" for given in intent.values)
    ):
        return [
            Intent(verb="fill", words=intent.words, target=given.field or "name", values=[given])
            for given in intent.values
        ]
    if intent.verb == "create" and not intent.values:
        return [intent.model_copy(update={"verb": "open", "words": "new"})]
    return []
