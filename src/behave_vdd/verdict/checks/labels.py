"""Which of a page's texts go with a label, such as "total" or "assignee"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.amounts import is_rounded
from behave_vdd.language.dates import day_of
from behave_vdd.language.lexicon import mentions, same_meaning, says
from behave_vdd.language.units import unit_of
from behave_vdd.language.words import listed, singular, tokens
from behave_vdd.verdict.checks.matching import Sought, content_words, is_number, pieces, sentences
from behave_vdd.verdict.checks.scopes import Scope, goals_own, is_a_listed_row
from behave_vdd.verdict.checks.views import View, record_of

Slot = tuple[Text, str]  # a text that goes with a label, and its words that do
# The labels of one role mean much the same. A value under one role's label is not the value of another.
_ROLES = {
    "assignee": "assignee, assigned, responsible", "author": "reporter, reported, author, creator, submitter",
    "watcher": "cc, watchers, followers", "subtotal": "subtotal", "shipping": "shipping, delivery", "tax": "tax, vat",
    "discount": "discount, save, saved, saving, savings", "priority": "priority", "severity": "severity",
    "due": "due, deadline", "created": "created, opened, joined, issued",
    "start": "source, start, starts, begins", "end": "destination, target, end, ends, until, return",
    "left": "left, remaining, available, spare", "used": "spent, used, taken",
    "limit": "limit, capacity, allowance, quota, maximum, max", "email": "email",
}  # fmt: skip
_ROLE_WORDS = {role: listed(words) for role, words in _ROLES.items()}
_BEFORE_TAX = re.compile(r"\b(?:excl?\w*|before|without)\b", re.IGNORECASE)
_PROMPT = re.compile(r"\W*$|\W*(?:please )?(?:choose|select|pick)\b", re.IGNORECASE)


def slots_for(term: Term, texts: list[Text], scope: Scope, view: View) -> list[Slot]:
    """A page can give one label several values: its own, a form's default, and one for each row of a list."""
    slots = [slot for slot in _slots(term, texts, scope.fields, view) if not _is_a_part(slot, term)]
    rows = _in_lists(slots, scope, view)
    not_its_own = {id(text) for text, _ in rows} | set(map(id, scope.fields))
    own = [slot for slot in slots if id(slot[0]) not in not_its_own]
    guessed = {id(text) for text, _ in own} - set(map(id, texts))  # they only follow something like a caption
    sure = (slot for slot in own if is_of_its_shape(slot, term) and (is_number(term) or id(slot[0]) not in guessed))
    if any(sure) and not is_plural(term.label):
        # "Upgrade your plan to Pro" does not outweigh "Plan: Free".
        slots = [slot for slot in own if is_of_its_shape(slot, term)]
    elif scope.anchor is None and isinstance(term, Sought) and term.beside and len(rows) > 1:
        records = [record for text, _ in rows if (record := view.page.enclosing(text, *RECORD_KINDS))]
        ours = {record.id for record in goals_own(records, term, view)}
        others = {id(slot) for slot, record in zip(rows, records, strict=True) if record.id not in ours}
        slots = [slot for slot in slots if id(slot) not in others]
    slots = _best_qualified(slots, term, texts)
    # Beside "In stock", "Leeds stock" is not the stock.
    plain = {text.column for text, _ in slots if _core(text.column) == _core(term.label)} - {""}
    return [slot for slot in slots if slot[0].column in (*plain, "")] if plain else slots


def is_whole_value(text: Text, words: str, term: Term) -> bool:
    """A cell under the label, or "Label: value"."""
    caption, colon, value = words.partition(": ")
    return bool(text.column and words == text.text) or bool(colon and value and _labels(caption, term.label))


def is_of_its_shape(slot: Slot, term: Term) -> bool:
    """It is the label's whole value, as "5 comments" is, and has digits if the term is a number or a date."""
    text, words = slot
    needs_digits = is_number(term) or day_of(term.text) is not None
    if needs_digits and (not any(map(str.isdigit, words)) or is_rounded(words)):
        return False
    counts_them = is_number(term) and re.fullmatch(r"\W*\d+(?: [^\W\d]+){1,2}\W*", words) and _labels(words, term.label)
    return is_whole_value(text, words, term) or bool(counts_them)


