"""A page's lists, and the rows, items or cards that they hold."""

import re

from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.lexicon import mentions
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.views import View, place_words
from behave_vdd.verdict.checks.whereabouts import is_filler

_SUMS_UP = re.compile(r"(?:(?:grand |sub-? ?)?totals?|sum)(?: \(.*\))?:?")
_A_SELECTION = re.compile(
    r"\b(?:featured|pinned|starred|favou?rites?|popular|trending|recent(?:ly)?|latest|top|best|recommended|suggested"
    r"|related|highlights?)\b"
)
_ADVERTS = re.compile(r"(?:sponsored|promoted)(?: \w+)?|ads|advertisements?", re.IGNORECASE)
_TURNS_THE_PAGE = re.compile(r"\W*(?:first|prev(?:ious)?|next|last)(?: page)?\W*", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"#|№|row|s\.? ?no\.?", re.IGNORECASE)
_AGE = re.compile(
    r"(?:(?:updated|edited|created|added|active|seen|last|about|over|almost|less than) )*"
    r"(?:(?:just )?now|(?:\d+|an?|a few) ?[a-z]+\.? ago|moments ago)"
)


def lists_named(view: View, name: str) -> list[list[Region]]:
    """The page's lists of records: those that go by the name if any does, else its tables, else all."""
    page, lists = view.page, all_lists(view)

    def is_named(rows: list[Region]) -> bool:
        first = page.texts_in(rows[0])[0]
        names = " ".join([first.heading, *(f"{region.name} {region.hints}" for region in list(page.around(first))[:3])])
        return mentions(names, " ".join(place_words(name))) >= 0.8

    lists = [rows for rows in lists if is_named(rows)] or lists
    lists = [rows for rows in lists if not _ADVERTS.fullmatch(page.texts_in(rows[0])[0].heading)] or lists
    return [rows for rows in lists if rows[0].kind == "row"] or lists


def all_lists(view: View) -> list[list[Region]]:
    grouped: dict[int | None, list[Region]] = {}
    for record in records(view):
        grouped.setdefault(record.parent, []).append(record)
    return [rows for rows in grouped.values() if not _is_a_pager(rows, view)]


def records(view: View) -> list[Region]:
    """Outermost rows, items and cards of content. Header and totals rows, menus and forms' own rows are none."""
    page, found = view.page, {}
    columns = {text.column for text in view.texts}
    for text in view.texts:
        around = list(page.around(text))
        inside = [region for region in around if region.kind in RECORD_KINDS]
        chrome = any(r.kind in ("nav", "header", "footer", "menu", "aside") or "pagin" in r.hints for r in around)
        is_header = text.text in columns and text.column in ("", text.text)
        if inside and not (chrome or is_header or (inside[0].kind == "row" and any(columns) and not text.column)):
            record = next((region for region in inside if region.kind == "row"), inside[-1])
            found[record.id] = record
    return [record for record in found.values() if not _is_no_thing(record, view)]


def is_a_selection(record: Region, view: View) -> bool:
    """It stands in a side bar, or under "Featured" or "Recent", and so only repeats some of the real list."""
    page = view.page
    first = page.texts_in(record)[0]
    outer = [region for region in page.around(first) if region.kind not in RECORD_KINDS]
    heading = "" if first.kind == "heading" else first.heading
    names = " ".join([heading, *(region.name for region in outer[:2])])
    return any(region.kind in ("aside", "nav", "menu") for region in outer) or bool(_A_SELECTION.search(normal(names)))


def steady_texts(record: Region, view: View) -> list[Text]:
    """What it says, but for its place in the list and its age. Those change by themselves."""
    return [
        text
        for text in view.page.texts_in(record)
        if not (_ROW_NUMBER.fullmatch(text.column) and text.text.isdecimal()) and not _AGE.fullmatch(normal(text.text))
    ]


def fields_by_region(view: View) -> dict[int, list[Text]]:
    grouped: dict[int, list[Text]] = {}
    for held in view.fields:
        for region in view.page.around(held):
            grouped.setdefault(region.id, []).append(held)
    return grouped


def _is_a_pager(rows: list[Region], view: View) -> bool:
    words = [text.text for row in rows for text in view.page.texts_in(row) if any(map(str.isalpha, text.text))]
    return len(words) > 1 and rows[0].kind == "item" and all(map(_TURNS_THE_PAGE.fullmatch, words))


def _is_no_thing(record: Region, view: View) -> bool:
    first = view.page.texts_in(record)[0]
    sums_up = record.kind == "row" and first.kind != "link" and _SUMS_UP.fullmatch(normal(first.text[:40]))
    return bool(sums_up) or is_filler(first, view)
