"""Statements that make something new."""

from dataclasses import replace

from behave_vdd.contract.grammar.details import describe, settled
from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import fits, match, worded
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import counted_item, flag, take_text, value
from behave_vdd.contract.model import Mention
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import PEOPLE, REMARKS, THREADS, TICKETS, among, ends_in
from behave_vdd.language.words import singular

_IMPLIED_THINGS = {"bookmark": "bookmark", "note": "note", "jot down": "note", "note down": "note", "report": "issue"}
_ENROLMENTS = {
    "enrol": "enrolment",
    "enroll": "enrollment",
    "register": "registration",
    "sign up": "registration",
    "book": "booking",
}
_MEASURED = {"km": "distance", "miles": "distance", "hours": "hours", "minutes": "minutes"}
_DISCUSSED = THREADS | TICKETS


def create(parse: Parse) -> list[Intent]:
    found = parse.object
    if (phrase := parse.take("")) is None and not parse.rows and parse.verb not in _IMPLIED_THINGS:
        raise Unread(parse.verb)
    is_several = found.count > 1 and not (found.name or parse.rows or parse.peek("called", "is"))
    if phrase and (found.vague or found.pronoun or is_several):
        raise Unread(phrase.written)
    found = _as_something_new(parse, _without_owner(parse, phrase) if phrase and found.owner else found)
    if found.count and found.quoted and not found.plural:
        intent = parse.intent("create", thing="item", values=counted_item(found))
        describe(parse, intent)
        return _one_for_each(parse, intent, [Noun()])
    named = parse.take_list(found) if found.name else _called(parse, found)
    thing = named[0].thing or _IMPLIED_THINGS.get(parse.verb, "link" if found.shape == "url" else "")
    intent = parse.intent("create", thing=thing, values=[flag(state) for state in found.states])
    describe(parse, intent)
    if not intent.thing and among(intent.place_kind, _DISCUSSED) and not parse.rows:
        intent.thing = "reply" if among(intent.place_kind, THREADS) else "comment"
    return _one_for_each(parse, intent, named)


def book(parse: Parse) -> list[Intent]:
    """`book the room "Atlas"` and "book a table" make a booking, not a room or a table."""
    intent, found = (
        parse.intent("create", thing="rental" if parse.verb in ("rent", "hire") else "booking"),
        parse.object,
    )
    if (found.new or found.count) and not found.vague and parse.take(""):
        sort, _, kind = found.words.rpartition(" ") if found.kind or not found.quoted else (found.name, "", "type")
        intent.values += [Value(text=sort, field=singular(kind))] * bool(sort)
        intent.values += [value(str(found.count), kind)] * bool(found.count) + [*map(flag, found.states)]
    else:
        parse.put(intent, parse.take_noun("", by_field=False) or Noun(pronoun="it"))
    describe(parse, intent)
    return _one_for_each(parse, intent, [Noun()])


def is_enrolment(parse: Parse) -> bool:
    """Someone who exists is put down for something: `enrol the student "Kim" in the course "Art"`."""
    found = parse.object
    is_someone = found.proper and not found.new and (not found.kind or ends_in(found.kind, PEOPLE))
    links = ("to", "in", "on") if parse.verb == "book" else ("to", "in", "on", "for")
    joined = parse.peek(*links, where=lambda p: p.noun.proper and p.noun.kind and not ends_in(p.noun.kind, PEOPLE))
    is_implied = parse.verb in ("enrol", "enroll") and len(parse.phrases) == 1 and parse.memory.latest()
    return parse.verb in _ENROLMENTS and is_someone and bool(joined or is_implied) and not parse.peek("with")


def enrol(parse: Parse) -> list[Intent]:
    who = parse.take_noun("") or Noun()
    member = Value(text=who.name, field=who.thing or "for", kind="people")
    intent = parse.intent("create", thing=_ENROLMENTS[parse.verb], values=[member])
    describe(parse, intent)
    if not intent.place:
        parse.put(intent, Noun(pronoun="it"))
    return _one_for_each(parse, intent, [Noun()])


