"""Whether the text about one thing gives it a value, and what stands in that value's place if not."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.dates import dates
from behave_vdd.language.lexicon import KINDRED, mentions, same_meaning, says
from behave_vdd.language.words import listed, singular, tokens
from behave_vdd.verdict.checks.matching import (
    Sought,
    content_words,
    equals,
    found,
    holders,
    is_number,
    is_qualified,
    pieces,
    rival,
    sentences,
)
from behave_vdd.verdict.checks.story import ANY_DAY
from behave_vdd.verdict.checks.views import View, record_of

NAMES_USER = re.compile(r"\b(?:(?:signed|logged) in as|welcome|hello|hi)\b", re.IGNORECASE)
# A value under one of these labels is not the value of another.
_ROLES = [
    listed(labels)
    for labels in (
        "assignee, assigned, responsible", "reporter, reported, author, creator, submitter", "cc, watchers, followers",
        "subtotal", "shipping, delivery", "tax, vat", "discount", "priority", "severity", "due, deadline",
        "created, opened, joined", "from, source", "to, destination, target",
    )
]  # fmt: skip
_FORMER = re.compile(r"(?:was|formerly|previous(?:ly)?|old|original|rrp)\b\D{0,10}[\d.,]*\W*$", re.IGNORECASE)
_CHOSEN = re.compile(r"\b(?:priority|severity|role|plan|type|level|category|size|colou?r)$")
_PROMPT = re.compile(r"\W*$|\W*(?:please )?(?:choose|select|pick)\b", re.IGNORECASE)
_STATUS = re.compile(r"stat[eu]|stage|resolution|visib", re.IGNORECASE)


Slot = tuple[Text, str]  # a text that goes with a label, and its words that do


@dataclass
class Scope:
    anchor: Text | None
    texts: list[Text]
    fields: list[Text]
    own_page: bool = False
    with_fields: bool = False

    @property
    def is_its_own(self) -> bool:
        """The subject gives the record its name, rather than being one of another thing's values."""
        if self.own_page or self.anchor is None or self.anchor.kind == "heading":
            return True
        names = (text for text in self.texts if text.kind != "button" and _is_wordy(text.text))
        return next(names, self.anchor) is self.anchor or self.anchor not in self.texts or _names(self.anchor.column)


def value_in(term: Term, scope: Scope, view: View, today: date) -> tuple[Text | None, list[Text]]:
    """The text that holds the value; else, the texts that speak against it."""
    everyones = term.kind == "state" or is_number(term)  # other things on the page have such values too
    texts = [text for text in scope.texts if _speaks_of_subject(text, scope, view, cards=not everyones)]
    if is_number(term):
        texts = [text for text in texts if not _FORMER.match(text.text) or _FORMER.match(term.label)]
    if term.kind == "me":  # the site's own header names the customer on every page
        texts = [text for text in texts if not NAMES_USER.search(text.text)]
    if term.kind == "state":
        stated = _state(term, texts, scope, today)
        return stated if any(stated) else _state(term, _ticks(scope, view), scope, today)
    slots = list(_slots(term, texts, scope.fields, view)) if term.label else []
    slots = [(text, words) for text, words in slots if not _is_a_part(f"{text.column} {words}", term)]
    slots = _best_slots(slots, term, scope, view)
    for text, words in slots:
        if found(term, words, today) and not is_qualified(term, words):
            return (None, []) if _is_a_longer_value(text, term) else (text, [])
    if term.kind == "any":
        return None, []
    if term.label in ("heading", "title", "name") and (
        headings := holders(term, [t for t in texts if t.kind == "heading"], today)
    ):
        return headings[0], []
    # The subject's own name may hold the number: "Room 12" does not have 12 seats.
    loose = [
        text
        for text in texts
        if text is not scope.anchor or not is_number(term) or len(texts) == 1 or len(text.text) > 30
    ]
    in_passing = bool(term.label) and not scope.is_its_own
    if in_passing and is_number(term):
        loose = []  # an account's name in a payment's row does not make the payment its balance
    if scope.own_page and scope.anchor and term.label:  # a side bar may list every tag that there is
        loose = [t for t in loose if not view.page.enclosing(t, "aside") or same_meaning(t.heading, term.label)]
    matches = holders(term, loose, today) if scope.anchor or not term.label else []
    taken = [
        text
        for text, words in slots
        if rival(term, words, today)
        or (_is_whole_value(text, words, term) and (not is_number(term) or any(map(str.isdigit, words))))
    ]
    if qualified := [text for text in matches if is_qualified(term, text.text)]:
        matches = [text for text in matches if text not in qualified]
        if not matches:
            return None, qualified
    if term.kind == "me":
        return next(iter(matches), None) if not taken else None, []
    if matches and not taken:
        return next((text for text in matches if not _means_something_else(text, term, scope)), None), []
    rivals = (
        [text for text in loose if rival(term, text.text, today)]
        if scope.anchor or not (term.label or is_number(term))
        else []
    )
    return None, taken or rivals


