"""Statements that change how a list is shown: sorting and filtering."""

import re

from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import fits, worded
from behave_vdd.contract.grammar.phrases import Phrase, phrases
from behave_vdd.contract.grammar.values import field_words, take_values
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.function_words import DETERMINERS, PREPOSITIONS
from behave_vdd.language.nouns import FIELDS, SCREENS, THINGS, among, ends_in
from behave_vdd.language.scanning import Tokens, outline, quote, spell
from behave_vdd.language.words import listed, singular

# What a list starts with, and what that alone sorts it by.
_ASCENDING = {
    "": "ascending, asc, increasing, lowest, low, smallest, least, fewest, shortest, nearest",
    "date": "oldest, earliest, soonest, chronologically, chronological",
    "price": "cheapest, least expensive",
    "name": "alphabetically, alphabetical, a to z, a-z",
}
_DESCENDING = {
    "": "descending, desc, decreasing, highest, high, largest, biggest, most, longest, best, reverse",
    "date": "newest, latest, most recent, reverse chronological",
    "price": "most expensive, dearest",
    "name": "reverse alphabetical, reverse alphabetically, z to a, z-a",
}
_ORDERS = {
    words: (direction, key)
    for direction, keys in (("ascending", _ASCENDING), ("descending", _DESCENDING))
    for key, wordings in keys.items()
    for words in listed(wordings)
}
_AN_END = "|".join(sorted(_ORDERS, key=len, reverse=True))
_ORDER = re.compile(
    rf"(?<!\S)(?:(?:,|in|from|with|the) )*({_AN_END}) (?:order |ones? )?(?:to (?:the )?(?:{_AN_END}) )?(?:on top )?"
)
_ANY_LIST = SCREENS | listed("table, result, search result, row, grid, column")
_BOUNDS = {"from": "from", "over": "from", "to": "to", "until": "to", "under": "to"}
_CONDITION_LINKS = ("by", "with", "to", "for", "on", "about", "saying", "called")


def sort(parse: Parse) -> list[Intent]:
    """ "sort the orders by date, newest first"."""
    rest, direction, key = _without_order(parse.statement.rest)
    parse.phrases = [phrase for phrase in phrases(rest) if phrase.tokens]
    if by := parse.take("by", "on", "with") or parse.take("", where=_is_a_column):
        if by.noun.quoted:
            key = by.noun.name
        elif by.noun.pronoun or any(token.quoted for token in by.tokens) or by.words == "last":
            raise Unread(by.written)
        else:
            key = field_words(by.tokens).removesuffix(" column")
    if not key:
        raise Unread(f"{parse.verb}, which does not say by what")
    values = [Value(text=key, field="sort by", kind="choice")]
    values += [Value(text=direction, field="direction", kind="choice")] * bool(direction)
    intent = parse.intent("search", words="sort", thing=_take_list(parse), values=values)
    parse.take_places(intent, "in", "on")
    return [intent]


def filter_(parse: Parse) -> list[Intent]:
    """One value for each condition. The first that is no bound of a range is also the target."""
    intent = parse.intent("search", words="search" if parse.verb == "search" else "filter")
    bounds, wanted = _take_bounds(parse), []
    while described := parse.take("", "to", "for", where=_is_a_part_of_a_list):
        *words, kind = described.tokens[described.tokens[0].word in DETERMINERS :]
        intent.thing = singular(kind.word)
        wanted.append(Value(text=spell(words)))
    intent.thing = _take_list(parse) or intent.thing
    parse.relink("with", *_CONDITION_LINKS)
    wanted += take_values(parse, "with") + parse.take_row()
    while bare := parse.take("with", "in", "and", ",", where=_is_wanted):
        found = bare.noun
        wanted.append(Value(text=found.name, field=found.thing) if found.proper else Value(text=found.words))
    if not wanted and not bounds:
        raise Unread(f"{parse.verb}, which does not say for what")
    wanted = [_as_option(given) for given in wanted]
    if wanted and intent.words == "filter":
        intent.target, intent.quoted = wanted[0].text, f'"{wanted[0].text}"' in quote(parse.statement.rest)
    is_plain = intent.target and len(wanted) == 1 and not wanted[0].field and not bounds
    intent.values = [] if is_plain else wanted + bounds
    parse.take_places(intent, "in", "on")
    return [intent]


def take_conditions(parse: Parse) -> list[Value]:
    """Those that narrow a search: `with the status "Open"`, "under £10"."""
    named = parse.peek("with", where=lambda phrase: phrase.noun.proper and ends_in(phrase.noun.kind, FIELDS))
    return [*map(_as_option, take_values(parse, "with") if named else []), *_take_bounds(parse)]


