"""How many there are, and in which order."""

import re
from collections import Counter

from behave_vdd.contract.expectation import Count, Each, Ordered, Others, Shown
from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.amounts import holds
from behave_vdd.language.lexicon import mentions, same_meaning
from behave_vdd.verdict.checks.findings import met, seen, settled, undecided, unmet, where
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.matching import equals, holders, says_all
from behave_vdd.verdict.checks.scopes import names_record
from behave_vdd.verdict.checks.shown import presence
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View, place_words
from behave_vdd.verdict.checks.whereabouts import has_more, says_empty
from behave_vdd.verdict.finding import Citation, Finding

_STATED = re.compile(
    r"(?:^|\bof |\bfound |\()(\d+) ([a-z]+(?: [a-z]+)?)|^([a-z]+(?: [a-z]+)?):? \(?(\d+)\)?$", re.IGNORECASE
)
FULL_SCREEN = 10  # rows
_ANY_THING = ("", "item", "row", "entry", "result", "record", "line", "thing", "product", "match", "hit")


def judge_count(check: Count, story: Story) -> Finding:
    counted = _count_holders(check, story) if check.about else _count_records(check, story, story.lasting)
    if isinstance(counted, Finding):
        return counted
    number, complete, cited = counted
    if check.gained:
        earlier = story.before(story.recent[0]) if story.recent else []
        was = _count_records(check, story, [view for view in earlier if view.page.url == cited.url][-1:])
        if isinstance(was, Finding) or not (was[1] and complete):
            return undecided("The whole list was not seen both before and after. Say how many there are.", cited)
        saw = f"There were {was[0]}, and now there are {number}, at {where(cited.url)}."
        return met(cited, saw) if holds(number - was[0], check.comparison, check.number) else unmet(saw, cited)
    if not complete and not (number > check.number or (check.comparison == ">=" and number == check.number)):
        return undecided(f"The list at {where(cited.url)} goes on over further pages, so it was not counted.", cited)
    if holds(number, check.comparison, check.number):
        return met(cited, f"Counted {number}: {seen(cited)}.")
    return unmet(f"Counted {number}: {seen(cited)}.", cited)


def judge_each(check: Each, story: Story) -> Finding:
    for view in story.lasting:
        lists = _lists(view, check.thing)
        if view.proves_absence and len(lists) == 1:
            rows = [view.page.texts_in(row) for row in lists[0]]
            if odd := next((row for row in rows if not holders(check.holds, row, story.today)), None):
                cited = view.cite(*odd[:3])
                return undecided(f"Saw {seen(cited)}, which does not show {check.holds}.", cited)
            if not has_more(view):
                return met(view.cite(*(row[0] for row in rows[:3])), f"All {len(rows)} show {check.holds}.")
    return undecided(f'Found no single, whole list of "{check.thing}". Name what should and should not be in it.')


def judge_others(check: Others, story: Story) -> Finding:
    if not story.recent:
        return undecided("No goal before this criterion changed anything, so there is nothing to compare.")
    named = [name for i in story.intents for name in (i.target, *(value.old for value in i.values)) if name]
    lists: dict[str, list[list[str]]] = {}
    for was in story.before(story.recent[0]):
        rows = _rows(was, check.thing) if not was.query and was.page.overlay is None else []
        own = [row for row in rows if any(equals(words, name) for words in row for name in named)]
        own = own or [row for row in rows if any(says_all(name, " ".join(row)) for name in named)][:1]
        if len(own) < len(rows) and (own or (check.thing and was.has_place(check.thing))):
            lists[was.page.url] = [row for row in rows if row not in own]
    reloaded = {now.page.url: now for now in story.fresh if not now.query and now.proves_absence}
    findings = [_still_listed(others, reloaded[url], check.thing) for url, others in lists.items() if url in reloaded]
    # A queue or a filter shows only some of them, so it takes the longest list to say that all is well.
    if wrong := [finding for finding in findings if finding.outcome != "met"]:
        return max(wrong, key=lambda finding: finding.outcome == "unmet")
    if (longest := max(lists, key=lambda url: len(lists[url]), default="")) in reloaded:
        return _still_listed(lists[longest], reloaded[longest], check.thing)
    return undecided("No list showed the others both before and after. Name one that should still be there.")


