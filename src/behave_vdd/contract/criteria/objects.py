"""What is seen, with the phrases that qualify it: `2 bills for "Tea" with the amount 4.50 in the list`."""

import re

from behave_vdd.contract.criteria import nouns
from behave_vdd.contract.criteria.nouns import ATTRIBUTES, COMPARED, bare, listed, noun
from behave_vdd.contract.criteria.reading import Reading
from behave_vdd.contract.criteria.wording import DATE, LITERAL, NUMBER, QUOTED, VALUE, Unreadable
from behave_vdd.contract.expectation import Check, Count, Shown, Term
from behave_vdd.language.amounts import amount
from behave_vdd.language.words import singular

_NAMING = "called|named|titled|entitled|labell?ed"
_SAYING = "saying|reading|(?:that|which) (?:says|reads)"
_HAVING = "with|having|showing|containing|including|(?:that|which) (?:has|shows|contains|includes)"
_BESIDE = "next to|beside|alongside|against|for|about"
_WHERE = "in|on|among|amongst|under|within|inside|at"
_QUALIFIER = re.compile(
    r",?(?:^| )(?:(?:listed|shown|displayed|left|marked|and) )?"
    rf"({_NAMING}|{_SAYING}|{_HAVING}|without|{_BESIDE}|{_WHERE}|as|by|from|to|dated|due(?: on)?(?! date)"
    rf"|(?<={VALUE} )(?<!{NUMBER} )of) (?!least|most|stock|progress|hold|sale)"
)
_COUNTED = re.compile(rf"(?:(?P<how>{COMPARED}) )?(?P<number>{NUMBER}|one|a single|no)(?P<of> of| x)? (?P<what>.+)")


def objects(phrase: str, frame: Shown, reading: Reading) -> list[Check]:
    """One check for each thing in the phrase. `frame` holds what the rest of the sentence has said."""
    phrase = re.sub(r" (?:listed|shown|displayed|there|left)$", "", phrase)
    phrase = re.sub(r"^(?:no (?:sign|trace|mention) of|neither) ", "no ", phrase)
    if only := re.fullmatch(rf"(?:only|just|nothing but) ({QUOTED}.*)", phrase):
        each = objects(only[1], frame, reading)
        return [*each, Count(number=len(each), thing=frame.thing, place=frame.place)]
    times = re.fullmatch(rf"(.+?) (?:({COMPARED}) )?(once|twice|{NUMBER} times)( .+)?", phrase)
    if times:
        phrase = times[1] + (times[4] or "")
    head, rest = _cut(re.sub(r"(?<=\w) than (?:before|there is)$", "", phrase))
    if rest.startswith("as ") and not re.search(VALUE, head) and re.fullmatch(VALUE, rest[3:]):
        return [describe(frame, f"with {phrase}", reading)]  # the allowance as 38
    if frame.absent or head.startswith("no "):
        head = head.replace(" or ", " and ")
    first, *others = listed(head)
    if first.startswith("no "):
        others = [
            other if other.startswith("no ") else f"no {other}" for other in others if " and no " not in head
        ] or others
    checks = [_object(piece, rest, frame.model_copy(deep=True), reading) for piece in (first, *others)]
    return [_times(check, times, reading) for check in checks] if times else checks


def describe(frame: Shown, phrase: str, reading: Reading) -> Shown:
    """Add what the qualifying phrases say."""
    frame = frame.model_copy(deep=True)
    before, *pieces = _QUALIFIER.split(phrase)
    if before:
        raise Unreadable
    qualifiers = list(zip(pieces[::2], pieces[1::2], strict=True))
    while qualifiers:
        word, words = qualifiers.pop(0)
        if re.fullmatch(_HAVING, word) and qualifiers and qualifiers[0][0] == "as":
            words += " as " + qualifiers.pop(0)[1]
        _qualify(frame, word, words, reading)
    return frame


def _cut(phrase: str) -> tuple[str, str]:
    found = _QUALIFIER.search(phrase, 1)
    return (phrase[: found.start()], phrase[found.start() :].lstrip(", ")) if found else (phrase, "")


