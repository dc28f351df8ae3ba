"""Statements whose object is an amount: a sum that is paid, or a number of things that are moved."""

from dataclasses import replace

from behave_vdd.contract.grammar.details import describe, settled
from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.operating import operate
from behave_vdd.contract.grammar.parse import Parse
from behave_vdd.contract.grammar.patterns import worded
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import take_ends, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import BASKETS, MEASURES, among

# Each verb, with the record that it makes.
_DEALINGS = {
    "pay": "payment", "repay": "payment", "send": "payment", "transfer": "transfer", "move": "transfer",
    "wire": "transfer", "deposit": "deposit", "withdraw": "withdrawal", "refund": "refund", "donate": "donation",
    "pledge": "pledge", "contribute": "contribution", "bid": "bid", "tip": "tip", "charge": "charge",
    "claim": "claim", "top up": "top-up", "add": "top-up",
}  # fmt: skip
_ONLY_OF_MONEY = ("pay", "repay", "deposit", "withdraw", "refund", "donate", "pledge", "bid", "tip", "top up")


def is_dealing(parse: Parse) -> bool:
    if parse.verb not in _DEALINGS or not (paid := _sum(parse)):
        return False
    if parse.verb == "add":
        return bool(parse.peek("to", where=lambda p: p.noun.words.endswith(("balance", "wallet", "account"))))
    receiver = parse.peek("to", "against", "on", "in", "for", "from", where=lambda phrase: not _is_shopping(phrase))
    return parse.verb != "pay" or bool(receiver) or not paid.only or paid.link != ""


def dealing(parse: Parse) -> list[Intent]:
    """`pay "Gas Co" £40`, `deposit $5 into the account "Savings"`, `top up my wallet with €20`."""
    paid = _sum(parse) or parse.phrases[0]
    parse.phrases.remove(paid)
    if len(paid.tokens) > 1:
        parse.phrases.insert(0, Phrase("to", paid.tokens[:-1]))
    parse.relink("to", "")
    has_two_ends = parse.peek("from") and parse.peek("to")
    thing = "transfer" if has_two_ends and parse.verb == "send" else _DEALINGS[parse.verb]
    intent = parse.intent("create", thing=thing, values=[value(paid.tokens[-1].text, "amount", "money")])
    if has_two_ends or thing in ("payment", "transfer"):
        ends = take_ends(parse, "from", *["to"] * bool(has_two_ends or thing == "transfer"))
        intent.values += [end.model_copy(update={"field": "payee"}) if _is_paid(end, thing) else end for end in ends]
    parse.relink("in", "from")
    describe(parse, intent)
    intent.values = settled(intent.values, intent)
    return [intent]


def is_counted(parse: Parse) -> bool:
    """The object is a number of things, and not a thing that has a number."""
    phrase, found = parse.peek(""), parse.object
    if phrase and phrase.only:
        return found.shape == "number" and parse.verb in ("transfer", "move") and not phrase.only.quoted
    return bool(found.count) and (found.proper or among(found.words, MEASURES))


def counted(parse: Parse) -> list[Intent]:
    """`transfer 5 of "Bolts" from "North" to "South"`. Unsaid, they are of the thing at hand."""
    phrase = parse.phrases[0]
    found = phrase.noun
    values = [Value(text=str(found.count or phrase.text), field="quantity", kind="number")]
    if parse.peek("to") and (parse.peek("from") or parse.statement.sense == "move"):
        values += take_ends(parse, "from", "to")
    if phrase.only or not found.proper:
        parse.refer(Noun(pronoun="it"))
        parse.phrases[0] = replace(phrase, tokens=worded("it"))
    return [intent.model_copy(update={"values": values + intent.values}) for intent in operate(parse)]


def _sum(parse: Parse) -> Phrase | None:
    """The phrase that ends in the sum."""
    is_uncounted = parse.verb == "transfer" and ("." in parse.object.name or not parse.memory.latest())
    shapes = ("money", "number") if parse.verb in _ONLY_OF_MONEY or is_uncounted else ("money",)

    def holds_it(phrase: Phrase) -> bool:
        if not phrase.tokens or phrase.noun.new or phrase.noun.owner:
            return False
        last = phrase.tokens[-1]
        return last.shape == "money" or (
            last.shape in shapes and bool(phrase.only) and (not last.quoted or "." in last.text)
        )

    if parse.verb not in _ONLY_OF_MONEY:
        return parse.peek("", where=holds_it)
    return parse.peek("", where=holds_it) or parse.peek("with", "by", where=lambda p: p.only and holds_it(p))


def _is_shopping(phrase: Phrase) -> bool:
    return (
        not phrase.noun.proper or among(phrase.noun.words, BASKETS) or (phrase.link == "for" and not phrase.noun.kind)
    )


def _is_paid(end: Value, thing: str) -> bool:
    return end.field == "to" and thing == "payment"