def lists_them_all(text: Text) -> bool:
    """It stands under "All tags", which are not this thing's."""
    return re.match(r"(?:all|popular|top|browse)\b", text.heading, re.IGNORECASE) is not None


def is_plural(words: str) -> bool:
    return singular(words) != words


@lru_cache(maxsize=8192)
def role_of(label: str) -> str:
    words = tokens(re.sub(r"\b(?:incl|excl|with|before|after)\w*\W.*", "", label.lower()))
    by_preposition = {"from": "start", "to": "end"}.get(words[0] if words else "", "")
    return next((role for role, known in _ROLE_WORDS.items() if not known.isdisjoint(words)), by_preposition)


def _best_qualified(slots: list[Slot], term: Term, texts: list[Text]) -> list[Slot]:
    """The shipping address is the "Address" under "Shipping", and the total is not the one before tax."""
    qualifier, _, head = term.label.rpartition(" ")
    named = [slot for slot in slots if qualifier and mentions(f"{slot[0].heading} {slot[0].column}", term.label) >= 0.8]
    if head in ("status", "state") and not named:  # the payment status may be just "Payment"
        named = [(text, text.text) for text in texts if qualifier and same_meaning(text.column, qualifier)][:1]
    if any(is_of_its_shape(slot, term) for slot in named):
        slots = [*named, *(slot for slot in slots if not slot[0].column)]
    return [slot for slot in slots if not _BEFORE_TAX.search(slot[0].column) or _BEFORE_TAX.search(term.label)] or slots


def _core(label: str) -> list[str]:
    return [word for word in content_words(label) if word != "current"]


def _in_lists(slots: list[Slot], scope: Scope, view: View) -> list[Slot]:
    """Those that belong to one of the many rows or cards on a page, rather than to the page."""
    page = view.page
    own = {region.id for region in page.around(scope.anchor)} if scope.anchor else set()
    placed = [(slot, record) for slot in slots if (record := page.enclosing(slot[0], *RECORD_KINDS)) and scope.own_page]
    siblings: dict[int | None, set[int]] = defaultdict(set)
    for _, record in placed:
        siblings[record.parent].add(record.id)

    def is_one_of_many(record: Region) -> bool:
        if record.kind == "row":
            return is_a_listed_row(record, view)
        return len(siblings[record.parent]) > 1 and len(page.texts_in(record)) > 2

    return [slot for slot, record in placed if record.id not in own and is_one_of_many(record)]


def _is_a_part(slot: Slot, term: Term) -> bool:
    """ "Shipping total" is not the total."""
    caption = f"{slot[0].column} {slot[1].partition('(')[0]}"
    parts = {"subtotal", "shipping", "tax", "discount"} - {role_of(term.label)}
    return term.label.endswith("total") and len(caption) < 60 and role_of(caption) in parts


def _slots(term: Term, texts: list[Text], fields: list[Text], view: View) -> Iterator[Slot]:
    """The texts that stand under, after or beside the term's label, with the words of each that do."""
    answers = (held for held in fields if not _PROMPT.match(held.text))
    yield from ((held, held.text) for held in answers if _labels(held.column, term.label))
    for index, text in enumerate(texts):
        earlier = texts[index - 1] if index else None
        if text.kind == "button" and text.column and says(text.text, "save", "change", "delete"):
            continue  # "Update", in the cell of the field that holds the value
        if lists_them_all(text) and not text.column:
            continue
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
            if same_row and text.kind not in ("button", "label") and not (starts_a_record or earlier.level == 1):
                yield text.model_copy(update={"column": earlier.text}), text.text


def _is_in_section(text: Text, label: str, view: View) -> bool:
    """Under the heading "Tags" there may be many, so none of them speaks against another."""
    collects = (
        is_plural(text.heading)
        and not lists_them_all(text)
        and _labels(text.heading, label)
        and text.kind in ("body", "link")
    )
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
    label = re.sub(r" (?:preference|setting|option|value)s?$", "", label)
    if (bare := label.rpartition(" ")[0]) and unit_of(label.rpartition(" ")[2]) and same_meaning(caption, bare):
        return True  # "Weight", for "weight kg"
    head = label.rpartition(" ")[2]
    if head == "total" and re.fullmatch(r"(?:amount due|(?:amount )?to pay|you pay):?", caption.lower()):
        return True
    return mentions(caption, label) >= 0.8 or min(mentions(caption, head), mentions(head, caption)) >= 0.8
