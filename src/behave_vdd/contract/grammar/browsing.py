"""Statements that only look: going somewhere, searching, finding out."""

import re
from dataclasses import replace
from itertools import dropwhile, groupby, takewhile

from behave_vdd.contract.grammar.listing import take_conditions
from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.parse import Parse, Unread, is_product
from behave_vdd.contract.grammar.patterns import fits, match
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.plan import Intent
from behave_vdd.language.function_words import AUXILIARIES, DETERMINERS, OBJECT_PRONOUNS, PREPOSITIONS
from behave_vdd.language.nouns import FIELDS, PRODUCT, SCREENS, THINGS, among, ends_in
from behave_vdd.language.scanning import Tokens, outline, spell
from behave_vdd.language.words import listed

_SCHEME = re.compile(r"[a-z][a-z+.-]*://|(?:file|javascript|data|about|blob|view-source|mailto|tel):\S", re.IGNORECASE)
_HOME = re.compile(r"(?:home ?page|home|front page|start page|landing page|main page)")
_SEARCH_LINKS = ("by", "with", "about", "saying", "called", "tagged", "to", "written by", "assigned to")
_FILTERS = ("tagged", "about", "written by", "assigned to", "by", "with")
_SECTIONS = (
    "<! the|my> <! ... (the|my)> <new {word}|{word} (in|on|up|out|of|for|and|to)|recent|latest|all|first|next> {it} "
    "(page|screen|form|section|tab)",
    "<(recent|latest) (changes|activity|posts|news|updates|entries)|call for {word}|terms of {word}> {it}",
)
_ITS_OWN_PAGE = listed("page, detail, detail page, profile, profile page, record, status, balance")
_ARROWS = (">", "→", "›", "»")
_QUESTIONS = listed("what, where, when, who, how, whether, if, which, why")
_ASKING = AUXILIARIES | DETERMINERS | OBJECT_PRONOUNS | PREPOSITIONS | _QUESTIONS | {","}
_ASKING |= listed("""much, many, long, i, we, there, costs, cost, takes, says, kept, available, stock, still, of, 's,
    price, out, left, and, money, spent, spend, paid, owe""")


def open_(parse: Parse) -> list[Intent]:
    first = parse.phrases[0] if parse.phrases else None
    if first is None or first.link not in ("", "to", "at", "on", "in", "for", "by") or not first.tokens:
        raise Unread(parse.verb)
    if any(token.word in _ARROWS for token in first.tokens):
        return _along_a_trail(parse, parse.phrases.pop(0).tokens)
    if first.words.startswith("all "):
        parse.phrases[0] = first = Phrase(first.link, first.tokens[1:])
    if first.words == "the previous page":
        parse.phrases.pop(0)
        return [parse.intent("back")]
    if fits("the next page [of [the] {word}]", first.tokens):
        parse.phrases.pop(0)
        return [parse.intent("click", target="next")]
    if first.words == "forward":
        raise Unread(first.written)
    if first.noun.plural and parse.peek(*_FILTERS, where=lambda phrase: any(token.named for token in phrase.tokens)):
        parse.phrases[0] = Phrase("", first.tokens)
        return search(parse)
    if section := _section(parse):
        parse.phrases.clear()
        return [parse.intent("open", target=section)]
    found = parse.take_noun(first.link) or first.noun
    if address := _address(parse, found):
        return [parse.intent("visit", target=address)]
    intent = _opening(parse, found)
    parse.take_places(intent, "in", "on", "under", "from", "for", "by")
    return [intent]


def _along_a_trail(parse: Parse, tokens: Tokens) -> list[Intent]:
    """ "Settings > Billing"."""
    stops = [tuple(stop) for is_arrow, stop in groupby(tokens, lambda token: token.word in _ARROWS) if not is_arrow]
    if not stops:
        raise Unread(spell(tokens))
    return [parse.intent("open", target=_without_screen(noun(stop).words)) for stop in stops]


def _section(parse: Parse) -> str:
    """A part of the product whose name holds words that look like grammar: "the sign in page", "recent changes"."""
    rest = parse.statement.rest
    if any(token.named for token in rest):
        return ""
    if parse.object.plural and fits("[the|my] (overdue|outstanding|pending|upcoming|deleted|shared) {word}", rest):
        return spell(rest[-2:])
    for pattern in _SECTIONS:
        if slots := match(f"[to|at] [the|my] {pattern}", rest):
            return spell(slots["it"])
    return ""


def _address(parse: Parse, found: Noun) -> str:
    is_an_address = found.shape == "url" or _SCHEME.match(found.name)  # the guard says why it may not be visited
    if is_an_address and not ends_in(found.kind, THINGS - SCREENS):
        return found.name
    words = found.words.lower()
    is_home = _HOME.fullmatch(words) or (among(words, PRODUCT) and parse.verb != "browse")
    return "/" if is_home and not found.quoted else ""