def _object(phrase: str, rest: str, frame: Shown, reading: Reading) -> Check:
    counted = _COUNTED.fullmatch(phrase)
    if counted and counted["number"] == "no":
        frame.absent, phrase = not frame.absent, f"any {counted['what']}"
    elif counted and (number := _whole(counted["number"], reading)) is not None:
        return _counted(counted, number, rest, frame, reading)
    if re.match(r"(?:an?|the) (?:list|table) of ", phrase, re.IGNORECASE):
        return Count(number=0, comparison="=" if frame.absent else ">", thing=singular(nouns.place(phrase, reading)))
    if _is_attribute(phrase):
        frame.values.append(nouns.labelled(phrase, reading))
        return describe(frame, rest, reading)
    named = noun(phrase, reading)
    if not named.name and frame.absent and not rest and singular(named.thing) == named.thing:
        named = noun(f"the {named.thing}", reading)  # "no tag is created" is about the one that was tried
    if named.name and (frame.subject or (rest.startswith("as ") and re.fullmatch(NUMBER, phrase))):
        frame.values.append(named.name)
    else:
        frame.subject, frame.thing = named.name or frame.subject, singular(named.thing) or frame.thing
    frame.values += named.traits
    frame = describe(frame, rest, reading)
    if named.name or not named.thing:
        return _complete(frame)
    if frame.terms:
        # In "an invoice for 5", the page has to speak of an invoice. In "a tag called Red", it need not.
        by_name = re.match(rf"(?:{_NAMING}|{_SAYING}) ", rest) or frame.place or frame.absent
        return frame if by_name else frame.model_copy(update={"place": named.thing})
    if singular(named.thing) != named.thing and (frame.absent or " " not in named.thing):
        return Count(number=0, comparison="=" if frame.absent else ">", thing=frame.thing, place=frame.place)
    if ATTRIBUTES.search(named.thing):
        if re.match(r"\w+ (?:new|old|updated|right|correct|same) ", phrase):
            raise Unreadable
        return frame.model_copy(update={"values": [Term(kind="any", label=named.thing)], "thing": ""})
    return frame.model_copy(update={"subject": Term(text=named.thing, kind="words"), "thing": ""})


def _counted(counted: re.Match[str], number: int, rest: str, frame: Shown, reading: Reading) -> Check:
    comparison = nouns.comparison(counted["how"] or "")
    if change := re.fullmatch(r"(more|fewer|less|extra) (\w+)", counted["what"]):
        if counted["how"] or frame.absent:
            raise Unreadable
        number *= 1 if change[1] in ("more", "extra") else -1
        return Count(number=number, thing=singular(change[2]), place=describe(frame, rest, reading).place, gained=True)
    named = noun(f"some {counted['what']}" if counted["what"] not in ("them", "it") else "it", reading)
    frame = describe(frame.model_copy(update={"subject": named.name}), rest, reading)
    if named.name and (counted["of"] or re.search("cart|basket|bag|order", frame.place)):
        frame.values.append(Term(text=str(number), label="quantity", comparison=comparison))
        return frame
    if frame.absent or len(frame.terms) > 1 or named.traits:
        raise Unreadable
    about = next(iter(frame.terms), None)
    return Count(number=number, comparison=comparison, thing=singular(named.thing), about=about, place=frame.place)


def _times(check: Check, times: re.Match[str], reading: Reading) -> Count:
    number = {"once": 1, "twice": 2}.get(times[3]) or _whole(times[3][0], reading)
    if not isinstance(check, Shown) or check.absent or len(check.terms) != 1 or number is None:
        raise Unreadable
    comparison = nouns.comparison(times[2] or "")
    return Count(number=number, comparison=comparison, thing=check.thing, about=check.terms[0], place=check.place)