def _rows(view: View, thing: str) -> list[list[str]]:
    """What each record of the page's one list says. Clocks change by themselves."""
    lists = _lists(view, thing)
    rows = lists[0] if len(lists) == 1 else []
    return [[text.text for text in view.page.texts_in(row) if text.text in view.wording] for row in rows]


def _still_listed(others: list[list[str]], now: View, thing: str) -> Finding:
    rows = _rows(now, thing)
    if not (changed := next((row for row in others if row not in rows), None)):
        return met(now.cite(quote=" | ".join(others[0])), f"All {len(others)} others are at {where(now.page.url)}.")
    saw = f'"{" | ".join(changed)[:120]}" is no longer at {where(now.page.url)}.'
    # A position or a running total may move because of the goal's own row.
    only_numbers = _without_digits(changed) in map(_without_digits, rows)
    unsure = only_numbers or has_more(now) or not (rows or says_empty(now))
    return undecided(saw, now.cite()) if unsure else unmet(saw, now.cite())


def _without_digits(row: list[str]) -> str:
    return re.sub(r"[\d.,]", "", " ".join(row))


def judge_ordered(check: Ordered, story: Story) -> Finding:
    for view in story.lasting:
        sides = [
            _in_records(holders(term, view.texts, story.today), view) if term else []
            for term in (check.first, check.second)
        ]
        if check.first and check.second:
            if all(sides):
                first, second = sides[0][0], sides[1][0]
                return settled(first.order < second.order, view.cite(*sorted((first, second), key=lambda t: t.order)))
        elif text := next(iter(sides[0] or sides[1]), None):
            record = view.page.enclosing(text, *RECORD_KINDS)
            rows = [row for row in _records(view) if record and row.parent == record.parent]
            if rows and (check.first or not has_more(view)):
                end = rows[0 if check.first else -1]
                return settled(end is record, view.cite(*view.page.texts_in(end)[:3]))
    return undecided(f"Found no list that shows {check}. Add a step that opens it.")


def _count_holders(check: Count, story: Story) -> tuple[int, bool, Citation] | Finding:
    inquiry = Inquiry(Shown(subject=check.about, thing=check.thing, place=check.place, listed=True, still=True), story)
    by_view = Counter(
        hit.view for hit in inquiry.hits if hit.view.page.enclosing(hit.texts[0], *RECORD_KINDS) or not hit.own_page
    )
    if not by_view:
        none = presence(inquiry)
        return (
            (0, True, none.citations[0]) if none.outcome == "unmet" else undecided(f"Found no list with {check.about}.")
        )
    view = max(by_view, key=by_view.__getitem__)
    anchors = [hit.texts[0] for hit in inquiry.hits if hit.view is view]
    # A side bar may repeat what the list says.
    lists = Counter(record.parent if (record := view.page.enclosing(text, *RECORD_KINDS)) else -1 for text in anchors)
    return max(lists.values()), view.proves_absence and not has_more(view), view.cite(*anchors[:3])


