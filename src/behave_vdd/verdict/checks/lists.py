"""A list as a whole: what every row has, which rows stayed as they were, and their order."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from behave_vdd.contract.expectation import Each, Ordered, Others, Term
from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.conditions import is_state
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.findings import met, seen, settled, undecided, unmet, where
from behave_vdd.verdict.checks.matching import equals, holders, is_qualified, says_all
from behave_vdd.verdict.checks.records import fields_by_region, is_a_selection, lists_named, records, steady_texts
from behave_vdd.verdict.checks.scopes import Scope, names_record
from behave_vdd.verdict.checks.sought import speaks_of_a_part
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.values import value_in
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import has_more, says_empty
from behave_vdd.verdict.finding import Finding

_ECHOES_SEARCH = re.compile(r"(?:(?:see|show|view) )?(?:(?:more|all|other) )?results for |search for ", re.IGNORECASE)
_SAYS_IS = re.compile(r"\b(?:is|are|be) (?!about|tagged|shown|listed|left)", re.IGNORECASE)


@dataclass
class Row:
    words: tuple[str, ...]
    ticks: dict[str, bool]


def judge_each(check: Each, story: Story) -> Finding:
    for view in story.lasting:
        lists = lists_named(view, check.thing)
        if view.proves_absence and len(lists) == 1:
            if odd := _odd_one_out(check.holds, lists[0], view, story):
                return odd
            if not has_more(view):
                firsts = (view.page.texts_in(row)[0] for row in lists[0][:3])
                return met(view.cite(*firsts), f"All {len(lists[0])} show {check.holds}.")
    return undecided(f'Found no single, whole list of "{check.thing}". Name what should and should not be in it.')


def _odd_one_out(term: Term, rows: list[Region], view: View, story: Story) -> Finding | None:
    """Why not every row has the value. "Mentions" takes it anywhere in the row, and "is" in one and the same column."""
    page, fields = view.page, fields_by_region(view)
    shared: set[str] | None = None
    for row in rows:
        texts = [text for text in page.texts_in(row) if not _ECHOES_SEARCH.match(text.text)] or page.texts_in(row)
        held = fields.get(row.id, [])
        if term.label or term.kind == "state":
            holder, instead = value_in(term, Scope(texts[0], texts, held), view, story.today)
            columns = {""} if holder else set()
            if any(text.column for text in instead) and view is story.current and not story.may_be_lost:
                cited = view.cite(texts[0], *instead[:2])
                return unmet(f"Saw {seen(cited)}.", cited)
        else:
            columns = _columns_holding(term, texts, story)
        shared = columns if shared is None else shared & columns
        if not shared:
            cited = view.cite(*texts[:3])
            advice = 'Name the column, as in `every task has the status "…"`.' if columns else "Quote the page's words."
            return undecided(f"Saw {seen(cited)}, which does not show {term} as its own. {advice}", cited)
    return None


def _columns_holding(term: Term, texts: list[Text], story: Story) -> set[str]:
    holding = holders(term, texts, story.today)
    if speaks_of_a_part(story):
        if term.kind == "exact" and term.text.isalpha():  # a search for "tea" is right to find "Teapot"
            holding += [t for t in texts if any(word.startswith(normal(term.text)) for word in tokens(t.text))]
        return {"" for text in holding if text.kind != "button" or text is texts[0]}
    # "Open the shop" is a name, and does not say that the task is open.
    is_a_name = is_state(term.text) and len(texts) > 1
    holding = [text for text in holding if not (is_a_name and text is texts[0] and not equals(text.text, term.text))]
    one_column = _SAYS_IS.search(re.sub('"[^"]*"', '""', story.expectation.text))
    return {text.column if one_column else "" for text in holding if not is_qualified(term, text.text)}


def judge_others(check: Others, story: Story) -> Finding:
    if not story.recent:
        return undecided("No goal before this criterion changed anything, so there is nothing to compare.")
    named = [name for i in story.intents for name in (i.target, *(value.old for value in i.values)) if name]
    lists: dict[str, list[Row]] = {}
    for was in story.before(story.recent[0]):
        rows = _rows(was, check.thing) if not was.query and was.page.overlay is None else []
        own = [row for row in rows if any(equals(words, name) for words in row.words for name in named)]
        own = own or [row for row in rows if any(says_all(name, " ".join(row.words)) for name in named)][:1]
        if len(own) < len(rows) and (own or (check.thing and was.has_place(check.thing))):
            lists[was.page.url] = [row for row in rows if row not in own]
    reloaded = {now.page.url: now for now in story.fresh if not now.query and now.proves_absence}
    findings = [
        _still_listed(rows, reloaded[url], check.thing, story) for url, rows in lists.items() if url in reloaded
    ]
    # A queue or a filter shows only some of them, so it takes the longest list to say that all is well.
    if wrong := [finding for finding in findings if finding.outcome != "met"]:
        return max(wrong, key=lambda finding: finding.outcome == "unmet")
    if (longest := max(lists, key=lambda url: len(lists[url]), default="")) in reloaded:
        return _still_listed(lists[longest], reloaded[longest], check.thing, story)
    return undecided("No list showed the others both before and after. Name one that should still be there.")


def _rows(view: View, thing: str) -> list[Row]:
    """What each record of the page's one list says and holds. Clocks change by themselves."""
    page, lists = view.page, lists_named(view, thing)
    ticks: dict[int, dict[str, bool]] = defaultdict(dict)
    for box in page.controls:
        # Choosing one radio button rightly clears the others, and a box that only selects a row is not kept.
        if box.checked is not None and box.role != "radio" and not box.name.lower().startswith("select"):
            for region in page.around(box):
                ticks[region.id][box.column or f"box {len(ticks[region.id])}"] = box.checked
    return [
        Row(tuple(text.text for text in steady_texts(row, view) if text.text in view.wording), ticks[row.id])
        for row in (lists[0] if len(lists) == 1 else [])
    ]


