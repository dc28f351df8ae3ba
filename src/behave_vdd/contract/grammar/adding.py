"""Statements that add to something that exists, or take from it: a label, a line, a member."""

from typing import Literal

from behave_vdd.contract.grammar.changing import finished
from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.values import take_text, take_values, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import BODY_FIELDS, LABELS, PASSAGES, PEOPLE, among, ends_in

Mode = Literal["set", "add", "remove"]
ENDS = ("the end", "the bottom")


def addition(parse: Parse, mode: Mode) -> list[Intent]:
    """A label, a line or a field's value that is added to a thing or taken from it."""
    if parse.verb == "prepend":
        raise Unread(parse.verb)
    parse.take("at", "to", where=lambda phrase: phrase.words in ENDS)
    holder = parse.take_noun("to", "from", "in", "on", "at") or parse.take_noun(
        "for", where=lambda other: other.kind and other.quoted
    )
    holder, field = holder or Noun(pronoun="it"), ""
    if holder.owner and is_part_of_a_text(holder):
        field, holder = holder.words if among(holder.words, BODY_FIELDS) else "", holder.owner
    intent, found = parse.aim(parse.intent("change"), holder), parse.object
    if ends_in(found.kind, PASSAGES) or (not found.kind and not parse.peek("as") and (found.quoted or parse.doc)):
        parse.take("")
        text = found.name if found.quoted else take_text(parse, "saying") or parse.take_doc()
        intent.values = [Value(text=text, field=field, kind="body", mode=mode)] if text else []
        return finished(parse, intent)
    parse.relink("with", "")
    intent.values = take_values(parse, "with")
    for given in intent.values:
        given.mode = mode if ends_in(given.field, LABELS) or mode == "remove" else "set"
    return finished(parse, intent)


def membership(parse: Parse, mode: Mode) -> list[Intent]:
    """Things join or leave a group."""
    members = parse.take_list(parse.take_noun("") or Noun(pronoun="it"))
    group = parse.refer(parse.take_noun("to", "in", "on", "from") or Noun(pronoun="it"))
    if not group.name:
        raise Unread(f"the {group.thing}, which has no name")
    joined = Value(text=group.name, field=group.thing, mode=mode)
    role = parse.take("as", where=lambda phrase: mode == "add" and ends_in(phrase.noun.kind, PEOPLE))
    values = [joined, value(role.noun.words, "role")] if role and role.noun.words != "member" else [joined]
    return [parse.aim(parse.intent("change", values=values), member) for member in members]


def is_part_of_a_text(found: Noun) -> bool:
    """ "the end of the page", "the description of the task"."""
    return bool(found.owner) and among(found.words, BODY_FIELDS | {"end", "bottom"})
