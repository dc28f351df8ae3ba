"""Changes whose verb names the field: rename, assign, mark, tag, move and rate."""

import re
from collections.abc import Callable
from dataclasses import replace

from behave_vdd.contract.grammar.adding import addition, membership
from behave_vdd.contract.grammar.changing import finished, take_new_value
from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import worded
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import dated, flag, plain_value, take_text, take_values, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.function_words import DETERMINERS, OBJECT_PRONOUNS
from behave_vdd.language.nouns import (
    FIELDS,
    LABELS,
    PEOPLE,
    STATES,
    THINGS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import Tokens
from behave_vdd.language.words import listed

_ANYONE = listed("user, member, person, employee, colleague, agent, teammate")


def for_each(frame: Callable[[Parse], list[Intent]]) -> Callable[[Parse], list[Intent]]:
    """Read `mark "A" and "B" as done` once for each thing."""

    def read(parse: Parse) -> list[Intent]:
        first, others = parse.phrases[:1], []
        while len(parse.phrases) > 1 and _is_only_a_name(parse.phrases[0]) and _is_one_more(parse.phrases[1]):
            others.append(parse.phrases.pop(1))
        rest, intents = parse.phrases[1:], frame(parse)
        for other in others:
            parse.phrases = [replace(first[0], tokens=other.tokens), *rest]
            intents += [each.model_copy(update={"thing": each.thing or intents[0].thing}) for each in frame(parse)]
        return intents

    return read


def _is_only_a_name(phrase: Phrase) -> bool:
    return not phrase.link and phrase.noun.quoted and phrase.tokens[-1].quoted and phrase.tokens[0].word != "it"


def _is_one_more(phrase: Phrase) -> bool:
    return (
        phrase.link in (",", "and")
        and phrase.noun.proper
        and len(phrase.tokens) < 4
        and not ends_in(phrase.noun.kind, FIELDS)
    )


def rename(parse: Parse) -> list[Intent]:
    intent = parse.intent("change")
    if not parse.peek("called"):
        _split_double_object(parse, "to")
    found = parse.take_noun("") or Noun(pronoun="it")
    if old := parse.take("from"):
        found = replace(found, name=plain_value(parse, old).text, quoted=True)
    parse.aim(intent, found)
    parse.phrases = [
        replace(phrase, link="called") if phrase.link in ("to", "as") else phrase for phrase in parse.phrases
    ]
    if (name := take_text(parse, "called")) is None:
        raise Unread(f"{parse.verb}, which has no new name")
    intent.values.append(Value(text=name, kind="name"))
    return finished(parse, intent)


def assign(parse: Parse) -> list[Intent]:
    """ "assign X to Kim", "assign Kim to the task X", "give Kim the role Editor"."""
    _split_double_object(parse, "with")
    first, receiver = parse.object, parse.peek("to")
    second = receiver.noun if receiver else Noun()
    if receiver and ends_in(second.kind, LABELS | {"group"}) and not ends_in(first.kind, THINGS - PEOPLE):
        return membership(parse, "add")
    if _fills_a_post(first, second):
        parse.take("")
        intent = parse.aim(parse.intent("change"), parse.take_noun("to") or second)
        intent.values.append(value(first.name, "assignee" if among(first.kind, _ANYONE) else first.thing))
        return finished(parse, intent)
    is_field = ends_in(first.kind, FIELDS) and not ends_in(first.kind, (THINGS - LABELS) | PEOPLE)
    if receiver and (is_field or first.words.endswith(("rights", "access"))):
        return addition(parse, "add" if ends_in(first.kind, LABELS) else "set")
    intent = parse.intent("change")
    is_reversed = (
        receiver and not ends_in(first.kind, THINGS - PEOPLE) and ends_in(second.kind, THINGS - PEOPLE - FIELDS)
    )
    if is_reversed and not first.quoted and first.pronoun != "it" and (who := parse.take("")):
        parse.aim(intent, parse.take_noun("to") or second)
        intent.values.append(plain_value(parse, who, "assignee"))
        return finished(parse, intent)
    parse.aim(intent, parse.take_noun("", by_field=False) or Noun(pronoun="it"))
    old = parse.take("from")
    if who := parse.take("to"):
        field = second.thing if ends_in(second.kind, FIELDS - PEOPLE) and second.name else "assignee"
        intent.values.append(plain_value(parse, who, field).model_copy(update={"old": old.text if old else ""}))
    (intent,) = finished(parse, intent)
    for given in intent.values:
        given.mode = "add" if among(given.field, LABELS - {"assignee", "role"}) else given.mode
    return [intent]


def _fills_a_post(first: Noun, second: Noun) -> bool:
    """`assign the driver "Kim" to the delivery "D-1"` changes the delivery. To a department, it changes the driver."""
    is_a_job = second.proper and bool(second.kind) and not ends_in(second.kind, PEOPLE | (FIELDS - {"order"}))
    return is_a_job and first.quoted and ends_in(first.kind, PEOPLE | {"room", "table", "seat", "vehicle"})


def take(parse: Parse) -> list[Intent]:
    """ "take the ticket"."""
    parse.phrases.append(Phrase("to", worded("me")))
    return assign(parse)


def mark(parse: Parse) -> list[Intent]:
    """ "mark X as done", "make X private", "make Kim an admin"."""
    _split_double_object(parse, "as")
    intent = parse.aim(parse.intent("change"), parse.take_noun("") or Noun(pronoun="it"))
    if (state := take_new_value(parse, "as")) is None:
        return finished(parse, intent.model_copy(update={"verb": "operate"}))
    found = state.noun
    words = state.text.lower() if state.only else re.sub(r"^(?:an?|the|my) ", "", state.words)
    is_a_switch = STATES.get(words.removeprefix("not ")) == "" or (words in STATES and not state.only)
    if is_a_switch or words.endswith((" priority", " severity")):
        intent.values.append(flag(words.removeprefix("not "), on=not words.startswith("not ")))
    elif ends_in(words, PEOPLE) and not found.owner:
        intent.values.append(value(found.words, "role"))
    elif found.states:
        intent.values += map(flag, found.states)
    elif found.new and ends_in(found.kind, THINGS) and parse.verb == "make":
        intent.values.append(value(found.words, "type"))
    elif parse.verb == "make" and len(state.tokens) > 1:
        raise Unread(state.written)
    else:
        status = found.words if found.new and not found.owner else plain_value(parse, state).text
        intent.values.append(value(status, "status"))
    return finished(parse, intent)


def tag(parse: Parse) -> list[Intent]:
    _split_double_object(parse, "with")
    intent = parse.aim(parse.intent("change"), parse.take_noun("", by_field=False) or Noun(pronoun="it"))
    parse.relink("tagged", "with", "as", "under")
    intent.values = [given.model_copy(update={"mode": "add"}) for given in take_values(parse)]
    for given in intent.values[:1]:
        given.field = "tags" if parse.verb.endswith("tag") else "labels" if parse.verb == "label" else "category"
    return finished(parse, intent)


def move(parse: Parse) -> list[Intent]:
    intent = parse.aim(parse.intent("change"), parse.take_noun("") or Noun(pronoun="it"))
    old = parse.take("from")
    if (goal := take_new_value(parse, "to", "under", "for", "until", "in", "on")) is None:
        raise Unread(f"{parse.verb}, which does not say where to")
    if noun(goal.tokens).words in ("trash", "bin", "recycle bin"):
        return [intent.model_copy(update={"verb": "delete", "words": "trash"})]
    given = plain_value(parse, goal)
    given.field = given.field or (old.noun.thing if old else "")
    is_a_child = goal.link == "under" and parse.verb != "file"
    when = dated(goal, is_range=False).field if given.kind == "date" else ""
    given.field = given.field or when or "parent" * is_a_child
    given.old = plain_value(parse, old).text if old else ""
    intent.values.append(given)
    return finished(parse, intent)


def rate(parse: Parse) -> list[Intent]:
    _split_double_object(parse, "with")
    intent = parse.aim(parse.intent("change"), parse.take_noun("", by_field=False) or Noun(pronoun="it"))
    score = parse.take("with", "as", "at", where=lambda phrase: re.fullmatch(r"\S+(?: stars?)?", phrase.words))
    parse.take("from", where=lambda phrase: phrase.text in ("5", "five", "5 stars"))
    if score and score.words in STATES:
        intent.values.append(flag(score.words))
    elif score:
        intent.values.append(plain_value(parse, replace(score, tokens=score.tokens[:1]), "rating"))
    return finished(parse, intent)


def _split_double_object(parse: Parse, link: str) -> None:
    """ "name it X" and "give Kim a role" hold two objects. Hang the second on the link."""
    phrase = parse.peek("")
    if phrase is None or not (at := _second_object(phrase.tokens)):
        return
    is_certain = phrase.tokens[at].word in DETERMINERS or phrase.tokens[0].word == "it"
    if is_certain or not parse.peek(link, "to", "as"):
        parse.phrases[:1] = [replace(phrase, tokens=phrase.tokens[:at]), Phrase(link, phrase.tokens[at:])]


def _second_object(tokens: Tokens) -> int:
    """Where it starts; 0 if there is only one object."""
    if len(tokens) < 2:
        return 0
    first, last = tokens[0].word, tokens[-1]
    if first in OBJECT_PRONOUNS and (first != "her" or tokens[1].word in DETERMINERS or tokens[1].named):
        return 1
    for at in range(1, len(tokens)):
        if tokens[at].word in DETERMINERS and tokens[at - 1].word != "of":
            return at
    if at := next((at + 1 for at, token in enumerate(tokens[:-1]) if token.literal), 0):
        return at + (at + 1 < len(tokens) and among(tokens[at].word, THINGS))
    if last.word in ("star", "stars", "priority", "rights", "access") and len(tokens) > 2:
        return len(tokens) - 2
    ends_a_name = last.capital or (among(last.word, THINGS) and last.word not in STATES)
    return 0 if ends_a_name else len(tokens) - 1