def has_conditions(parse: Parse) -> bool:
    """`the orders with the status "Shipped"`, `flights from "Oslo" to "Rome"`: more than a search box takes."""
    if parse.statement.sense == "open" and fits("[the|my] {text} {kind}", parse.statement.rest):
        return parse.object.plural and not among(parse.object.kind, SCREENS | FIELDS)
    if not parse.peek("", "for", where=_is_a_list):
        return False
    is_chosen = parse.statement.sense == "open" and parse.peek("with", where=lambda p: p.noun.kind and p.noun.proper)
    return bool(
        is_chosen or parse.rows or (parse.peek("from", where=_is_one_value) and parse.peek("to", where=_is_one_value))
    )


def _without_order(tokens: Tokens) -> tuple[Tokens, str, str]:
    """The other tokens, the direction, and the key that the direction implies."""
    tokens = tokens[:-1] if outline(tokens[-1:]) == "first" else tokens
    text = outline(tokens) + " "
    found = next(reversed(list(_ORDER.finditer(text))), None)
    if found is None:
        return tokens, "", ""
    start, end = (len(text[:at].split()) for at in found.span())
    has_key = end < len(tokens) and "by" not in text.split() and tokens[end].word not in PREPOSITIONS
    return tokens[:start] + worded("by" * has_key) + tokens[end:], *_ORDERS[found[1]]


def _is_a_column(phrase: Phrase) -> bool:
    return phrase.noun.kind == "column" and bool(phrase.noun.name)


def _is_a_list(phrase: Phrase) -> bool:
    return not phrase.noun.quoted and singular(phrase.words) != phrase.words


def _is_a_part_of_a_list(phrase: Phrase) -> bool:
    """`the "Active" members`, "for overdue invoices"."""
    tokens = phrase.tokens[phrase.words.partition(" ")[0] in DETERMINERS :]
    is_described = len(tokens) == 2 and singular(tokens[1].word) != tokens[1].word and not phrase.noun.vague
    return is_described and not among(tokens[1].word, FIELDS - THINGS) and (tokens[0].quoted or bool(phrase.link))


def _is_one_value(phrase: Phrase) -> bool:
    return bool(phrase.only) or (bool(phrase.tokens) and all(token.capital for token in phrase.tokens))


def _is_wanted(phrase: Phrase) -> bool:
    found = phrase.noun
    is_only_a_field = not found.proper and ends_in(found.words, FIELDS)
    is_a_place = phrase.link == "in" and not found.proper
    return bool(found.words) and not (found.vague or found.owner or is_only_a_field or is_a_place)


def _take_list(parse: Parse) -> str:
    """The kind of thing that is listed. Nothing for "the table" or "them": that is the list at hand."""
    phrase = parse.take("") or parse.take_next("for", where=_is_a_list)
    found = phrase.noun if phrase else Noun()
    if phrase and found.vague:
        raise Unread(phrase.written)
    words = (found.owner or found).words.lower()
    head, _, last = words.rpartition(" ")
    return "" if among(words, _ANY_LIST) else singular(head if among(last, _ANY_LIST) else words)


def _take_bounds(parse: Parse) -> list[Value]:
    """ "by price from 10 to 50", "on 3 May"."""
    bounds = []
    has_two_ends = bool(parse.peek("from"))
    for phrase in list(parse.phrases):
        shape = phrase.only.shape if phrase.only else "text"
        is_a_measure = shape in ("date", "number", "money")
        if phrase.link in _BOUNDS and _is_one_value(phrase) and (is_a_measure or has_two_ends):
            field = _BOUNDS[phrase.link]
        elif shape == "date":
            field = "date"
        else:
            continue
        parse.phrases.remove(phrase)
        bounds.append(
            Value.model_validate({"text": phrase.text, "field": field, "kind": shape if is_a_measure else "text"})
        )
    if bounds and (measure := parse.take("by", "with", where=lambda p: not any(token.named for token in p.tokens))):
        name = field_words(measure.tokens).removesuffix(" range")
        return [given.model_copy(update={"field": f"{name} {given.field}".removesuffix(" date")}) for given in bounds]
    return bounds


def _as_option(given: Value) -> Value:
    text = given.field if given.kind == "flag" and given.text == "yes" else given.text
    is_measured = given.kind in ("date", "number", "money") or given.text == "no"
    return given if is_measured else Value(text=text, field=given.field * (text == given.text), kind="choice")
