"""What a statement says about a new thing: what it holds, and where it goes."""

import re

from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse
from behave_vdd.contract.grammar.patterns import fits, match
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import dated, flag, plain_value, take_text, take_values, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import (
    DOCUMENTS,
    FIELDS,
    ITEMISED,
    LABELS,
    MEETINGS,
    MEMBERSHIPS,
    NUMBERED,
    PEOPLE,
    REMARKS,
    SCREENS,
    STATES,
    THINGS,
    THREADS,
    TICKETS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import outline, spell
from behave_vdd.language.words import listed

_HOLDS_NOTES = TICKETS | listed("order, task, card, account, contact")
_NOTEBOOKS = DOCUMENTS | LABELS | MEMBERSHIPS
_NOTEBOOKS |= listed("notebook, book, folder, directory, section, space, workspace, board, list, wiki, vault, user")
_WRITTEN = DOCUMENTS | REMARKS | THREADS | TICKETS | {"email"}
_LINES = listed("line, item, payment")
_PAYMENTS = listed("payment, transaction, expense, purchase")
_NARROWS = re.compile(r"\b(?:next|every|each|last|morning|evening|week|weekend|month|year|only|not|no)\b")
_PROPERTY = "<! is|are|only|i|the|replaces|duplicates> {word} [in|on|at|after|for] <{value}> {other}"
_MEANS_OF_PAYMENT = "[{word}] (card|cash|cheque|check|transfer|debit)"
_LONG_NAME = 8  # words
_COLOUR = Value(text="")  # stands for a phrase that is understood, and gives nothing


def describe(parse: Parse, intent: Intent) -> None:
    """Take every phrase about the new thing."""
    is_a_question = intent.thing in ("poll", "survey") and not parse.peek("called")
    if (said := take_text(parse, "saying")) is not None:
        intent.values.append(Value(text=said, kind="name" if is_a_question else "body"))
    called = [phrase for phrase in parse.phrases if phrase.link == "called"]
    if len(called) > 1 and outline(called[-1].lead) == "under the name":  # the author's, as the thing has one
        parse.phrases.remove(called[-1])
        intent.values.append(plain_value(parse, called[-1], "full name"))
    while (name := take_text(parse, "called")) is not None:
        intent.values.append(Value(text=name, kind="name"))
    _take_company(parse, intent)
    intent.values += take_values(parse, "with", "is")
    if not intent.thing and (kept := parse.take("to", "in", where=lambda p: p.noun.plural and not p.noun.name)):
        intent.thing = kept.noun.thing  # "add Kim to my contacts"
    while phrase := parse.take("is", where=lambda phrase: phrase.only):
        intent.values.append(value(phrase.text))
    for phrase in list(parse.phrases):
        if phrase.tokens and (given := _by_its_shape(parse, phrase, intent) or _by_its_link(parse, phrase, intent)):
            parse.phrases.remove(phrase)
            intent.values += [] if given is _COLOUR else [given]
    parse.take_places(intent, "in", "on", "to", "under", "at", "for", "against")
    if parse.doc:
        intent.values.append(Value(text=parse.take_doc(), kind="body"))
    earlier = parse.memory.latest()
    if earlier and earlier.name and not intent.place:
        is_open = any((last.verb, last.target) == ("open", earlier.name) for last in parse.memory.intents[-1:])
        is_at_hand = parse.verb != "create" and (is_open or among(earlier.thing, _HOLDS_NOTES))
        is_a_line = ends_in(intent.thing, _LINES) and ends_in(earlier.thing, ITEMISED)
        is_added = is_open and parse.verb == "add" and _can_be_part_of(intent, earlier.thing)
        if is_a_line or is_added or is_a_remark(intent, earlier.thing * is_at_hand):
            parse.put(intent, Noun(pronoun="it"))


def _take_company(parse: Parse, intent: Intent) -> None:
    """`with "Kim"` tells who a new meeting is with, or which meeting the new thing is about."""
    if not parse.peek("with", where=_is_only_a_name):
        return
    if meeting := parse.take_noun(
        "for", "on", "to", where=lambda found: found.article in ("the", "my") and among(found.words, MEETINGS)
    ):
        parse.put(intent, meeting)
    is_arranged = ends_in(intent.thing, MEETINGS | NUMBERED) or parse.verb in ("book", "schedule")
    if is_arranged and (other := parse.take("with", where=_is_only_a_name)):
        intent.values.append(Value(text=other.text, field="with", kind="people"))


def _can_be_part_of(intent: Intent, holder: str) -> bool:
    is_said = any(among(given.field, frozenset({holder, "for"})) for given in intent.values if given.text)
    return bool(holder) and not ends_in(holder, DOCUMENTS | SCREENS | {intent.thing}) and not is_said


def is_a_remark(intent: Intent, on: str) -> bool:
    """A note on a ticket is a remark. A note in a notebook is a page."""
    return ends_in(intent.thing, REMARKS) or (intent.thing == "note" and bool(on) and not ends_in(on, _NOTEBOOKS))


def _is_only_a_name(phrase: Phrase) -> bool:
    return phrase.only.shape == "text" if phrase.only else bool(phrase.tokens) and all(t.capital for t in phrase.tokens)


def settled(values: list[Value], intent: Intent) -> list[Value]:
    """Give each value that came without a field the job that is still open: the name, then the text."""
    texts = [given for given in values if given.kind == "body"]
    if len(texts) == 2 and not texts[0].field and not any(_is_loose(each) or each.kind == "name" for each in values):
        texts[0].kind = "name"  # a topic asking "Which tent?", with the details …
    if (
        intent.thing
        and not ends_in(intent.thing, _WRITTEN)
        and any(_is_loose(each) and not each.field for each in values)
    ):
        for given in values:  # a campaign "Spring", with the subject …
            given.kind = "text" if given.field == "subject" else given.kind
    kept = []
    for given in values:
        kinds = {other.kind for other in values}
        if not _is_loose(given):
            if given.field == "for" and ends_in(intent.thing, PEOPLE | {"account"}):
                given.field, given.kind = "", "name"
        elif given.field == "for" and ("name" in kinds or ends_in(intent.thing, NUMBERED)):
            given.kind = "people"
        elif given.field == "as" and "name" in kinds:
            given.field = "type"
        elif given.field == "about" and "name" in kinds and given.text.islower():
            continue
        else:
            is_long = not intent.thing and len(given.text.split()) > _LONG_NAME
            is_said = is_a_remark(intent, intent.place_kind) and "body" not in kinds and given.field != "about"
            given.field, given.kind = "", "body" if is_said or is_long or "name" in kinds else "name"
        kept.append(given)
    return kept


def _is_loose(given: Value) -> bool:
    return given.kind == "text" and given.field in ("", "about", "as", "for")


def _by_its_shape(parse: Parse, phrase: Phrase, intent: Intent) -> Value | None:
    """A date, an amount, an address, or one end of a range."""
    found, link = phrase.noun, phrase.link
    has_start = any(given.field.startswith(("from", "start")) for given in intent.values)
    is_range = has_start or bool(parse.peek("from"))
    if found.shape == "date" and not found.kind:
        return dated(phrase, is_range)
    if link == "to" and phrase.only and ends_in(intent.thing, _PAYMENTS) and not has_start:
        return value(phrase.text, "payee")
    if link in ("from", "to") and is_range and found.proper and not found.kind:
        return value(phrase.text, link)
    if found.shape == "number" and not found.kind and link == "for" and parse.verb in ("book", "reserve"):
        return Value(text=found.name, field="guests", kind="number")
    if found.shape in ("money", "number") and not found.kind and link in ("for", "at", "over"):
        return value(found.name, "price" if link == "at" else "amount", found.shape)
    if found.shape in ("url", "email") and link in ("for", "to", "at", "under", "from"):
        return value(found.name, "", found.shape)
    return None


def _by_its_link(parse: Parse, phrase: Phrase, intent: Intent) -> Value | None:
    found, link = phrase.noun, phrase.link
    if link in ("for", "against", "in", "on") and fits("the {word} (component|queue|category|track)", phrase.tokens):
        return value(phrase.tokens[1].text, phrase.tokens[2].word)
    slots = match(_PROPERTY, phrase.tokens) if outline(phrase.lead) in ("that", "which") else None
    if slots and len(slots["other"]) < 3:
        return value(spell(slots["other"]), spell(slots["word"]))  # "that serves 4", "that expires in 2 days"
    if link == "from" and found.proper and ends_in(found.kind, FIELDS):
        return value(found.name, found.thing)
    if link == "for":
        return _for(parse, phrase, intent)
    if found.vague:
        return None
    if link == "as":
        return _as(phrase, intent)
    if link == "by" and ends_in(intent.thing, _PAYMENTS) and fits(_MEANS_OF_PAYMENT, phrase.tokens):
        return Value(text=phrase.text, field="method", kind="choice")
    if link == "about" and found.kind and found.quoted and among(intent.thing, REMARKS | {"question"}):
        parse.put(intent, found)
        return _COLOUR
    if link == "by" and phrase.tokens[0].named:
        return plain_value(parse, phrase, "author" if outline(phrase.lead) == "by" else "method")
    is_a_subject = not (found.article or found.kind or found.quoted or found.pronoun)
    if link == "about" or (link == "on" and is_a_subject and ends_in(intent.thing, DOCUMENTS)):
        return Value(text=found.name if found.quoted else found.words, field="about")
    return None


def _for(parse: Parse, phrase: Phrase, intent: Intent) -> Value | None:
    """A number of people, a person, the thing's name, or only whom it is meant for."""
    found, rest = phrase.noun, parse.statement.rest
    if found.count and found.words and not found.vague:
        return Value(text=str(found.count), field=found.words, kind="number")
    is_named_earlier = found.article in ("the", "this") and not found.name and ends_in(found.kind, PEOPLE)
    if is_named_earlier and ends_in(intent.thing, NUMBERED) and (name := parse.refer(found).name):
        return value(name, "for")
    has_name = any(given.kind == "name" for given in intent.values) or any(token.quoted for token in rest[:6])
    if has_name and not any(token.named for token in phrase.tokens) and not _NARROWS.search(phrase.words):
        return _COLOUR
    if found.vague:
        return None
    if not found.name:
        return _COLOUR if ends_in(found.kind, PEOPLE | {"team"}) or found.pronoun in ("me", "us") else None
    is_reviewed = intent.thing in ("review", "feedback") and found.quoted
    if is_reviewed or (found.kind and not ends_in(found.kind, PEOPLE)):
        return None
    is_person = bool(found.kind) or (not found.quoted and phrase.tokens[0].capital)
    return value(found.name, "for") if is_person and intent.thing != "account" else Value(text=found.name, field="for")


def _as(phrase: Phrase, intent: Intent) -> Value:
    found = phrase.noun
    words = " ".join([*found.states, found.words]).lower()
    if words in STATES or words.endswith((" priority", " severity")):
        return flag(words)
    if phrase.only and ends_in(intent.thing, REMARKS):
        return value(phrase.text, "name")
    if phrase.only and not ends_in(intent.thing, PEOPLE):
        return Value(text=phrase.text, field="as")
    if not intent.thing and found.new and not found.name and among(found.kind, THINGS):
        is_a_role = among(found.kind, PEOPLE) and found.thing not in ("member", "participant", "user")
        intent.thing = "member" if is_a_role else found.thing
        return value(found.words, "role") if is_a_role else _COLOUR
    return value(found.name or found.words, "role" if ends_in(intent.thing, PEOPLE | {"account"}) else "type")
