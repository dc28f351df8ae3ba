"""A criterion that ends in a table or a doc string."""

import re
from collections import Counter
from itertools import pairwise

from behave_vdd.contract.criteria.nouns import ATTRIBUTES
from behave_vdd.contract.criteria.reading import Reading
from behave_vdd.contract.criteria.wording import Unreadable
from behave_vdd.contract.expectation import Check, Count, Ordered, Shown, Term

_POINTER = re.compile(
    r"\b(?:(?P<exactly>exactly|only) )?(?:the following|these|this|as follows)(?: (?!in\b|is\b|on\b)(?P<noun>\w+))?"
    r"(?P<ordered>,? in (?:this |that )?order)?|(?P<trailing>,? in (?:this |that )?order)$"
)
_DETAILS = ("details", "values", "fields", "information", "data", "attributes", "properties")


def with_placeholder(text: str, mark: str) -> str:
    """The sentence with a value where its table or doc string belongs: `I see these rows` is `I see X`."""
    text, pointed = _POINTER.subn(lambda found: "" if found["trailing"] else mark, text)
    return text if pointed and mark in text else f"{text} {mark}"


def rows(text: str, table: list[list[str]], checks: list[Check], mark: str, reading: Reading) -> list[Check]:
    """Repeat the one check that holds the placeholder for each row."""
    frame = checks[-1]
    if not isinstance(frame, Shown) or not any(term.text == reading.values[mark] for term in frame.terms):
        raise Unreadable
    pointer = _POINTER.search(text)
    owner = frame.subject if frame.subject and frame.subject.text != reading.values[mark] else None
    frame = frame.model_copy(update={"values": [term for term in frame.values if term.text != reading.values[mark]]})
    if _is_vertical(table, bool(owner) or bool(pointer and pointer["noun"] in _DETAILS)):
        pairs = [row for row in table if [cell.lower() for cell in row] != ["field", "value"]]
        values = [Term(text=value, label=label) for label, value in pairs if value]
        return [*checks[:-1], frame.model_copy(update={"subject": owner, "values": frame.values + values})]
    has_header = len(table) > 1 and (len(table[0]) > 1 or _is_label(table[0][0]))
    header, body = (table[0], table[1:]) if has_header else ([""] * len(table[0]), table)
    each = [_row(frame, owner, header, row) for row in body if any(row)]
    extra: list[Check] = [] if owner or frame.absent else [*_whole_rows(frame, header, body)]
    if re.search(r"\bin (?:this |that )?order\b", text):
        if len({str(row.subject) for row in each}) < len(each):
            raise Unreadable  # rows are put in order by their first cell
        extra += [Ordered(first=one.subject, second=other.subject) for one, other in pairwise(each)]
    if pointer and pointer["exactly"]:
        extra.append(Count(number=len(each), thing=frame.thing, place=frame.place))
    if not each:
        raise Unreadable
    return [*checks[:-1], *each, *extra]


def _row(frame: Shown, owner: Term | None, header: list[str], row: list[str]) -> Shown:
    first, *others = (Term(text=cell, label=label) for label, cell in zip(header, row, strict=False) if cell)
    if owner:
        return frame.model_copy(update={"values": [*frame.values, first, *others]})
    return frame.model_copy(update={"subject": Term(text=first.text), "values": [*frame.values, *others]})


def _whole_rows(frame: Shown, header: list[str], body: list[list[str]]) -> list[Count]:
    """What finding each row's values leaves open: a row that is expected twice, and a cell that is left empty."""
    counts = []
    for row, copies in Counter(tuple(row) for row in body if any(row)).items():
        empty = [Term(label=label) for label, cell in zip(header, row, strict=False) if label and not cell]
        if copies > 1 or empty:
            one = _row(frame, None, header, list(row))
            count = Count(number=copies, comparison=">=", thing=frame.thing, place=frame.place)
            counts.append(count.model_copy(update={"about": one.subject, "cells": [*one.values, *empty]}))
    return counts


def _is_vertical(table: list[list[str]], about_one_thing: bool) -> bool:
    if len(table[0]) != 2:
        return False
    if [cell.lower() for cell in table[0]] == ["field", "value"]:
        return True
    return not _is_label(table[0][1]) and (about_one_thing or all(_is_label(row[0]) for row in table))


def _is_label(cell: str) -> bool:
    return bool(ATTRIBUTES.search(cell.lower())) or cell.lower() in ("item", "product", "user", "username", "text")
