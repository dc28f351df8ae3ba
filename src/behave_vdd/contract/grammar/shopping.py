"""Statements about baskets and orders."""

import re

from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.values import take_ends, take_values
from behave_vdd.contract.plan import Intent, Value, Verb
from behave_vdd.language.nouns import BASKETS, among
from behave_vdd.language.words import listed, singular

_THE_BASKET = BASKETS | listed("order, purchase, checkout, payment")
_GOODS = listed("product, item, book, article")
_CODE = re.compile(
    r"(?:\w+ )?(?:(?:coupon|voucher|promo|gift card)(?: code)?|(?:discount|promotion\w*|offer|gift) code)"
)
_DELIVERY = re.compile(r".*\b(?:address|delivery|shipping|collection|pick-?up)")
_PAYMENT = re.compile(r".*\b(?:card|cash|transfer|invoice|paypal|cheque|check|payment(?: method)?)")


def add_to_basket(parse: Parse) -> list[Intent]:
    parse.take("to", "in", "on", where=lambda phrase: among(noun(phrase.tokens).words.lower(), BASKETS))
    found = parse.take_noun("") or Noun(pronoun="it")
    if parse.rows and not found.proper:
        rows, parse.rows = parse.rows, []
        named = parse.intent("add-to-basket").model_copy(update={"quoted": True})
        return [
            _as_goods(named.model_copy(update={"target": name.text}), rest) for name, *rest in map(_name_first, rows)
        ]
    if found.name.isdecimal() and not found.kind and len(found.name) < 3 and parse.memory.latest():
        found = Noun(pronoun="it", count=int(found.name))
    return _goods(parse, "add-to-basket", found)


def _name_first(row: list[Value]) -> list[Value]:
    return sorted(
        row, key=lambda cell: (cell.kind != "name" and not among(cell.field.lower(), _GOODS), _is_count(cell))
    )


def _is_count(given: Value) -> bool:
    return given.field.lower() in ("quantity", "qty") and given.text.isdecimal()


def _as_goods(intent: Intent, values: list[Value]) -> Intent:
    """With its quantity apart from its options."""
    intent.quantity = next((int(given.text) for given in values if _is_count(given)), intent.quantity)
    intent.values = [given for given in values if not _is_count(given)]
    return intent


def shortlist(parse: Parse) -> list[Intent]:
    where = parse.take_noun("to", "in", "on") or Noun()
    intent = parse.intent("operate", words=f"add to {where.words.lower()}")
    return [parse.aim(intent, parse.take_noun("") or Noun(pronoun="it"))]


def move(parse: Parse) -> list[Intent]:
    """Between the basket and the lists beside it."""
    intent = parse.aim(parse.intent("operate"), parse.take_noun("") or Noun(pronoun="it"))
    intent.values = [end.model_copy(update={"kind": "choice"}) for end in take_ends(parse, "to")]
    parse.take_places(intent, "from", "in")
    return [intent]


def save_for_later(parse: Parse) -> list[Intent]:
    intent = parse.aim(parse.intent("operate", words="save for later"), parse.take_noun("") or Noun(pronoun="it"))
    parse.take_places(intent, "from", "in")
    return [intent]


def is_a_code(words: str) -> bool:
    return bool(_CODE.fullmatch(words.lower()))


def apply_code(parse: Parse) -> list[Intent]:
    """The code is typed in. It is not the name of something on a page."""
    found = parse.take_noun("") or Noun()
    intent = applying(found.name, found.kind).model_copy(update={"expects_refusal": parse.statement.attempt})
    if holder := parse.take_noun("to", "on", "for", where=lambda other: other.proper):
        return [parse.aim(intent, holder)]
    parse.take("to", "on", "in", "at", where=lambda phrase: among(phrase.noun.words, _THE_BASKET | {"total"}))
    parse.take_places(intent, "on", "in")
    return [intent]


def applying(code: str, kind: str) -> Intent:
    thing = kind.lower().removesuffix(" code")
    field = "code" if thing == "code" else f"{thing} code"
    return Intent(verb="operate", words="apply", thing=thing, values=[Value(text=code, field=field)])


def buy(parse: Parse) -> list[Intent]:
    found = parse.take_noun("") or Noun()
    if not found.words or among(found.words.lower(), _THE_BASKET):
        found = parse.take_noun("for") or Noun()
    if among(found.words.lower(), _THE_BASKET) or found.shape == "money":
        found = Noun()
    options = []
    for phrase in list(parse.phrases):
        described = noun(phrase.tokens) if phrase.tokens else Noun()
        field = (
            "delivery" if _DELIVERY.fullmatch(phrase.words) else "payment" if _PAYMENT.fullmatch(phrase.words) else ""
        )
        if phrase.link == "as" and described.words == "guest":
            field = "checkout"
        if field and phrase.link in ("to", "with", "by", "as", "and", "on") and not described.vague:
            parse.phrases.remove(phrase)
            options.append(
                Value(text=described.name if described.quoted else described.words, field=field, kind="choice")
            )
    intents = _goods(parse, "buy", found)
    intents[-1].values += options + parse.take_row()
    for intent in intents[:-1]:
        intent.verb = "add-to-basket"  # one order holds them all
    return intents


def _goods(parse: Parse, verb: Verb, first: Noun) -> list[Intent]:
    nouns = [first]
    while more := parse.take_next(
        ",",
        "and",
        where=lambda phrase: noun(phrase.tokens).quoted or noun(phrase.tokens).count or noun(phrase.tokens).new,
    ):
        nouns.append(noun(more.tokens))
    values = take_values(parse, "with", "in")
    intents = []
    for found in nouns:
        intent = parse.intent(verb)
        if found.vague or (found.owner and found.owner.vague):
            raise Unread(found.words)
        if found.pronoun or found.quoted or among(found.kind, _GOODS):
            parse.aim(intent, found)
        else:
            words = f"{found.words} of {found.owner.words}" if found.owner else found.words
            intent.target = singular(words) if found.count > 1 else words
        intent.quantity = found.count or 1
        intents.append(_as_goods(intent, values))
    parse.take_places(intents[0], "from", "in", "on", "for")
    return intents