def reply(parse: Parse) -> list[Intent]:
    intent = parse.intent("create", thing="comment" if parse.verb in ("comment", "remark") else "reply")
    is_said_later = parse.doc or parse.peek("with", "saying", "is", where=_is_what_is_said)
    if parse.object.quoted and not parse.object.kind and not is_said_later:
        intent.values.append(Value(text=parse.object.name, kind="body"))
        parse.take("")
    if (said := take_text(parse, "saying")) is not None:
        intent.values.append(Value(text=said, kind="body"))
    holder = parse.take_noun("", "to", "on", "in", "under", by_field=False)
    asked = parse.memory.latest(lambda mention: mention.quoted and not ends_in(mention.thing, PEOPLE | REMARKS))
    if holder and asked and (holder.pronoun in ("him", "her", "them") or ends_in(holder.kind, PEOPLE)):
        intent.place, intent.place_kind = asked.name, asked.thing  # one answers a person where they asked
    elif holder:
        parse.put(intent, holder)
    describe(parse, intent)
    made = _one_for_each(parse, intent, [Noun()])
    if not any(given.kind == "body" for given in made[0].values):
        raise Unread(f"{parse.verb}, which has no quoted text")
    return made


def is_a_remark_to_someone(parse: Parse) -> bool:
    """Telling the customer something, when a ticket or a topic is at hand, is a reply on it."""
    return bool(_discussed(parse)) and fits("{person} [that|saying] [,|:] {text}", parse.statement.rest)


def remark_to_someone(parse: Parse) -> list[Intent]:
    parse.phrases.clear()
    earlier, said = _discussed(parse) or Mention(), Value(text=parse.statement.rest[-1].text, kind="body")
    return [parse.intent("create", thing="reply", place=earlier.name, place_kind=earlier.thing, values=[said])]


def _discussed(parse: Parse) -> Mention | None:
    return parse.memory.latest(lambda mention: among(mention.thing, _DISCUSSED))


def _is_what_is_said(phrase: Phrase) -> bool:
    return not phrase.tokens or bool(phrase.only) or ends_in(phrase.noun.kind, REMARKS | {"text"})


def _as_something_new(parse: Parse, found: Noun) -> Noun:
    """Words that would describe an existing thing are the kind of a new one: "a gizmo", "a Gizmo called X"."""
    if found.words == "following":
        return Noun()
    is_uncountable = parse.verb in ("schedule", "record", "book") and " " not in found.name  # "schedule maintenance"
    is_only_a_kind = not found.kind and bool(found.article or is_uncountable) and not found.proper
    if found.name and not found.quoted and (is_only_a_kind or parse.peek("called")):
        return replace(found, kind=found.words.lower(), name="")
    return found


def _without_owner(parse: Parse, phrase: Phrase) -> Noun:
    """ "an expense of 12" gives an amount, and "a subpage of X" a place."""
    owner, slots = phrase.noun.owner or Noun(), match("{it} of {other}", phrase.tokens)
    if slots and slots["other"][0].shape == "number" and len(slots["other"]) == 2:  # "a weight of 72 kg"
        unit = slots["other"][1].word
        field = _MEASURED.get(unit, unit if unit and phrase.noun.proper else phrase.noun.words)
        parse.phrases.insert(0, Phrase("with", worded(f"the {field}") + slots["other"][:1]))
    elif slots:
        is_an_amount = owner.shape in ("money", "number") and not owner.kind
        link = "with" if slots["other"][0].word in ("type", "kind") else "for" if is_an_amount else "under"
        parse.phrases.insert(0, Phrase(link, slots["other"]))
    elif owner.name:
        raise Unread(phrase.written)
    return replace(phrase.noun, owner=None)


def _called(parse: Parse, found: Noun) -> list[Noun]:
    """ "tags called A and B" as two nouns."""
    first = parse.take_next("called", "is", where=lambda phrase: found.plural and phrase.noun.name)
    return parse.take_list(replace(first.noun, kind=found.kind)) if first else [found]


def _one_for_each(parse: Parse, intent: Intent, named: list[Noun]) -> list[Intent]:
    rows, parse.rows = parse.rows or [[]], []
    if len(rows) > 1 and len(named) > 1:
        raise Unread("the table")
    made = []
    for each in named:
        for row in rows:
            own = value(each.name) if each.shape in ("url", "email") else Value(text=each.name)
            is_told = bool(each.name) and all(cell.text != each.name for cell in row)
            values = [given.model_copy() for given in [own] * is_told + intent.values + row]
            made.append(intent.model_copy(update={"values": settled(values, intent)}))
    return made
