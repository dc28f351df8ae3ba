"""Statements that one control carries out on an existing thing: delete, close, publish."""

from dataclasses import replace

from behave_vdd.contract.grammar import adding
from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import fits
from behave_vdd.contract.grammar.values import plain_value, take_text, take_times, take_values
from behave_vdd.contract.model import Mention
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import (
    BASKETS,
    DOCUMENTS,
    FIELDS,
    ITEMISED,
    LABELS,
    MEMBERSHIPS,
    PASSAGES,
    PEOPLE,
    SHORTLISTS,
    THINGS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import quote
from behave_vdd.language.verbs import STATIVE
from behave_vdd.language.words import singular

_BACKS_OUT = ("cancel", "dismiss", "abandon", "decline", "refuse", "reject", "deny")
_A_CONFIRMATION = "[[at|in|on] the ... (dialog|alert|prompt|confirmation|warning|deletion|form|edit)] [when asked]"
ALL_AS_READ = "all [[of] [my|the] {word}] as read"
SWITCHES = ("turn on", "turn off", "switch on", "switch off", "enable", "disable")
_OBJECT_LINKS = ("", "to", "for", "from", "on", "in", "with")


def delete(parse: Parse) -> list[Intent]:
    found, source = parse.object, parse.peek("from", "on", "in", where=lambda phrase: phrase.tokens)
    holder = source.noun if source else Noun()
    held_by = parse.refer(holder) if source and not holder.vague else Mention()
    is_held = bool(held_by.name or holder.pronoun)
    is_bare_text = found.shape == "text" and not found.kind and ends_in(held_by.thing, DOCUMENTS)
    around = held_by if source else parse.memory.latest() or held_by
    is_a_passage = ends_in(found.kind, PASSAGES) and not ends_in(around.thing, ITEMISED)
    if found.name and (is_a_passage or (is_held and (is_bare_text or ends_in(found.kind, LABELS)))):
        return adding.addition(parse, "remove")
    is_a_group = ends_in(held_by.thing, MEMBERSHIPS) or (held_by.thing == "team" and bool(found.kind))
    if is_held and is_a_group and source and source.link != "in":
        return adding.membership(parse, "remove")
    is_a_field = ends_in(found.words, FIELDS) and not ends_in(found.words, THINGS) and not found.quoted
    is_a_post = is_held and ends_in(found.kind, PEOPLE) and not found.plural and found.article == "the"
    if is_a_post and not found.vague and len(parse.phrases) == 2 and not parse.refer(found).name:
        return [_emptied(parse)]  # the driver from the delivery
    if is_a_field and (found.owner or source or found.article in ("my", "its")):
        return [_emptied(parse)]
    if among(holder.words.lower(), SHORTLISTS) and parse.take("from"):
        return [intent.model_copy(update={"words": f"remove from {holder.words.lower()}"}) for intent in operate(parse)]
    if among(found.words, BASKETS) or parse.verb in ("clear", "empty"):
        return operate(parse)
    intents = _aimed(parse, parse.intent("delete"), ("",))
    if found.new or found.count or (found.plural and not all(intent.target for intent in intents)):
        raise Unread(found.words)
    return intents


def operate(parse: Parse) -> list[Intent]:
    _check_that_a_control_could_do_it(parse)
    times = take_times(parse, "on", "from", "to", "at", "for") if _is_scheduled(parse) else []
    intents = _aimed(parse, parse.intent("operate"), _OBJECT_LINKS)
    values = times + take_values(parse, "with") + _take_outcome(parse)
    if means := parse.take("by", where=lambda phrase: parse.verb == "pay" and phrase.tokens):
        values.append(Value(text=means.text, field="payment", kind="choice"))
    if price := parse.take("for", "at", where=lambda phrase: phrase.only and phrase.noun.shape == "money"):
        values.append(Value(text=price.text, field="amount", kind="money"))
    if said := take_text(parse, "saying") or parse.take_doc():
        values.append(Value(text=said, kind="body"))
    values += parse.take_row()
    if not parse.statement.sense and not all(given.field for given in values):
        raise Unread(parse.verb)
    return [intent.model_copy(update={"values": intent.values + values}) for intent in intents]


def _is_scheduled(parse: Parse) -> bool:
    """A date is a value of the deed, unless it tells which thing is meant: "cancel my visit on 3 May"."""
    found = parse.phrases[0].noun if parse.phrases else Noun()
    is_known = found.proper or found.pronoun or found.owner or not parse.peek("on", "at", "for", where=lambda p: p.only)
    return bool(is_known) and found.shape != "date" and parse.verb not in _BACKS_OUT


def mark_all(parse: Parse) -> list[Intent]:
    """The one deed on many things that products give a control of its own."""
    kind = parse.statement.rest[-3].word
    parse.phrases.clear()
    return [parse.intent("operate", words="mark all as read", thing=singular(kind) if kind != "all" else "")]


def switch(parse: Parse) -> list[Intent]:
    """`turn off "Alerts" for the user "kim"` changes the user."""
    setting = parse.take_noun("") or Noun()
    intent = parse.aim(parse.intent("change"), parse.take_noun("for", "on") or Noun(pronoun="it"))
    is_on = parse.verb.endswith(" on") or parse.verb == "enable"
    intent.values.append(Value(text="yes" if is_on else "no", field=setting.name, kind="flag"))
    return [intent]


def _check_that_a_control_could_do_it(parse: Parse) -> None:
    verb, statement, found = parse.verb, parse.statement, parse.object
    if verb in ("allow", "disallow", "leave") and (statement.reason or parse.peek("as")):
        raise Unread(quote(statement.wording + statement.reason))
    is_pending = any(intent.verb in ("delete", "create", "change", "click") for intent in parse.memory.intents[-1:])
    if verb in _BACKS_OUT and is_pending and fits(_A_CONFIRMATION, statement.rest):
        raise Unread(f"{verb}, which comes too late: the customer confirms a deed as part of it")
    is_no_deed = verb in STATIVE or among(verb, THINGS) or verb.endswith("ed")
    # An unknown verb is taken on trust only for a named thing.
    if verb == "keep" or (not statement.sense and (is_no_deed or not (found.quoted or found.pronoun))):
        raise Unread(verb)


def _take_outcome(parse: Parse) -> list[Value]:
    """ "as fixed", "to the Team plan"."""
    outcome = parse.take("as", "to", "called")
    if outcome is None:
        return []
    found = outcome.noun
    given = Value(text=found.words) if found.new and not (found.owner or found.name) else plain_value(parse, outcome)
    if outcome.link == "to" and not found.proper and singular(given.text) != given.text:
        return []  # "close it to further replies"
    return [given.model_copy(update={"kind": "name"}) if outcome.link == "called" else given]


def unpublish(parse: Parse) -> list[Intent]:
    """ "take the page down" need not destroy it."""
    return [intent.model_copy(update={"words": "unpublish"}) for intent in operate(parse)]


def _aimed(parse: Parse, intent: Intent, links: tuple[str, ...]) -> list[Intent]:
    """One intent for each thing that the statement lists, or that its table does."""
    first = parse.phrases[0].link if parse.phrases else "none"
    is_a_value = first == "with" and ends_in(parse.phrases[0].noun.kind, FIELDS - THINGS)
    found = parse.take_noun(first) if first in links and not is_a_value else None
    if found is None:
        if intent.verb == "delete":
            raise Unread(parse.verb)
        found = Noun(pronoun="it") if is_a_value and parse.statement.sense == "sign-up" else Noun()
    is_one_label = intent.verb == "operate" and (parse.verb in SWITCHES or (parse.verb == "hide" and found.plural))
    if (
        is_one_label
        and not found.proper
        and found.name in found.words
        and not ends_in(found.kind, PEOPLE | {"account"})
    ):
        found = replace(found, kind=found.words, name="")  # "the weekly digest" is not one of several digests
    if parse.rows and not found.name and all(len(row) == 1 for row in parse.rows):
        nouns = [replace(found, name=row[0].text, quoted=True) for row in parse.rows]
        parse.rows = []
    else:
        nouns = parse.take_list(found)
    if found.pronoun == "them" and len({m.name for m in parse.memory.mentions[-2:]}) > 1:
        raise Unread("them")
    parse.take_places(intent, "in", "on", "from", "under", "at", "for")
    return [parse.aim(intent.model_copy(deep=True), each, past_remarks=intent.verb != "delete") for each in nouns]


def _emptied(parse: Parse) -> Intent:
    found = parse.take_noun("") or Noun()
    holder = found.owner or parse.take_noun("from", "on", "in") or Noun(pronoun="me" if found.article == "my" else "it")
    intent = parse.aim(parse.intent("change"), holder)
    intent.values.append(Value(text="", field=found.words.lower()))
    return intent