def _best_slots(slots: list[Slot], term: Term, scope: Scope, view: View) -> list[Slot]:
    """A page can give one label several values: its own, a form's default, and one for each row of a list."""
    page = view.page
    fields = {id(held) for held in scope.fields}
    lists: dict[int | None, set[int]] = defaultdict(set)
    for text, _ in slots:
        if record := page.enclosing(text, *RECORD_KINDS):
            lists[record.parent].add(record.id)

    def is_listed(text: Text) -> bool:
        record = page.enclosing(text, *RECORD_KINDS)
        if not (record and scope.own_page) or (scope.anchor and record in page.around(scope.anchor)):
            return False
        if record.kind == "row":  # with one column, it is a line of a sheet: "Total | 5.00"
            return len({cell.column for cell in page.texts_in(record)} - {""}) > 1
        return len(lists[record.parent]) > 1 and len(page.texts_in(record)) > 2

    own = [slot for slot in slots if not is_listed(slot[0]) and id(slot[0]) not in fields]
    if any(_is_whole_value(text, words, term) for text, words in own) and not _is_plural(term.label):
        slots = own
    elif scope.anchor is None and isinstance(term, Sought) and term.beside:
        rows = [slot for slot in slots if is_listed(slot[0])]
        shares = [
            sum(found(Term(text=name), page.record_text(text), ANY_DAY) for name in term.beside) for text, _ in rows
        ]
        others = [slot for slot, share in zip(rows, shares, strict=True) if share < max(*shares, 1) and len(rows) > 1]
        slots = [slot for slot in slots if slot not in others]
    # Beside "In stock", "Leeds stock" is not the stock.
    plain = [slot for slot in slots if slot[0].column and content_words(slot[0].column) == content_words(term.label)]
    return [slot for slot in slots if slot in plain or not slot[0].column] if plain else slots


def _is_wordy(text: str) -> bool:
    """Not a date, an amount, an id or a badge's initials."""
    return bool(re.search(r"[^\W\d]{3}", text)) and not (any(dates(text)) or re.fullmatch(r"\S*\d\S*", text))


def _names(column: str) -> bool:
    return any(word in ("name", "title", "subject", "description", "summary") for word in tokens(column))


def _is_plural(words: str) -> bool:
    return singular(words) != words


def _is_a_longer_value(text: Text, term: Term) -> bool:
    """Where values are chosen from a few, "High risk" may be another one than "High"."""
    if not _CHOSEN.search(term.label) or not text.column or term.kind not in ("exact", "words"):
        return False
    spare = set(tokens(term.text)) | set(tokens(term.label))
    parts = ([word for word in tokens(part) if word.isalpha()] for part in re.split(r"[,;/|:(→]| - ", text.text))
    return not any(words and set(words) <= spare for words in parts) and any(map(str.isalpha, term.text))


def _is_whole_value(text: Text, words: str, term: Term) -> bool:
    """A cell under the label, or "Label: value"."""
    caption, colon, value = words.partition(": ")
    return bool(text.column and words == text.text) or bool(colon and value and _labels(caption, term.label))


def _means_something_else(text: Text, term: Term, scope: Scope) -> bool:
    """The value is in the record, but not under its own label."""
    if term.label == "owes":  # who comes first pays, and a balance without a sign is in credit
        precedes = scope.anchor is not None and not is_number(term) and text.order < scope.anchor.order
        return precedes or (equals(text.column, "balance") and not re.search("[-−(]", text.text))
    kindred = [other for other in scope.texts if other.column and mentions(other.column, term.label) >= KINDRED]
    return _is_under_another_label(text, term) or bool(text.column and kindred and text not in kindred)


def _is_under_another_label(text: Text, term: Term) -> bool:
    """ "Reporter: Kim" does not make Kim the assignee."""
    caption = text.column or (text.text.partition(": ")[0] if ": " in text.text[:30] else "")
    ours, theirs = _role_of(term.label), _role_of(caption)
    return bool(ours and theirs) and ours != theirs


def _is_a_part(caption: str, term: Term) -> bool:
    """ "Shipping total" is not the total."""
    return term.label.endswith("total") and len(caption) < 60 and _role_of(caption) not in (0, _role_of(term.label))


def _role_of(label: str) -> int:
    label = re.sub(r"\b(?:incl|excl|with|before|after)\w*\W.*", "", label.lower())
    return next((number for number, role in enumerate(_ROLES, 1) if role & set(tokens(label))), 0)


