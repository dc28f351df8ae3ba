"""Sums, counts, enrolments, codes and baskets, which are handled alike under many verbs."""

from collections.abc import Callable

from behave_vdd.contract.grammar import amounts, creating, literal, shopping
from behave_vdd.contract.grammar.parse import Parse
from behave_vdd.contract.grammar.patterns import fits
from behave_vdd.contract.plan import Intent
from behave_vdd.language.nouns import BASKETS, DOCUMENTS, SHORTLISTS, among, ends_in

_USES = ("apply", "use", "redeem")


def frame_for(parse: Parse) -> Callable[[Parse], list[Intent]] | None:
    if amounts.is_dealing(parse):
        return amounts.dealing
    if parse.statement.sense in ("move", "operate", "") and amounts.is_counted(parse):
        return amounts.counted
    if creating.is_enrolment(parse):
        return creating.enrol
    if _applies_what_was_typed(parse):
        return literal.submit
    return _in_a_shop(parse)


def _applies_what_was_typed(parse: Parse) -> bool:
    has_typed = any(intent.verb == "fill" for intent in parse.memory.intents[-1:])
    return has_typed and parse.verb in _USES and fits("(it|the ... (code|coupon|voucher))", parse.statement.rest)


def _in_a_shop(parse: Parse) -> Callable[[Parse], list[Intent]] | None:
    verb, found = parse.verb, parse.object
    goal = parse.peek("to", where=lambda phrase: among(phrase.noun.words.lower(), BASKETS | SHORTLISTS))
    is_a_code = found.proper and (shopping.is_a_code(found.kind) or (verb in _USES and found.kind == "code"))
    if is_a_code and (verb in _USES or (verb == "add" and goal)):
        return shopping.apply_code
    if goal and parse.statement.sense == "move":
        return shopping.move
    if verb != "save" or found.shape != "text" or found.new or ends_in(found.kind, DOCUMENTS):
        return None
    if goal:
        return shopping.shortlist
    return shopping.save_for_later if fits("{it} for later", parse.statement.rest) else None
