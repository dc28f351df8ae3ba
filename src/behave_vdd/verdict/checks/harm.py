"""What a delete or an edit did to its list beyond what was asked."""

import re
from collections.abc import Iterator

from behave_vdd.evidence.page import Region
from behave_vdd.language.lexicon import same_meaning
from behave_vdd.verdict.checks.cells import is_blank
from behave_vdd.verdict.checks.findings import where
from behave_vdd.verdict.checks.matching import contains, equals
from behave_vdd.verdict.checks.records import all_lists, is_a_selection, steady_texts
from behave_vdd.verdict.checks.rows import Row, name_of, sent_form
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import says_empty

_LOADING = re.compile(r"loading\b|please wait", re.IGNORECASE)


def harm(commit: Commit, story: Story) -> Iterator[tuple[str, View]]:
    """What is wrong, and the fresh page that shows it."""
    if len(commit.intents) != 1 or not commit.writes or not (target := commit.intents[0].target):
        return
    # A list from before another goal's write may rightly differ.
    since = max(
        (other.after.frame.id for other in story.commits if other.clause.index < commit.clause.index), default=0
    )
    earlier = [was for was in story.before(commit) if was.frame.id >= since and was.page.overlay is None]
    for now in story.fresh if story.commits[-1].clause is commit.clause else ():
        was = next((was for was in reversed(earlier) if was.screen == now.screen), None)
        is_comparable = was and now.proves_absence and not now.query and not contains(was.headline, target)
        if was and is_comparable and (what := _harm(commit, target, was, now)):
            yield f"On a fresh load of {where(now.page.url)}, {what}.", now


def _harm(commit: Commit, target: str, was: View, now: View) -> str:
    records = _list_with(target, was)
    before = [_row(record, was) for record in records]
    own = [row for row in before if _has(row, target)]
    if len(own) != 1:
        return ""
    others, verb = [row for row in before if row is not own[0]], commit.intents[0].verb
    if verb == "delete":
        return _wiped(target, records, was, now) or _left_nameless(target, own[0], others, now)
    name = name_of(commit)
    after = [_row(record, now) for record in _list_with(name, now)] if verb == "change" else []
    named = [row for row in after if _has(row, name)]
    if len(named) > 1 + sum(_has(row, name) for row in others) and len(after) == len(before) and name != target:
        return f'{len(named)} are called "{name}", though only "{target}" was renamed'
    if len(named) != 1:
        return ""
    return _blanked(commit, own[0], named[0], now) or _spread(commit, own[0], named[0], others, after)


def _wiped(target: str, records: list[Region], was: View, now: View) -> str:
    # What names the thing as its parent or owner may rightly go with it.
    rows = [[text.text for text in was.page.texts_in(record)] for record in records]
    others = [row for row in rows if not contains(" ".join(row), target)]
    names = [next((words for words in row if any(map(str.isalpha, words))), row[0]) for row in others]
    shown = {text.text for text in now.page.texts}
    if len(names) < 2 or shown.intersection(names) or was.headline != now.headline or any(map(_LOADING.match, shown)):
        return ""
    is_empty = says_empty(now) and not says_empty(was)
    has_a_bare_table = records[0].kind == "row" and any(region.kind == "table" for region in now.page.regions)
    if is_empty or (has_a_bare_table and not all_lists(now)):
        return f'"{names[0]}" and all the others are gone too, though only "{target}" was deleted'
    return ""


def _left_nameless(target: str, own: Row, others: list[Row], now: View) -> str:
    rest = {column: cell for column, cell in _filled(own).items() if not equals(cell, target)}
    if not rest or rest in map(_filled, others):
        return ""
    remains = any(_filled(_row(record, now)) == rest for records in all_lists(now) for record in records)
    return f'the row of "{target}" is still there, without its name' if remains else ""


def _blanked(commit: Commit, old: Row, new: Row, now: View) -> str:
    """One cell may be a passing badge. It is data if the form sent it, or if a rename took several."""
    columns = {words for text in now.page.texts for words in (text.column, text.text)}
    form = sent_form(commit)
    blank = [column for column in _filled(old) if column in columns and is_blank(new.get(column, ""))]
    sent = [c for c in blank if any(same_meaning(c, f.name) and equals(f.value, old[c]) for f in form)]
    unasked = [c for c in blank if not any(same_meaning(c, field.name) for field in form)]
    only_renamed = bool(commit.entries) and all(entry.is_name for entry in commit.entries)
    lost = sent or (unasked if only_renamed and len(unasked) > 1 else [])
    return f'"{name_of(commit)}" has nothing under "{lost[0]}", where it had "{old[lost[0]]}"' if lost else ""


def _spread(commit: Commit, old: Row, new: Row, others: list[Row], after: list[Row]) -> str:
    """Rows that shared the old value may share the new one, as when their company is renamed."""
    for entry in commit.entries if len(after) == len(others) + 1 else ():
        for column, cell in new.items():
            is_everywhere = equals(cell, entry.text) and all(row.get(column) == cell for row in after)
            if is_everywhere and any(row.get(column) not in (cell, old.get(column)) for row in others):
                return f'every row has "{cell}" under "{column}", though only "{name_of(commit)}" was changed'
    return ""


def _list_with(name: str, view: View) -> list[Region]:
    """The page's one real list that has a record of that name."""
    lists = [
        records
        for records in all_lists(view)
        if not is_a_selection(records[0], view) and any(_has(_row(record, view), name) for record in records)
    ]
    return lists[0] if len(lists) == 1 else []


def _row(record: Region, view: View) -> Row:
    """An item or a card has no columns, and is known by its first line."""
    texts = [text for text in steady_texts(record, view) if text.kind != "button"]
    row: Row = {}
    for text in texts:
        if text.column or text is texts[0]:
            row.setdefault(text.column, text.text)
    return row


def _filled(row: Row) -> Row:
    return {column: cell for column, cell in row.items() if column and not is_blank(cell)}


def _has(row: Row, name: str) -> bool:
    return any(equals(cell, name) for cell in row.values())