def _ticks(scope: Scope, view: View) -> list[Text]:
    """The one box in a thing's row says whether it is done. Like any field, it counts only on an untouched page."""
    record = record_of(view, scope.anchor) if scope.anchor and scope.with_fields else None
    boxes = [control for control in view.page.controls_in(record) if control.role == "checkbox"] if record else []
    if len(boxes) != 1 or re.search(r"select|bulk", f"{boxes[0].name} {boxes[0].hints}", re.IGNORECASE):
        return []
    return [Text(text="done" if boxes[0].checked else "not done", region=boxes[0].region, box=boxes[0].box)]


def _state(term: Term, texts: list[Text], scope: Scope, today: date) -> tuple[Text | None, list[Text]]:
    stated = [text for text in texts if text.kind not in ("button", "label") and len(text.text) < 80]
    # A link called "Open" or "Archived" may lead anywhere.
    stated = [text for text in stated if text.kind != "link" or _STATUS.search(text.column)]
    captions = {text.column for text in texts}
    stated = [text for text in stated if text.column or text.text not in captions]
    stated = [text for text in stated if text is not scope.anchor or re.search(r"[(\[]", text.text)]
    stated += [
        text.model_copy(update={"text": ("" if tokens(text.text)[0] in ("yes", "true") else "not ") + text.column})
        for text in texts
        if text.column and tokens(text.text) in (["yes"], ["true"], ["no"], ["false"])
    ]
    stated += [held for held in scope.fields if len(held.text) < 40 and not says(held.column, "bulk", "search")]
    agreeing = [text for text in stated if found(term, text.text, today)]
    against = [text for text in stated if rival(term, text.text, today)]
    return (agreeing[0], []) if agreeing and not against else (None, [] if agreeing else against)


def _speaks_of_subject(text: Text, scope: Scope, view: View, *, cards: bool) -> bool:
    """On a thing's own page, the menus are not about it. Nor, unless `cards`, are cards that name other things."""
    if not (scope.own_page and scope.anchor):
        return True
    page = view.page
    own = {region.id for region in page.around(scope.anchor)}
    for region in page.around(text):
        if region.id in own:
            return True
        outermost = region.parent is None
        if region.kind in ("nav", "menu") or (region.kind in ("header", "footer") and outermost):
            return False
        named = any(t.kind in ("link", "heading") for t in page.texts_in(region)[:3])
        if region.kind in ("card", "item") and named and text.kind != "link" and not cards:
            return False
    return True


def _slots(term: Term, texts: list[Text], fields: list[Text], view: View) -> Iterator[Slot]:
    """The texts that stand under, after or beside the term's label, with the words of each that do."""
    answers = (held for held in fields if not _PROMPT.match(held.text))
    yield from ((held, held.text) for held in answers if _labels(held.column, term.label))
    for index, text in enumerate(texts):
        earlier = texts[index - 1] if index else None
        if text.column and _labels(text.column, term.label):
            yield text, text.text
        elif mentions(text.text[:400], term.label) >= 0.8 or _labels(text.text.partition(":")[0], term.label):
            for sentence in sentences(text.text):
                own = [piece for piece in pieces(sentence) if mentions(piece, term.label) >= 0.8]
                numbered = [piece for piece in own if any(map(str.isdigit, piece))] if is_number(term) else []
                if (own or len(sentence) < 60) and (
                    term.kind != "any" or len(tokens(sentence)) > len(tokens(term.label))
                ):
                    yield text, " ".join(numbered) or sentence
        elif _is_in_section(text, term.label, view):
            yield text, text.text
        elif earlier and not (text.column and earlier.column) and _is_caption(earlier, term.label):
            same_row = view.page.enclosing(earlier, "row") == view.page.enclosing(text, "row")
            starts_a_record = text.kind == "heading" and record_of(view, text) != record_of(view, earlier)
            if same_row and text.kind != "button" and not (starts_a_record or earlier.level == 1):
                yield text.model_copy(update={"column": earlier.text}), text.text


def _is_in_section(text: Text, label: str, view: View) -> bool:
    """Under the heading "Tags" there may be many, so none of them speaks against another."""
    collects = _is_plural(text.heading) and _labels(text.heading, label) and text.kind in ("body", "link")
    return collects and not text.column and any(region.name == text.heading for region in view.page.around(text))


def _is_caption(text: Text, label: str) -> bool:
    return (
        len(text.text) < 40
        and text.kind not in ("link", "button")
        and not re.search(r"\d|: ?\w|\b(?:is|are|was)\b", text.text)  # it has no value of its own
        and _labels(text.text, label)
    )


@lru_cache(maxsize=8192)
def _labels(caption: str, label: str) -> bool:
    """ "Total" labels the order total, but "Shipping total" does not."""
    if not caption or len(caption) > 60:
        return False
    head = label.rpartition(" ")[2]
    return mentions(caption, label) >= 0.8 or min(mentions(caption, head), mentions(head, caption)) >= 0.8