def _count_records(check: Count, story: Story, views: list[View]) -> tuple[int, bool, Citation] | Finding:
    name = check.place or check.thing
    for view in views:
        anywhere = not check.place and (
            check.thing in _ANY_THING or any(mentions(i.thing, name) for i in story.intents)
        )
        if not view.proves_absence or (view.query and view is not story.current):
            continue
        if not check.place and (captioned := _captioned(check, view)) and _is_the_customers(view, story):
            return int(captioned.text), True, view.cite(captioned, quote=f"{captioned.column}: {captioned.text}")
        if not ((name and view.has_place(name)) or (anywhere and _is_the_customers(view, story))):
            continue
        lists = _lists(view, name)
        if stated := _stated(check, view):
            listed, cited = len(lists[0]) if len(lists) == 1 else 0, view.cite(stated[1])
            # A long list may load the rest as it is scrolled, and a basket counts units rather than lines.
            cut_short = listed < stated[0] and (has_more(view) or listed >= FULL_SCREEN or _has_quantities(view))
            if listed not in (0, stated[0]) and not cut_short and (view.query or listed > stated[0]):
                return undecided(f"Saw {seen(cited)}, above a list of {listed}.", cited, final=True)
            return stated[0], True, cited
        empty = says_empty(view, check.thing)
        if empty and (not lists or mentions(empty.text, " ".join(place_words(name))) > 0.5):
            return 0, True, view.cite(empty)
        if len(lists) == 1:
            if _has_quantities(view) and check.number:
                return undecided(
                    'A count of items may mean lines or units. Write `the cart holds 2 of "…"`.', view.cite()
                )
            firsts = [view.page.texts_in(row)[0] for row in lists[0][:3]]
            return len(lists[0]), not has_more(view), view.cite(*firsts)
    return undecided(f'Found no single list of "{name}" to count. Name what its rows say instead.')


def _has_quantities(view: View) -> bool:
    return any(mentions(text.column, "quantity") > 0.8 for text in (*view.fields, *view.texts[:50]))


def _is_the_customers(view: View, story: Story) -> bool:
    return story.current is not None and view.address == story.current.address


def _captioned(check: Count, view: View) -> Text | None:
    """The one figure under the things' own name, on a page that does not list them: "Enrolled students | 4"."""
    figures = [t for t in view.content if t.text.isdecimal() and same_meaning(t.column, check.thing)]
    return figures[0] if check.thing and len(figures) == 1 and not view.has_place(check.thing) else None


def _stated(check: Count, view: View) -> tuple[int, Text] | None:
    """The page's own figure: "12 tasks", "1-10 of 12 tasks", "Tasks (12)"."""
    figures = {}
    for text in view.texts:
        if check.thing and len(text.text) < 60 and not view.page.enclosing(text, "row", "card", "nav"):
            for found in _STATED.finditer(text.text):
                if mentions(found[2] or found[3], check.thing) >= 0.8 and "per page" not in text.text:
                    figures[int(found[1] or found[4])] = text
    return next(iter(figures.items())) if len(figures) == 1 else None


def _lists(view: View, name: str) -> list[list[Region]]:
    """The page's lists of records: those that go by the name if any does, else its tables, else all."""
    grouped: dict[int | None, list[Region]] = {}
    for record in _records(view):
        grouped.setdefault(record.parent, []).append(record)
    page, lists = view.page, list(grouped.values())

    def is_named(rows: list[Region]) -> bool:
        first = page.texts_in(rows[0])[0]
        names = " ".join([first.heading, *(f"{region.name} {region.hints}" for region in list(page.around(first))[:3])])
        return mentions(names, " ".join(place_words(name))) >= 0.8

    lists = [rows for rows in lists if is_named(rows)] or lists
    return [rows for rows in lists if rows[0].kind == "row"] or lists


def _records(view: View) -> list[Region]:
    """Outermost rows, items and cards of content. Header rows, menus and forms' own rows are none."""
    page, records = view.page, {}
    columns = {text.column for text in view.texts}
    for text in view.texts:
        around = list(page.around(text))
        inside = [region for region in around if region.kind in RECORD_KINDS]
        chrome = any(r.kind in ("nav", "header", "footer", "menu", "aside") or "pagin" in r.hints for r in around)
        is_header = text.text in columns and text.column in ("", text.text)
        if inside and not (chrome or is_header or (inside[0].kind == "row" and any(columns) and not text.column)):
            record = next((region for region in inside if region.kind == "row"), inside[-1])
            records[record.id] = record
    return list(records.values())


def _in_records(texts: list[Text], view: View) -> list[Text]:
    content = [text for text in texts if not view.page.enclosing(text, "nav", "aside", "header")]
    listed = [(text, record) for text in content if (record := view.page.enclosing(text, *RECORD_KINDS))]
    # Another row may name it as its manager or its parent.
    own = [text for text, record in listed if names_record(text, view.page.texts_in(record))]
    return own or [text for text, _ in listed] or content
