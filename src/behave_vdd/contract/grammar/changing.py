"""Statements that give a new value to a field of something that exists."""

from dataclasses import replace
from itertools import pairwise

from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread, is_product
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import flag, plain_value, take_text, take_times, take_values, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.conditions import is_state
from behave_vdd.language.nouns import (
    BODY_FIELDS,
    DOCUMENTS,
    FIELDS,
    ITEMISED,
    LABELS,
    MEETINGS,
    PASSAGES,
    PEOPLE,
    PRODUCT,
    REMARKS,
    STATES,
    THINGS,
    THREADS,
    TICKETS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import Token
from behave_vdd.language.words import listed

_OWN_PAGES = listed("account, profile, setting, preference, detail, account setting, profile setting, account detail")
_RECORDS = DOCUMENTS | ITEMISED | MEETINGS | PEOPLE | REMARKS | THREADS | (TICKETS - {"report"})
_RECORDS |= listed("task, card, item, event, expense, payment, transaction, budget, deal, product, job, book")
_BOOKED = MEETINGS | listed("loan, rental, order")
_HOLDER_LINKS = ("in", "on", "for")
_STATUSES = listed("in progress, on hold, to do, in review, under review, in stock, out of stock, to read")
_STATUSES |= listed("out of service, out of use, out of order, in use, in transit, on leave, on sale, under repair")


def change(parse: Parse) -> list[Intent]:
    """The verb may serve several things: `set the price of "A" to 9 and the price of "B" to 7`."""
    pairs = enumerate(pairwise(parse.phrases))
    at = next((at for at, (first, second) in pairs if _names_another(first) and second.link == "to"), 0)
    if not at or not any(phrase.link == "to" for phrase in parse.phrases[:at]):
        return _change_one(parse)
    later = replace(parse, phrases=[replace(parse.phrases[at], link=""), *parse.phrases[at + 1 :]])
    del parse.phrases[at:]
    intents = _change_one(parse) + change(later)
    parse.phrases += later.phrases
    return intents


def _names_another(phrase: Phrase) -> bool:
    owner = phrase.noun.owner
    return phrase.link in (",", "and") and owner is not None and owner.proper


def _change_one(parse: Parse) -> list[Intent]:
    """ "change the price of X from 8 to 9", "update X with …", "edit X to say …", "replace A with B in X"."""
    intent = parse.intent("change")
    replaces = parse.verb in ("replace", "swap", "substitute", "overwrite")
    joins = ("with", "by", "for") if replaces else ("to", "as") if parse.statement.sense == "set" else ("to",)
    if parse.verb == "set" and not parse.peek(*joins):
        parse.relink("to", "at")
    found = parse.take_noun("", by_field=bool(parse.peek(*joins, "saying")) and not replaces)
    if found is None:
        raise Unread(parse.verb)
    replaced = parse.take("from", "instead of", where=lambda _: parse.peek("to"))
    old = plain_value(parse, replaced).text if replaced else ""
    new = take_new_value(parse, *joins)
    if _is_a_field_with_its_value(found):
        old, found = found.name, replace(found, kind="", name=found.kind, words=found.kind, quoted=False)
    if new and found.quoted and not old:
        if ends_in(found.kind, LABELS) and (holder := parse.take_noun(*_HOLDER_LINKS)):
            return _label_swapped(parse, found, new, holder)
        if ends_in(found.kind, PASSAGES) or not (found.kind or found.owner or _is_a_known_thing(parse, found)):
            return finished(parse, _text_changed(parse, intent, found, new))
    field, holder = _field_and_holder(parse, found, has_value=new is not None)
    _aim_at(parse, intent, holder, found)
    if field and not new:
        new = parse.take("saying", "is") or parse.take("with", where=lambda phrase: phrase.only)
    if new and field in ("dates", "period") and (end := parse.take_next("to", "until", ",", "and")):
        intent.values += [plain_value(parse, new, "start"), plain_value(parse, end, "end")]
    elif new or (field and parse.doc):
        given = plain_value(parse, new or Phrase("", ()), field).model_copy(update={"old": old})
        if parse.verb == "extend" and given.kind == "date":
            given.field = given.field or "end"
        intent.values.append(given if given.field or given.text not in STATES else flag(given.text))
        if given.kind == "name" and old and intent.thing and not intent.target and intent.thing != "account":
            intent.target, intent.quoted = old, True
    elif step := parse.peek("by", where=lambda phrase: phrase.tokens and phrase.tokens[0].literal):
        raise Unread(f"{step.written}, which gives a difference and not the new value")
    elif field and not parse.rows and not parse.peek("with"):
        raise Unread(f"the {field}, which has no new value")
    return finished(parse, intent)


def finished(parse: Parse, intent: Intent) -> list[Intent]:
    """Take the further values of a change, and its place."""
    if (said := take_text(parse, "saying")) is not None:
        intent.values.append(Value(text=said, kind="body"))
    if parse.phrases and parse.phrases[0].link == "called":
        intent.values.append(Value(text=take_text(parse, "called") or "", kind="name"))
    if line := parse.take("with", where=lambda phrase: phrase.adds and phrase.words == "the line §"):
        intent.values.append(Value(text=line.noun.name, kind="body", mode="add"))
    intent.values += take_values(parse, "with", "is")
    if intent.values and (instead := parse.take("instead of")):
        intent.values[-1].old = plain_value(parse, instead).text
    if parse.doc:
        intent.values.append(Value(text=parse.take_doc(), kind="body"))
    intent.values += parse.take_row()
    intent.values += take_times(parse, "on") if intent.values else []
    parse.take_places(intent, "in", "on", "under")
    if not intent.values and intent.verb == "change" and parse.verb not in ("edit", "modify", "update"):
        raise Unread(f"{parse.verb}, which has no new value")
    return [intent]


def take_new_value(parse: Parse, *links: str) -> Phrase | None:
    """The phrase after "to", mended where a status such as "in progress" was taken for a place."""
    if (new := parse.peek(*links)) is None:
        return None
    at = parse.phrases.index(new)
    del parse.phrases[at]
    if not new.tokens and at < len(parse.phrases):
        following = parse.phrases[at]
        whole = replace(new, tokens=following.lead + following.tokens)
        if whole.words in _STATUSES:
            del parse.phrases[at]
            return replace(new, tokens=(Token(whole.text, "text", quoted=True),))
    return new


def _is_a_field_with_its_value(found: Noun) -> bool:
    """`my password "A"`."""
    is_ones_own = found.article in ("my", "its") and not ends_in(found.kind, THINGS)
    return found.proper and ends_in(found.kind, FIELDS) and (is_ones_own or found.thing == "password")


def _label_swapped(parse: Parse, label: Noun, new: Phrase, holder: Noun) -> list[Intent]:
    removed = Value(text=label.name, field=label.thing, mode="remove")
    added = Value(text=plain_value(parse, new).text, field=label.thing, mode="add")
    return [parse.aim(parse.intent("change", values=[each]), holder) for each in (removed, added)]


def _is_a_known_thing(parse: Parse, found: Noun) -> bool:
    return parse.statement.sense == "set" and bool(parse.memory.latest(lambda mention: mention.name == found.name))


def _text_changed(parse: Parse, intent: Intent, text: Noun, new: Phrase) -> Intent:
    """In `change "A" to "B"`, A is a field, a text inside something, or a name."""
    given = plain_value(parse, new)
    latest = parse.memory.latest(lambda mention: mention.name != text.name)
    around = parse.take_noun(*_HOLDER_LINKS, where=_is_document)
    if (parse.statement.sense == "set" or text.article == "the") and not given.field and not text.kind:
        _aim_at(parse, intent, around or parse.take_noun(*_HOLDER_LINKS), text)
        given = value(given.text, text.name)
    elif around or text.kind or (latest and latest is parse.memory.latest() and not given.field):
        parse.aim(intent, around or Noun(pronoun="it"), past_remarks=False)
        given = Value(text=given.text, old=text.name)
    else:
        parse.aim(intent, text)
        is_a_name = not given.field and new.only and new.only.quoted and given.kind == "text"
        given = Value(text=given.text, kind="name", old=text.name) if is_a_name and not is_state(given.text) else given
    intent.values.append(given)
    return intent


def _field_and_holder(parse: Parse, found: Noun, has_value: bool) -> tuple[str, Noun | None]:
    """Tell the field that changes from the thing that holds it."""
    words = found.words.lower()
    if found.owner:
        is_a_thing = ends_in(found.kind, THINGS) if found.quoted else among(words, _BOOKED - {"order"})
        is_a_page_of_the_product = is_product(found.owner) and ends_in(found.kind, DOCUMENTS)
        if (has_value or ends_in(words, FIELDS)) and not is_a_thing and not is_a_page_of_the_product:
            return (found.name if found.quoted else words), found.owner
    if found.pronoun or found.owner:
        return "", found
    if found.proper and found.kind in ("field", "setting", "option"):
        return found.name, parse.take_noun(*_HOLDER_LINKS)
    if found.proper and found.kind:
        thing, field = _thing_then_field(found.kind)
        return field, replace(found, kind=thing)
    is_field = ends_in(words, FIELDS) and not found.quoted
    is_own_remark = ends_in(found.kind, REMARKS) and found.article == "my"
    if is_own_remark or (not is_field and (found.proper or not has_value)):
        return "", found
    is_a_thing = ends_in(found.kind, THINGS - FIELDS) and not is_field
    is_a_part = has_value and not found.name and not parse.refer(found).name  # "the seat on my booking"
    links = _HOLDER_LINKS if not is_a_thing else ("on",) if is_a_part else ()
    if holder := parse.take_noun(*links, where=lambda other: _can_hold(found, other)):
        return words, holder
    if ends_in(found.kind, THINGS) and not (has_value and (is_field or _is_a_setting(parse, found))):
        return "", found
    return _field_of_something_unsaid(parse, found)


def _is_a_setting(parse: Parse, found: Noun) -> bool:
    """ "the low balance alert" is the label of a field. "the water bill" is one of several bills."""
    is_spoken_of = parse.memory.latest(lambda mention: mention.thing == found.thing)
    is_a_record = is_spoken_of or ends_in(found.kind, _RECORDS) or found.name not in found.words
    return not ends_in(found.kind, _BOOKED) if found.article == "my" else not is_a_record


def _has_moved_on(parse: Parse) -> bool:
    """The last thing named is gone, or is not what the page now shows."""
    return any(
        last.verb == "delete"
        or (last.verb == "search" and not last.thing)
        or (last.verb == "open" and not last.place and among(last.target.lower(), _OWN_PAGES - {"detail"}))
        for last in parse.memory.intents[-1:]
    )


def _field_of_something_unsaid(parse: Parse, found: Noun) -> tuple[str, Noun | None]:
    """ "the Roadmap title" and "the ticket priority" name the holder in passing. "the title" does not."""
    words = found.words.split()
    if found.proper:
        size = sum(not word.islower() for word in words)
        thing, field = _thing_then_field(" ".join(words[size:]))
        return field, Noun(kind=thing, name=" ".join(words[:size]))
    thing, field = _thing_then_field(found.words.lower())
    if thing and field and parse.memory.latest(lambda mention: mention.thing == thing):
        return field, Noun(article="the", kind=thing)
    return found.words.lower(), None


def _can_hold(field: Noun, other: Noun) -> bool:
    """In "its price for the channel X", "its" has already said whose price it is."""
    return other.shape not in ("date", "money") and field.article != "its"


def _thing_then_field(words: str) -> tuple[str, str]:
    """ "ticket priority" as its two parts."""
    names_no_field = not any(among(word, FIELDS) for word in words.split())
    ends_in_a_thing = ends_in(words, THINGS) and not ends_in(words, FIELDS - {"method", "type", "address"})
    if among(words, THINGS) or names_no_field or ends_in_a_thing:
        return words, ""
    first, _, rest = words.partition(" ")
    return (first, rest) if among(first, THINGS) and rest and not among(words, FIELDS) else ("", words)


def _aim_at(parse: Parse, intent: Intent, holder: Noun | None, found: Noun) -> None:
    is_at_hand = parse.memory.latest() and not _has_moved_on(parse)
    is_general = holder is not None and not holder.proper and not holder.owner
    if holder and is_general and among(holder.words.lower(), _OWN_PAGES) and "my" in (holder.article, found.article):
        intent.thing = "account"
    elif holder and is_general and (is_product(holder) or holder.plural or ends_in(holder.words, _OWN_PAGES - THINGS)):
        parse.put(intent, holder)
    elif holder:
        parse.aim(intent, holder, past_remarks=parse.verb != "edit")
    elif found.article == "my":
        parse.aim(intent, Noun(pronoun="him" if parse.is_about_another else "me"))
    elif found.article == "its" or (is_at_hand and not any(among(word, PRODUCT) for word in found.words.split())):
        parse.aim(intent, Noun(pronoun="it"))


def _is_document(found: Noun) -> bool:
    return (
        bool(found.pronoun or found.owner)
        or ends_in(found.kind, DOCUMENTS | BODY_FIELDS)
        or (found.quoted and not found.kind)
    )