def _still_listed(others: list[Row], now: View, thing: str, story: Story) -> Finding:
    rows, at = _rows(now, thing), where(now.page.url)
    before, after = Counter(row.words for row in others), Counter(row.words for row in rows)
    if changed := next((words for words in before if words not in after), None):
        saw = f"{_quoted(changed)} is no longer at {at}."
        # A position or a running total may move because of the goal's own row.
        only_numbers = _without_digits(changed) in map(_without_digits, after)
        unsure = only_numbers or has_more(now) or not (rows or says_empty(now))
        return undecided(saw, now.cite()) if unsure else unmet(saw, now.cite())
    if recounted := next((words for words in before if before[words] != after[words]), None):
        saw = f"There were {before[recounted]} of {_quoted(recounted)}, and now there are {after[recounted]}, at {at}."
        # The goal's own row may look just like another.
        deleted = any(intent.verb == "delete" for intent in story.intents)
        if deleted or after.total() > before.total() + len(story.goals) or after[recounted] < before[recounted]:
            return undecided(saw, now.cite()) if has_more(now) else unmet(saw, now.cite())
    ticks = {row.words: row.ticks for row in rows}
    for row in (row for row in others if before[row.words] == after[row.words] == 1):
        if row.ticks.keys() == ticks[row.words].keys() and row.ticks != ticks[row.words]:
            return unmet(f"A box of {_quoted(row.words)} is no longer as it was, at {at}.", now.cite())
    return met(now.cite(quote=" | ".join(others[0].words)), f"All {len(others)} others are at {at}.")


def _quoted(words: tuple[str, ...]) -> str:
    return f'"{" | ".join(words)[:120]}"'


def _without_digits(row: tuple[str, ...]) -> str:
    return re.sub(r"[\d.,]", "", " ".join(row))


def judge_ordered(check: Ordered, story: Story) -> Finding:
    for view in story.lasting:
        sides = [
            _in_records(holders(term, view.texts, story.today), view) if term else []
            for term in (check.first, check.second)
        ]
        if check.first and check.second:
            if all(sides):
                return _in_order(sides[0], sides[1], view)
        elif text := next(iter(sides[0] or sides[1]), None):
            record = view.page.enclosing(text, *RECORD_KINDS)
            rows = [row for row in records(view) if record and row.parent == record.parent]
            if rows and (check.first or not has_more(view)):
                end = rows[0 if check.first else -1]
                return settled(end is record, view.cite(*view.page.texts_in(end)[:3]))
    return undecided(f"Found no list that shows {check}. Add a step that opens it.")


def _in_order(firsts: list[Text], seconds: list[Text], view: View) -> Finding:
    """Only a list that holds both gives them an order. With none, the page does."""
    ones, others = ({_list_of(text, view): text for text in reversed(texts)} for texts in (firsts, seconds))
    pairs = [(ones[key], others[key]) for key in ones if key in others] or [(firsts[0], seconds[0])]
    pairs = [pair for pair in pairs if pair[0].column] or pairs
    cited = {one.order < other.order: view.cite(*sorted((one, other), key=lambda t: t.order)) for one, other in pairs}
    if len(cited) > 1:
        why = f"Saw {seen(cited[True])}, but also {seen(cited[False])}. Add a step that opens just one of the lists."
        return undecided(why, *cited.values())
    return settled(*cited.popitem())


def _list_of(text: Text, view: View) -> int | None:
    record = view.page.enclosing(text, *RECORD_KINDS)
    return record.parent if record else -1


def _in_records(texts: list[Text], view: View) -> list[Text]:
    content = [text for text in texts if not view.page.enclosing(text, "nav", "aside", "header")]
    listed = [(text, record) for text in content if (record := view.page.enclosing(text, *RECORD_KINDS))]
    # Another row may name it as its manager or its parent.
    own = [(text, record) for text, record in listed if names_record(text, view.page.texts_in(record))]
    main = [(text, record) for text, record in own if not is_a_selection(record, view)]
    return [text for text, _ in main or own or listed] or content
