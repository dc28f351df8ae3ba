"""Criteria that say something is there: what it is, which values it has, and where."""

import re
from collections.abc import Sequence
from contextlib import suppress

from behave_vdd.contract.criteria import nouns
from behave_vdd.contract.criteria.nouns import ATTRIBUTES, COLLECTIONS, COMPARED, WHOLE_PAGE, bare, listed, noun
from behave_vdd.contract.criteria.objects import describe, objects
from behave_vdd.contract.criteria.reading import ACTOR, NOT, SEES, Reading, Rules, negated, part
from behave_vdd.contract.criteria.situations import statement
from behave_vdd.contract.criteria.wording import NUMBER, QUOTED, VALUE, Unreadable
from behave_vdd.contract.expectation import Check, Count, Each, Kept, Ordered, Others, Shown, Term, Unchanged
from behave_vdd.language.conditions import is_state
from behave_vdd.language.words import singular

rule = Rules()

_PRESENT = (
    "shown|displayed|visible|present|mentioned|seen|there|back|found|included|offered|listed|available(?= [io]n )"
)
_MADE = "created|added|saved|stored|recorded|uploaded|posted|kept|registered|attached|moved|imported|restored|placed"
_GONE = "gone|removed|deleted|missing|absent|hidden|erased|taken off|nowhere(?: to be (?:seen|found))?"
_HOLDS = (
    "(?:show|list|contain|include|hold|display|mention|give|feature|offer|get|keep|record|name)s?|has|carry|carries"
)
_SAYS = "says?|reads?|states?|explains?|tells? (?:me|us|him|her|them)"
_RELATIONS = {
    "costs?|is priced at|sells? for": "price",
    "comes? to|totals?|adds? up to|amounts? to": "total",
    "(?:leads?|points?|links?|redirects?|goes|go|forwards?) to": "to",
    "owes?": "owes",
    "is owed": "owed",
    "belongs? to|is owned by": "owner",
    "is (?:called|named|titled|renamed(?: to)?)": "name",
    "is (?:tagged|labell?ed)(?: with| as)?": "tag",
    "is assigned to": "assignee",
    "is due(?: on| by)?": "due",
    "is dated|is (?:scheduled|booked|planned) (?:for|on)": "date",
}


