"""The statements whose object overrules their verb: "open a ticket" creates, and "drop the price" changes."""

import re
from collections.abc import Callable
from functools import partial

from behave_vdd.contract.grammar import (
    access,
    adding,
    browsing,
    changing,
    creating,
    expenses,
    listing,
    literal,
    mail,
    marking,
    operating,
    sending,
    shopping,
    trading,
)
from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse
from behave_vdd.contract.grammar.patterns import fits
from behave_vdd.contract.plan import Intent
from behave_vdd.language.conditions import is_state
from behave_vdd.language.nouns import (
    BASKETS,
    BODY_FIELDS,
    CONTROLS,
    DOCUMENTS,
    FIELDS,
    ITEMISED,
    LABELS,
    MEMBERSHIPS,
    PASSAGES,
    PEOPLE,
    PRODUCT,
    REMARKS,
    SHORTLISTS,
    THINGS,
    THREADS,
    TICKETS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import outline
from behave_vdd.language.verbs import ALSO_CREATE
from behave_vdd.language.words import listed

Frame = Callable[[Parse], list[Intent]]

_THE_FORM = "[it|them|this|that|(the|my|this|these) ... (form|change|changes|edit|edits|deletion|details)]"
_THE_ORDER = "((the|my|a) (order|purchase|checkout)|checkout) [(with|by|using|as) {rest}]"
_ENDS_AN_ORDER = listed("complete, finish, submit, finalise, finalize, place")
# With something that exists as their object, these act on it.
_ALSO_OPERATE = listed("start, begin, launch, report, post, schedule, issue, keep, hire, generate, invoice")
_ATTENDED = listed("event, course, class, workshop, session, webinar")
_SIGNED_OUT = listed("booking, reservation, equipment, asset, book, copy, device, laptop, tool, vehicle, key")
_SET_BY_OTHERS = listed("assignment, homework, quiz, exam, timesheet")
_BOOKABLE = listed("table, room, seat, desk, slot, court, car, van, bike, ticket, flight, place, spot, space, hotel")


def overruled(parse: Parse) -> Frame | None:
    """The frame to use in place of the verb's own, if any."""
    by_sense = _BY_SENSE.get(parse.statement.sense, lambda _: None)
    frame = (
        _whatever_the_verb(parse)
        or trading.frame_for(parse)
        or (_after_create(parse) or creating.create if _makes_one(parse) else None)
    )
    return frame or by_sense(parse)


def _whatever_the_verb(parse: Parse) -> Frame | None:
    sense, found = parse.statement.sense, parse.object
    if frame := mail.frame_for(parse):
        return frame
    if literal.needs_no_action(parse):
        return literal.no_action
    if parse.verb == "reset" and found.pronoun == "it" and not parse.memory.latest():
        return access.recover  # "Given I have forgotten my password, when I reset it"
    if sense in ("recover", "ask") and access.is_recovery(parse) and not found.owner:
        return access.recover
    if sense in ("open", "search", "check", "ask") and browsing.is_question(parse):
        return browsing.find_out
    is_shopping = any(intent.verb == "add-to-basket" for intent in parse.memory.intents)
    ends_an_order = parse.verb in _ENDS_AN_ORDER or (parse.verb == "confirm" and is_shopping)
    if ends_an_order and fits(_THE_ORDER, parse.statement.rest):
        return shopping.buy
    # "drop the price of X to 9", "push its due date back to May"
    is_a_field = ends_in(found.words, FIELDS) and not ends_in(found.words, THINGS) and not found.new
    is_held = found.owner or found.article in ("its", "my")
    moves = sense in ("add", "move", "create", "operate", "assign") and parse.verb != "add" and parse.peek("to")
    return changing.change if moves and is_a_field and is_held else None


def _makes_one(parse: Parse) -> bool:
    """Whether a verb with other uses has a new thing as its object."""
    verb, sense, found = parse.verb, parse.statement.sense, parse.object
    if not sense:  # an unknown verb, but only something new is given a name
        return found.new and among(found.kind, THINGS) and bool(found.quoted or parse.peek("called"))
    if verb not in ALSO_CREATE or sense == "add":
        return False
    if found.new:
        return not ends_in(found.kind, FIELDS - THINGS - {"summary"}) and (
            sense != "ask" or ends_in(found.kind, THINGS | {"return"})
        )
    if found.shape == "url":
        return verb in ("save", "share", "submit")
    if ends_in(found.kind, REMARKS):
        return verb in ("leave", "submit", "give")
    has_fields = verb == "submit" and parse.peek("with", where=lambda phrase: not ends_in(phrase.noun.kind, REMARKS))
    is_a_thing = verb in ("submit", "enter") and among(found.kind, THINGS)
    is_introduced = verb == "submit" and found.article == "my" and (has_fields or parse.peek("called"))
    if ends_in(found.kind, _SET_BY_OTHERS) and found.article:
        return False
    return bool(is_introduced or (found.name and not found.article and (is_a_thing or has_fields)))


def _after_create(parse: Parse) -> Frame | None:
    verb, found = parse.verb, parse.object
    if expenses.is_payment(parse):
        return expenses.payment
    if access.is_own_account(parse):
        return access.sign_up
    if ends_in(found.kind, REMARKS) and parse.peek("to", where=lambda phrase: phrase.noun.shape == "email"):
        return sending.send
    if _is_written_into_something(parse):
        return partial(adding.addition, mode="add")
    is_booked = verb in ("book", "reserve", "rent", "hire") and not ends_in(found.kind, PEOPLE)
    if is_booked and (found.new or found.count) and (ends_in(found.words, _BOOKABLE) or not found.kind):
        return creating.book
    if is_booked and found.proper and not found.new and parse.rows:
        return creating.book
    if found.new or parse.rows or parse.doc:
        return None
    if verb == "raise" and parse.peek("to"):
        return changing.change
    if is_booked and (found.proper or found.pronoun):
        return creating.book if parse.peek("for", "from", "on", "at", "until", "starting") else operating.operate
    if verb == "bookmark" and found.shape != "url" and not parse.peek("with", "called"):
        return operating.operate
    if not found.pronoun and found.article not in ("the", "my", "this"):
        return None
    if (verb in ("file", "store", "keep") and parse.peek("under", "in")) or (verb == "schedule" and parse.peek("for")):
        return marking.move
    is_reported = verb == "report" and ends_in(found.kind, REMARKS | TICKETS)
    is_begun = verb == "start" and ends_in(found.kind, DOCUMENTS | THREADS)
    is_made = found.name and (is_reported or parse.peek("with", "saying") or verb == "post" or is_begun)
    return operating.operate if verb in _ALSO_OPERATE and not is_made else None


def _is_written_into_something(parse: Parse) -> bool:
    """`write "Hi" on the page X` and `record the resolution "Done" on X` make nothing new."""
    found, where = parse.object, parse.peek("on", "in", "to", "for", where=lambda phrase: phrase.tokens)
    if not where or not found.quoted or parse.peek("called", "with", "saying"):
        return False
    if where.noun.vague or where.noun.new or where.noun.plural:
        return False
    holder = parse.refer(where.noun)
    if not found.kind:
        return parse.verb in ("write", "note", "record", "jot down") and ends_in(holder.thing, DOCUMENTS - {"post"})
    return ends_in(found.kind, FIELDS - BODY_FIELDS) and not ends_in(found.kind, THINGS) and bool(holder.name)


def _after_add(parse: Parse) -> Frame | None:
    """ "add" makes a thing, fills a basket, or changes the thing that it adds to."""
    found = parse.object
    where = parse.peek("to", "in", "on", where=lambda phrase: phrase.tokens and phrase.words not in adding.ENDS)
    holder = where.noun if where else Noun()
    if parse.verb == "drop" and not where and not found.new:
        return operating.delete
    if parse.peek("to", "in", "on", where=lambda phrase: among(phrase.noun.words.lower(), BASKETS)):
        return shopping.add_to_basket
    if among(holder.words.lower(), SHORTLISTS) and not found.new:
        return shopping.shortlist
    if found.shape == "file" and not parse.peek("called"):
        return sending.upload
    if found.pronoun == "it" and not parse.phrases[1:]:
        return literal.submit
    if holder.words in ("account", "profile") and (found.shape == "email" or not _is_a_field(found)):
        return None  # one more address, beside those that it has
    return _added_to(parse, holder) or _after_create(parse)


def _added_to(parse: Parse, holder: Noun) -> Frame | None:
    found, addition = parse.object, partial(adding.addition, mode="add")
    if found.kind == "line" and _is_itemised(parse, holder):
        return None
    if adding.is_part_of_a_text(holder) or ends_in(found.kind, PASSAGES) or parse.verb in ("append", "prepend"):
        return addition
    if holder.words or holder.pronoun:
        meant = None if holder.vague or holder.plural else parse.refer(holder)
    else:  # unsaid, it is what has just been made or opened
        is_no_thing = _is_a_field(found) and not ends_in(found.kind, THINGS)
        meant = parse.memory.latest() if parse.statement.joint or is_no_thing else None
    if not meant or not (meant.name or meant.thing):
        return None
    if not found.new and (found.pronoun or found.name or found.article == "the") and not _is_a_field(found):
        has_details = found.name and parse.peek("with", where=lambda phrase: not among(phrase.noun.kind, LABELS))
        if has_details or found.shape == "url":
            return None  # only something new is given in full
        if ends_in(meant.thing, MEMBERSHIPS | LABELS) or (meant.thing == "team" and found.kind):
            return partial(adding.membership, mode="add")
        if parse.verb in ("put", "place") and (found.pronoun or found.article == "the"):
            return marking.move
    is_text = not found.kind and bool(found.quoted or parse.doc) and ends_in(meant.thing, DOCUMENTS)
    is_a_label = parse.peek("as", where=lambda phrase: ends_in(phrase.words, LABELS))
    return addition if _is_a_field(found) or is_text or is_a_label else None


def _is_itemised(parse: Parse, holder: Noun) -> bool:
    """A line with fields of its own is a record, as any line of an invoice is."""
    meant = parse.memory.latest() if not holder.words else None if holder.vague else parse.refer(holder)
    has_fields = parse.rows or parse.peek("with", where=lambda phrase: not ends_in(phrase.noun.kind, PASSAGES))
    return bool(has_fields or (meant and ends_in(meant.thing, ITEMISED)))


def _is_a_field(found: Noun) -> bool:
    return ends_in(found.kind, LABELS) or (ends_in(found.kind, FIELDS) and not ends_in(found.kind, THINGS))


def _after_sign_up(parse: Parse) -> Frame | None:
    found = parse.object
    if found.words and not access.is_own_account(parse) and not found.pronoun:
        return creating.create
    is_for_something = parse.peek("for", "to", "in", where=lambda phrase: not access.is_the_door(phrase))
    is_open = any(last.verb == "open" and among(last.thing, _ATTENDED) for last in parse.memory.intents[-1:])
    return (
        operating.operate if is_for_something or (is_open and "password" not in outline(parse.statement.rest)) else None
    )


def _after_follow(parse: Parse) -> Frame | None:
    kind = parse.object.kind
    return literal.click if not ends_in(kind, THINGS) or ends_in(kind, CONTROLS | {"result"}) else None


def _after_check(parse: Parse) -> Frame | None:
    found = parse.object
    is_box = (found.quoted and not found.kind) or ends_in(found.words, CONTROLS) or ends_in(found.kind, CONTROLS)
    return None if is_box or parse.verb == "tick" else browsing.open_


def _after_select(parse: Parse) -> Frame | None:
    is_a_thing = ends_in(parse.object.kind, THINGS - FIELDS - CONTROLS - {"plan", "method", "slot", "seat"})
    if not is_a_thing or parse.peek("from", "as", "for"):
        return None
    return literal.toggle if parse.peek("and", where=lambda phrase: phrase.noun.quoted) else browsing.open_


def _after_submit(parse: Parse) -> Frame | None:
    if fits(_THE_FORM, parse.statement.rest):
        return literal.submit
    is_filled_first = parse.verb == "submit" and fits(f"{_THE_FORM} with {{rest}}", parse.statement.rest)
    return literal.fill_and_submit if is_filled_first else None


def _after_operate(parse: Parse) -> Frame | None:
    found = parse.object
    if parse.verb == "join" and (not parse.peek("") or access.is_the_door(parse.phrases[0])):
        return access.sign_up
    is_a_setting = found.quoted and (not found.kind or ends_in(found.kind, CONTROLS | {"setting"}))
    if (
        parse.verb in operating.SWITCHES
        and is_a_setting
        and parse.peek("for", "on", where=lambda phrase: phrase.noun.quoted)
    ):
        return operating.switch
    if parse.verb == "take" and ends_in(found.kind, TICKETS | {"task"}) and len(parse.phrases) == 1:
        return marking.take
    return browsing.open_ if parse.verb == "review" and not found.proper and (found.plural or found.name) else None


def _after_delete(parse: Parse) -> Frame | None:
    if parse.verb == "take down" and ends_in(parse.object.kind, DOCUMENTS - {"post", "note"}):
        return operating.unpublish
    return None


def _after_buy(parse: Parse) -> Frame | None:
    found = parse.object
    if parse.verb == "check out" and found.words and not among(found.words, BASKETS):
        is_signed_out = parse.peek("to") or ends_in(found.kind, PEOPLE | _SIGNED_OUT)
        return operating.operate if is_signed_out else browsing.open_
    if parse.verb == "order" and parse.peek("by") and not found.quoted and not found.count:
        return listing.sort if found.plural or ends_in(found.words, listed("list, table")) or not found.words else None
    owed = found.kind or (parse.refer(found).thing if found.pronoun and parse.memory.latest() else "")
    is_a_bill = ends_in(owed, (THINGS if found.kind else ITEMISED) - {"order"})
    return operating.operate if parse.verb == "pay" and is_a_bill else None


def _after_type(parse: Parse) -> Frame | None:
    is_a_place = ends_in(parse.object.words, PRODUCT | {"area", "section"}) and len(parse.phrases) == 1
    return browsing.open_ if parse.verb == "enter" and is_a_place else None


def _after_fill(parse: Parse) -> Frame | None:
    return operating.operate if parse.verb == "complete" and not parse.rows and not parse.peek("with") else None


def _after_set(parse: Parse) -> Frame | None:
    found = parse.object
    if not parse.peek("to", "as", "at") and found.kind and (found.name or found.owner) and not parse.rows:
        return partial(adding.addition, mode="set")  # "set a price of 9 on X"
    is_a_thing = found.pronoun or (found.name and among(found.kind, THINGS))
    return marking.mark if parse.peek("as", where=lambda phrase: is_a_thing or is_state(phrase.words)) else None


def _after_change(parse: Parse) -> Frame | None:
    if parse.peek(""):
        is_lengthened = parse.verb == "extend" and parse.peek("by", "for", where=lambda phrase: phrase.noun.count)
        return operating.operate if is_lengthened else None
    is_a_setting = ends_in(outline(parse.statement.rest), listed("plan, mode, theme"))
    return browsing.open_ if parse.verb == "switch" and not is_a_setting else operating.operate


def _after_return(parse: Parse) -> Frame | None:
    found = parse.object
    is_a_time = found.shape == "date" or re.search("day|morning|week", found.words)
    return operating.operate if parse.verb == "return" and (found.article or found.quoted) and not is_a_time else None


def _after_give(parse: Parse) -> Frame | None:
    words = outline(parse.statement.rest)
    return marking.rate if re.search(r"\bstars?\b", words) and "rating" not in words else None


def _after_telling(parse: Parse) -> Frame | None:
    is_telling = parse.verb in ("tell", "ask", "inform")
    return creating.remark_to_someone if is_telling and creating.is_a_remark_to_someone(parse) else None


_BY_SENSE: dict[str, Callable[[Parse], Frame | None]] = {
    "create": _after_create,
    "add": _after_add,
    "upload": lambda parse: (
        _after_add(parse) or creating.create if ends_in(parse.object.kind, LABELS | REMARKS) else None
    ),
    "sign-up": _after_sign_up,
    "recover": lambda parse: changing.change if parse.peek("to") else None,
    "open": lambda parse: listing.filter_ if listing.has_conditions(parse) else None,
    "search": lambda parse: listing.filter_ if listing.has_conditions(parse) else None,
    "follow": _after_follow,
    "check": _after_check,
    "select": _after_select,
    "submit": _after_submit,
    "operate": _after_operate,
    "delete": _after_delete,
    "buy": _after_buy,
    "type": _after_type,
    "fill": _after_fill,
    "set": _after_set,
    "change": _after_change,
    "return": _after_return,
    "give": _after_give,
    "mark": lambda parse: operating.mark_all if fits(operating.ALL_AS_READ, parse.statement.rest) else None,
    "send": _after_telling,
    "ask": _after_telling,
}