def _qualify(frame: Shown, word: str, words: str, reading: Reading) -> None:
    is_value = re.fullmatch(rf"(?:(?:{COMPARED}) )?(?:{NUMBER}(?: \w+)?|{DATE})", words) or (
        word == "at" and re.fullmatch(LITERAL, words)
    )
    if re.fullmatch(_NAMING, word) and frame.subject and frame.values and frame.values[-1].kind != "exact":
        frame.values.append(nouns.value(words, reading, (last := frame.values.pop()).label or last.text))
    elif word in ("dated", "due", "due on"):
        frame.values.append(nouns.value(words, reading, "" if word == "dated" else "due"))
    elif re.fullmatch(_NAMING, word):
        frame.subject = (
            nouns.value(words, reading) if re.search(rf"{VALUE}|^[A-Z]", words) else nouns.prose(words, reading)
        )
    elif re.fullmatch(_SAYING, word):
        frame.values.append(nouns.prose(words, reading))
    elif re.fullmatch(_HAVING, word) or is_value:
        frame.values += nouns.values(words, reading)
    elif word == "without":
        frame.values += [term.model_copy(update={"negated": True}) for term in nouns.values(words, reading)]
    elif word == "as":
        _as(frame, words, reading)
    elif re.fullmatch(_BESIDE, word) or re.search(r"\b(?:row|card|entry|line)\b", words):
        _beside(frame, re.sub(r"^the (?:row|card|entry|line) (?:of )?", "", words), reading)
    elif word in ("by", "from", "to") or (word == "in" and re.fullmatch(r"(?:[A-Z]\w+ ?)+", words) and not frame.terms):
        frame.values.append(nouns.labelled(words, reading))
    else:
        _where(frame, words, reading)


def _where(frame: Shown, words: str, reading: Reading) -> None:
    name = nouns.named_place(words, reading)
    if frame.subject and name == frame.subject.text:  # "my comment is under the thread", where a thread is kin to it
        frame.listed = True
    elif name and not frame.place:
        frame.place, frame.named_place, frame.listed = name, True, True
    elif where := nouns.place(words, reading):
        frame.place, frame.named_place, frame.listed = f"{frame.place} {where}".strip(), False, True


def _as(frame: Shown, words: str, reading: Reading) -> None:
    if words.startswith("one of "):
        frame.place, frame.listed = nouns.place(words.removeprefix("one of "), reading), True
    elif re.match("an? ", words) and (topic := reading.the(bare(words))) and topic.name == frame.subject:
        frame.thing = topic.thing  # it was made as one
    elif re.match("(?:the|its|my|their|his|her) ", words) and frame.terms:
        term = frame.values.pop() if frame.values else frame.subject
        frame.subject = None if term is frame.subject else frame.subject
        frame.values += [term.model_copy(update={"label": nouns.common_words(words)})] if term else []
    else:
        frame.values.append(nouns.labelled(words, reading))


def _beside(frame: Shown, words: str, reading: Reading) -> None:
    if words in ("the row", "the card", "the entry", "the line"):  # "in the row for X": X comes next
        return
    named = noun(words, reading)
    if named.name and named.name == frame.subject:
        return
    other = named.name or Term(text=named.thing, kind="words")
    if frame.subject and not frame.thing:
        frame.subject, other = other, frame.subject
    if frame.subject:
        frame.values.append(other)
    else:
        frame.subject = other


def _is_attribute(phrase: str) -> bool:
    found = re.fullmatch(rf"(.+?)(?: (of))? (?:(?:{COMPARED}) )?({VALUE})", bare(phrase))
    return bool(found and (found[2] or (ATTRIBUTES.search(found[1]) and re.match(f"{NUMBER}|{DATE}", found[3]))))


def _complete(frame: Shown) -> Shown:
    if not frame.terms or any(not term.text.strip() and term.kind != "any" for term in frame.terms):
        raise Unreadable
    return frame


def _whole(number: str, reading: Reading) -> int | None:
    found = amount("1" if number in ("one", "a single") else reading.restored(number))
    return int(found.value) if found and not found.unit and found.value == int(found.value) else None