@rule(
    r"(?:all )?(?:of )?(?:(?:the|my|our|his|her|their) )?(?:other|earlier|previous|existing|older|remaining)"
    r" (?P<thing>\w+) is (?:unchanged|untouched|intact|there|listed|shown|kept)",
    r"the others is (?:unchanged|untouched|intact|there|listed|shown|kept)",
)
def others(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    thing = part(found, "thing")
    if thing and thing == singular(thing):
        raise Unreadable
    return [Others(thing="" if thing == "things" else singular(thing))]


@rule(r"each (?P<thing>\w+) shows (?P<what>.+)")
def each(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    terms = nouns.values(found["what"], reading)
    if len(terms) != 1 or terms[0].kind == "any":
        raise Unreadable
    return [Each(thing=singular(found["thing"]), holds=terms[0])]


@rule(rf"(?:every|each|all(?: of)?(?: the| my)?) (?P<thing>\w+) (?P<relation>{'|'.join(_RELATIONS)}) (?P<what>.+)")
def each_related(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    label = next(label for words, label in _RELATIONS.items() if re.fullmatch(words, found["relation"], re.IGNORECASE))
    return [Each(thing=singular(found["thing"]), holds=nouns.value(found["what"], reading, label))]


@rule(rf"(?P<what>.+?) is {NOT}found by searching(?: for (?P<query>{VALUE}))?")
def searched(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    frames = _only_shown(objects(found["what"], Shown(absent=negated(found), listed=True), reading))
    query = reading.restored(part(found, "query"))
    return [frame.model_copy(update={"query": query or frame.terms[0].text}) for frame in frames]


@rule(r"(?P<what>.+?) is linked")
def linked(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    if not re.search(rf"{VALUE}|\b(?:file|document|attachment)$", found["what"]):
        raise Unreadable
    return _only_shown(objects(found["what"], Shown(listed=True, linked=True), reading))


_VISITORS = r"the public|(?:an? |any )?(?:anonymous |ordinary |signed out )?(?:visitor|reader|guest|stranger)s?"
_STRANGERS = rf"{_VISITORS}|(?P<anyone>(?:any|every)(?:one|body)(?: else)?|customers|shoppers|(?:other )?people|others)"


@rule(
    rf"(?:{_STRANGERS})(?: (?:who is (?:not signed in|signed out)|without an account|to the \w+))?"
    rf" {NOT}{SEES} (?P<what>.+)",
    rf"(?P<what>.+?) is {NOT}(?:visible|shown|readable|available|open) to (?:{_STRANGERS})",
    rf"(?P<what>.+?) is {NOT}(?:publicly (?:visible|readable|available)|on the (?:public|live) (?:web)?site)",
    rf"(?P<what>.+?) is (?P<no>hidden) from (?:{_STRANGERS})",
)
def strangers_see(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    """What a stranger sees cannot be told from a member's session."""
    if negated(found) and part(found, "anyone"):
        raise Unreadable  # other members may see what a visitor does not
    frame = Shown(absent=negated(found), listed=True, to_strangers=reading.signed_in)
    return _only_shown(objects(found["what"], frame, reading))


@rule(rf"(?P<what>.+?) is {NOT}(?:unchanged|untouched|intact|the same(?: as before)?|as (?:it|they) is(?: before)?)")
def unchanged(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    if negated(found) or re.search(r"\b(?:others?|rest|else)\b", found["what"]):
        raise Unreadable
    if re.search(r"^(?:its|his|her|their) |'s | of ", found["what"]):
        with suppress(Unreadable):
            frame, label = _holder(found["what"], reading, attribute=True)
            if frame.subject and label and not re.fullmatch("text|content|body|details|rest", label):
                return [Unchanged(about=frame.subject, label=label)]
    about = re.sub(r"^.+? (?:about|on|for) ", "", bare(found["what"]))
    if (owned := re.fullmatch(r"\w+ of (.+)", about)) and (name := noun(owned[1], reading).name):
        return [Unchanged(about=name)]
    named = re.search(VALUE, about)
    return [Unchanged(about=nouns.prose(named[0] if named else about, reading))]


@rule(
    r"(?:it|that|this|everything|(?:my|the|our|his|her|their) (?:changes?|edits?|work|settings|details|data|update))"
    r" (?:is (?:saved|kept|stored|applied|remembered|persisted)|persists?|sticks?|survives?)"
)
def kept(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    return [Kept()]


@rule(
    rf"(?P<where>.+?) is {NOT}(?:empty|cleared|emptied)",
    r"(?:there is nothing|nothing is \w+)(?: left)? in (?P<where>.+)",
)
def empty(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    if found["where"].endswith("form") or ATTRIBUTES.search(found["where"]):
        raise Unreadable
    return [Count(number=0, comparison=">" if negated(found) else "=", place=nouns.place(found["where"], reading))]


@rule(
    rf"(?:{ACTOR} {SEES} )?(?P<a>.+?)(?: is(?: listed| shown)?| comes?)? (?P<side>before|above|after|below) (?P<b>.+?)"
    r"(?: in the \w+)?",
    r"(?P<a>.+?) (?:is(?: listed| shown)?|comes?) (?:the |at the )?(?P<side>first|top|last|bottom)(?: \w+)?"
    r"(?: (?:in|of|on) the \w+)?",
    r"the (?P<side>first|top|last) \w+(?: (?:in|of|on) the \w+)? (?:is|has(?: the)? (?:name|title)) (?P<a>.+)",
)
def ordered(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    ones = [noun(piece, reading).name for piece in listed(found["a"])]
    pieces = listed(found["b"]) if part(found, "b") else []
    others = [noun(piece, reading).name for piece in pieces if re.search(rf"[A-Z]|{QUOTED}", piece)]
    if not all([*ones, *others]) or len(others) < len(pieces) or (len(ones) > 1 and not others):
        raise Unreadable
    pairs = [(one, other) for one in ones for other in others or [None]]
    leads = found["side"] in ("before", "above", "first", "top")
    return [Ordered(first=a, second=b) if leads else Ordered(first=b, second=a) for a, b in pairs]


@rule(rf"{ACTOR} {NOT}{SEES} (?P<what>.+)", rf"(?:I|we|he|she|they) {NOT}(?P<owns>has|owns?) (?P<what>.+)")
def sees(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    if re.match("an? ", found[0], re.IGNORECASE) and reading.signed_in:
        raise Unreadable  # someone else, whose session this is not
    if (actor := re.match(r"(?:the|my) (.+?) (?:not )?(?:reads?|gets?|receives?) ", found[0])) and reading.the(
        actor[1]
    ):
        raise Unreadable  # a thing, not a person: "the note reads …"
    kept_somewhere = bool(part(found, "owns") or re.search(r"\bfinds? ", found[0]))
    return objects(found["what"], Shown(absent=negated(found), listed=kept_somewhere), reading)


@rule(rf"(?P<what>{QUOTED}) is the only (?:result|one|item|entry|row)(?: listed| shown| left)?")
def the_only(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    return objects(f"only {found['what']}", Shown(), reading)


@rule(rf"there is {NOT}(?P<what>.+)")
def there_is(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    return objects(found["what"], Shown(absent=negated(found), listed=True), reading)


@rule(
    rf"(?P<what>.+?) is {NOT}(?P<how>{_PRESENT}|{_MADE}|(?P<no>{_GONE}))(?P<rest>,? .+)?",
    rf"(?P<what>.+?) is {NOT}(?P<how>)(?P<rest>(?:in|on|among|amongst|under|inside|one of|part of|a member of) .+)",
)
def is_there(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    how, rest = part(found, "how"), part(found, "rest").lstrip(", ")
    if is_state(rest) or rest.endswith(" order"):
        raise Unreadable
    if rest.startswith("to ") and how in ("visible", "shown", "displayed"):
        raise Unreadable
    if re.fullmatch(rf"(?:(?:{COMPARED}) )?(?:once|twice|{NUMBER} times)(?: in .+)?", rest):
        return objects(f"{found['what']} {rest}", Shown(absent=negated(found), listed=True), reading)
    on_page = how in ("shown", "displayed", "visible", "mentioned", "seen", "present", "hidden")
    rest = re.sub(r"^(?:as )?(?:one of|part of|a member of|from|to|into|off) ", "in ", rest)
    frame = describe(Shown(absent=negated(found), listed=not on_page), rest, reading)
    if re.fullmatch(_MADE, how) and found["what"].startswith("no "):
        return objects(re.sub(r"^no (?:new )?", "the ", found["what"]), _denied(frame), reading)
    if re.fullmatch(_MADE, how) and not rest and not frame.absent and not _is_named(found["what"], reading):
        return [Kept()]
    return objects(found["what"], frame, reading)


# In "the list of tags" and "the tag list shows", "list" is no verb.
@rule(
    rf"(?P<holder>.+?)(?<!\bthe)(?<!\bmy)(?<!\bits)(?<!'s) {NOT}(?P<verb>{_HOLDS}|(?P<says>{_SAYS}))"
    rf" (?!(?:{_HOLDS}|{_SAYS}|is|not|of|for) )(?P<what>.+)"
)
def holds(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    if re.match("(?:all|every|each|no|none|some|most) ", found["holder"]):
        raise Unreadable
    has_left = re.search(r" (?:left|remaining)$", found["what"])  # a figure of the thing itself, not a count of rows
    frame, label = _holder(reading.with_parents_named(found["holder"]) if has_left else found["holder"], reading)
    frame.absent, what = negated(found), found["what"]
    if label:
        return [_with(frame, [nouns.value(what, reading, label)])]
    if what.startswith("that ") or (part(found, "says") and not re.match(VALUE, what)):
        return [_with(frame, [nouns.prose(what, reading)])]
    if frame.subject:
        what, none = re.subn("^no ", "", what)
        frame.absent ^= bool(none)
        return [describe(frame, f"with {what}", reading)]
    return objects(what, frame.model_copy(update={"thing": ""}), reading)


@rule(*(rf"(?P<what>.+?) {NOT}(?P<verb>{verb.replace('is ', 'is (?:not )?')}) (?P<value>.+)" for verb in _RELATIONS))
def related(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    verb, denied = re.subn("not ", "", found["verb"])
    label = next(label for pattern, label in _RELATIONS.items() if re.fullmatch(pattern, verb, re.IGNORECASE))
    frame, _ = _holder(found["what"], reading, attribute=False)
    frame.absent = negated(found) or bool(denied)
    if label == "name":
        frame.place, frame.named_place = "", False
        return [frame.model_copy(update={"subject": nouns.value(found["value"], reading), "listed": True})]
    pieces = listed(re.sub(rf"^(\w+) ({NUMBER})$", r"\1, \2", found["value"]))  # Kim owes Lee 5
    terms = [
        nouns.labelled(piece, reading) if re.search(rf"\w {VALUE}", bare(piece)) else nouns.value(piece, reading, label)
        for piece in pieces
    ]
    return [_with(frame, [term if term.label else term.model_copy(update={"label": label}) for term in terms])]


@rule(
    rf"(?P<what>.+?) (?:is {NOT}(?:(?:set|changed|updated|reduced|increased|raised|lowered|equal|down|up) to )?"
    r"|equals? |(?:changes?|drops?|rises?|falls?|goes (?:up|down)) to )(?P<value>.+)"
)
def equals(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    wanted, *denied = re.split(r",? (?:rather than|instead of|and not|not) ", found["value"])
    if re.match(r"(?:sorted|ordered|in \w+ order)\b", wanted):
        raise Unreadable
    wanted = re.sub(r"^(?:marked|flagged|shown)(?: as)? ", "", wanted)
    wanted, *where = re.split(r",? (?=(?:in|on) (?:the|my) |with (?:the|an?|\w+ \S+$))", wanted, maxsplit=1)
    wanted = re.sub(r"^(?:the|my) default(?: \w+)?$", "default", wanted)
    a_state = is_state(re.sub("^an? ", "", wanted))
    frame, label = _holder(reading.with_parents_named(found["what"]), reading, attribute=not a_state or None)
    if frame.subject and frame.thing and not label and reading.restored(wanted) == frame.subject.text:
        frame, label = Shown(), frame.thing  # in `my plan is "Team"`, the plan is what is in question
    frame = describe(frame, "".join(where), reading)
    frame.absent = negated(found)
    if frame.subject and not label and re.fullmatch(r"an? \w+(?: \w+)?", wanted) and not a_state:
        return [describe(frame.model_copy(update={"listed": True}), f"as {wanted}", reading)]
    if done_to := re.fullmatch(r"(\w+ed|paid|sent|written|made) (?:by|to|with|at|on|for|via|as|from|in) (.+)", wanted):
        terms = [nouns.labelled(done_to[2], reading), Term(text=done_to[1], kind="words")]
    elif span := re.fullmatch(rf"between ({VALUE}) and ({VALUE})", wanted):
        terms = [
            nouns.value(f"{bound} {end}", reading, label)
            for bound, end in (("at least", span[1]), ("at most", span[2]))
        ]
    else:
        terms = [nouns.value(piece, reading, label) for piece in listed(wanted)]
    terms += [nouns.value(piece, reading, label).model_copy(update={"negated": True}) for piece in denied]
    return [_with(frame, terms)]


@rule(
    rf"(?P<what>.+?) {NOT}(?P<verb>[a-z]+(?:s|ed)|paid)(?: (?:on|at|in|to|for|with))?"
    rf" (?P<value>(?:(?:{COMPARED}) )?{VALUE})"
)
def does(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    """Any other verb has to be on the page beside its value: "the offer ends on 3 May"."""
    frame, _ = _holder(found["what"], reading, attribute=False)
    if found["verb"] in ("is", "has", "was", "as") or not (frame.subject or frame.place):
        raise Unreadable
    if not frame.subject:
        return [statement(found[0], reading)]
    frame.absent = negated(found)
    return [_with(frame, [nouns.value(found["value"], reading), Term(text=found["verb"], kind="words")])]


def _holder(phrase: str, reading: Reading, attribute: bool | None = None) -> tuple[Shown, str]:
    """What a sentence is about: a thing, a place, or an attribute of one, whose label is returned too.

    `attribute` says whether plain words are an attribute. With None, only the well-known ones are.
    """
    phrase = reading.with_owner_named(phrase)
    owned = (
        re.fullmatch(r"(?P<owner>its) (?P<label>.+)", phrase, re.IGNORECASE)
        or re.fullmatch(r"(?P<owner>.+?)(?<!site)(?<!app)'s? (?P<label>.+)", phrase)
        or re.fullmatch(r"(?P<label>.+?) (?:of|for|on|in) (?P<owner>.+)", phrase)
    )
    entered = owned and reading.given(bare(owned["label"]), old=False)
    if owned and attribute is not False and (attribute or entered or ATTRIBUTES.search(owned["label"])):
        frame, _ = _holder(re.sub("(?i)^its$", "it", owned["owner"]), reading, attribute=False)
        return frame, nouns.common_words(owned["label"])
    if owned and re.fullmatch(
        r"(?:\w+ )?(?:row|entry|card|page|line|record|item|details|profile)", bare(owned["label"])
    ):
        return _holder(re.sub("(?i)^its$", "it", owned["owner"]), reading, attribute=False)
    words = bare(phrase)
    if WHOLE_PAGE.fullmatch(words) and not (words == "page" and reading.the("page")):
        return Shown(), ""
    spoken_of = (topic := reading.the(words)) and topic.name and topic.thing == words
    if re.match("(?:list|table) of ", words) or (COLLECTIONS.search(words) and not attribute and not spoken_of):
        return describe(Shown(listed=True), f"in {phrase}", reading), ""
    head, *rest = re.split(r" (?=(?:about|called|named|titled|for|in|on|with) )", phrase, maxsplit=1)
    named = noun(head, reading)
    # `the "Work" address` is an attribute, but `the address "Work"` is a thing.
    if attribute and not re.search(rf"{VALUE}$", head) and named.name and ATTRIBUTES.search(named.thing):
        return Shown(), f"{named.name.text} {named.thing}" if named.name.text in reading.restored(head) else named.thing
    frame = Shown(subject=named.name, thing=singular(named.thing), values=list(named.traits))
    frame = describe(frame, "".join(rest), reading)
    if frame.subject or not named.thing:
        return frame, ""
    if attribute or (attribute is None and ATTRIBUTES.search(named.thing)):
        owner = reading.owner_of(named.thing) if not phrase.startswith(("my ", "our ")) else None
        frame.subject, frame.thing = (owner.name, owner.thing) if owner else (None, "")
        return frame, named.thing
    if singular(named.thing) != named.thing or named.thing.endswith("page") or " " not in named.thing:
        return frame.model_copy(update={"place": frame.place or named.thing, "listed": True}), ""
    return frame.model_copy(update={"subject": Term(text=named.thing, kind="words"), "thing": ""}), ""


def _only_shown(checks: list[Check]) -> list[Shown]:
    shown = [check for check in checks if isinstance(check, Shown) and check.terms]
    if len(shown) < len(checks):
        raise Unreadable
    return shown


def _denied(frame: Shown) -> Shown:
    return frame.model_copy(update={"absent": True})


def _with(frame: Shown, terms: list[Term]) -> Shown:
    return frame.model_copy(update={"values": [*frame.values, *terms]})


def _is_named(phrase: str, reading: Reading) -> bool:
    return bool(re.search(rf"{VALUE}|\s[A-Z]", phrase)) or noun(phrase, reading).name is not None