def _opening(parse: Parse, found: Noun) -> Intent:
    intent = parse.intent("open")
    if found.owner and (found.owner.name or found.owner.pronoun) and among(found.words, _ITS_OWN_PAGE):
        found = found.owner
    if found.quoted and among(kind := found.kind.removesuffix(" page"), THINGS - {"blog"}):
        found = replace(found, kind=kind)  # the "Acme" customer page
    is_one_thing = found.kind and not found.plural and not among(found.kind, SCREENS - {"page"})
    if found.owner and not found.proper and not is_product(found.owner):
        intent.target = _without_screen(found.words)
        parse.put(intent, found.owner)
    elif found.pronoun or found.quoted or is_one_thing:
        parse.aim(intent, found, past_remarks=False)
        # "the page about parking" is one of many. "the page for inviting people" is a part of the product.
        is_one_of_many = found.name not in found.words and not fits("{it} for {other}", parse.statement.rest)
        if not intent.target or (intent.thing == "page" and not found.proper and not is_one_of_many):
            intent.thing, intent.target = "", intent.target or _without_screen(found.words) or intent.thing
    else:
        intent.target = found.name if among(found.kind, SCREENS) and found.name else found.words
    return intent


def search(parse: Parse) -> list[Intent]:
    intent = parse.intent("search")
    query = parse.take_noun("for")
    found = parse.take_noun("")
    if query and query.quoted:
        intent.values = take_conditions(parse)
    by = parse.take_noun(*_SEARCH_LINKS, where=lambda other: "search" not in other.words.split())
    if query and found:
        parse.put(intent, found)
    wanted = query or found or Noun()
    if by and not wanted.quoted and (not wanted.name or not wanted.kind) and (by.name or not among(by.words, FIELDS)):
        intent.thing, wanted = wanted.thing, by
    elif by and by.name:
        raise Unread(by.words)
    if (
        wanted.pronoun
        or wanted.quoted
        or (wanted.name and wanted.name not in wanted.words)
        or (wanted.name and not wanted.name.islower())
    ):
        meant = parse.refer(wanted)
        intent.target, intent.quoted = meant.name, meant.quoted
        intent.thing = intent.thing or (meant.thing if among(meant.thing, THINGS) else "")
    elif wanted.article in ("the", "this", "my") and (meant := parse.refer(wanted)).name:
        intent.thing, intent.target = meant.thing, meant.name if not wanted.name else wanted.words
    else:
        intent.target = f"{wanted.words} of {wanted.owner.words}" if wanted.owner else wanted.words
    if not intent.target:
        raise Unread(f"{parse.verb}, which does not say for what")
    parse.take_places(intent, "in", "on", "under", "from")
    parse.take("with", "by", where=lambda phrase: "search" in phrase.words)
    if intent.place.startswith("search"):
        intent.place = ""
    return [intent]


def is_question(parse: Parse) -> bool:
    rest = parse.statement.rest
    return bool(rest) and (rest[0].word in _QUESTIONS or bool(re.match(r"the (?:price|cost) of", outline(rest))))


def find_out(parse: Parse) -> list[Intent]:
    """The subject of the question: its quoted name, else its first name or run of telling words."""
    tokens = parse.statement.rest
    parse.phrases.clear()
    if quoted := [token for token in tokens if token.quoted]:
        return [parse.intent("find-out", target=quoted[0].text).model_copy(update={"quoted": True})]
    is_about_it = any(token.word == "its" for token in tokens) and parse.memory.latest()
    tokens = () if is_about_it else tokens[next((at for at, t in enumerate(tokens) if t.word == "about"), 0) :]
    if any(token.capital for token in tokens):
        subject = takewhile(lambda token: token.named, dropwhile(lambda token: not token.capital, tokens))
    else:
        telling = dropwhile(lambda token: token.word in _ASKING, tokens)
        subject = takewhile(lambda token: token.word not in _ASKING - {"of"}, telling)
    return [parse.intent("find-out", target=spell(tuple(subject)) or parse.refer(Noun(pronoun="it")).name)]


def return_(parse: Parse) -> list[Intent]:
    """ "come back later" leaves and returns. "go back to the list" only goes there."""
    rest = outline(parse.statement.rest)
    if (
        parse.verb.endswith("back")
        and parse.verb != "come back"
        and re.fullmatch(r"|(?:one|a) page|to the previous page", rest)
    ):
        parse.phrases.clear()
        return [parse.intent("back")]
    where = parse.peek("to", "")
    is_later = re.search(r"later|tomorrow|next (?:day|morning)|another day|after a", rest + spell(parse.statement.rest))
    if where and not is_later and not among(noun(where.tokens).words, PRODUCT):
        return open_(parse)
    named = where and noun(where.tokens).quoted and noun(where.tokens).shape != "date"
    going = open_(parse) if named else []
    parse.phrases.clear()
    return [parse.intent("return"), *going]


def _without_screen(words: str) -> str:
    head, _, last = words.rpartition(" ")
    return head if head and last.lower() in SCREENS else words
