"""The goal's own row in a table, cell by cell against the form that saved it."""

import re
from collections import Counter
from collections.abc import Iterator

from behave_vdd.evidence.actions import Check, Select
from behave_vdd.evidence.page import RECORD_KINDS, Control
from behave_vdd.language.lexicon import mentions, same_meaning, says_only
from behave_vdd.verdict.checks.findings import where
from behave_vdd.verdict.checks.matching import equals
from behave_vdd.verdict.checks.scopes import names_record
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View

Row = dict[str, str]  # column to cell
# Saving may rightly change these by itself.
_MOVES_ON = re.compile(r"stat[eu]|stage|modified|updated|owner|assign", re.IGNORECASE)
_SERIAL = re.compile(r"id|#|no\.?|number", re.IGNORECASE)
_SETS_STATUS = ("approve", "accept", "reject", "close", "resolve", "reopen", "complete", "cancel", "publish")


def wrong_rows(commit: Commit, story: Story) -> Iterator[tuple[str, View]]:
    """What is wrong, and the fresh page that shows it."""
    name = name_of(commit)
    for now in story.fresh if name and commit.writes else ():
        rows = _rows(name, now)
        earlier = [_rows(name, was) for was in story.before(commit) if _is_same_list(was, now)]
        if _is_stored_twice(name, commit, now, story):
            yield f'On a fresh load of {where(now.page.url)}, "{name}" is stored more than once.', now
        elif rows and (what := _wrong(commit, story, earlier[-1] if earlier else None, rows)):
            yield f'On a fresh load of {where(now.page.url)}, "{name}" {what}.', now


def choices_shown(commit: Commit, story: Story) -> View | None:
    """A fresh page on which the row agrees with every choice that was made."""
    chosen = _chosen(commit, story)
    for view in story.fresh if chosen else ():
        for row in _rows(name_of(commit), view):
            if all(_agrees(field, _cell(row, field)) for field in chosen):
                return view
    return next((view for view, agrees in _reopened(commit, story, chosen) if all(agrees)), None)


def lost_switch(commit: Commit, story: Story) -> tuple[str, View] | None:
    """The goal was to turn one setting on or off, and its form has it as before. "Notify them" may rightly reset."""
    page, goal = commit.before.page, commit.clause.sentence.text
    switches = [
        field
        for field in _chosen(commit, story)
        if field.checked is not None and mentions(goal, field.name) >= 0.8 and not page.enclosing(field, *RECORD_KINDS)
    ]
    if commit.writes and not commit.entries and says_only(commit.label, "save"):
        for view, agrees in _reopened(commit, story, switches):
            if not any(agrees):
                return f'On a fresh load of {where(view.page.url)}, "{switches[0].name}" is as it was before.', view
    return None


def _reopened(commit: Commit, story: Story, chosen: list[Control]) -> Iterator[tuple[View, list[bool]]]:
    """Fresh loads of the form, and whether each choice is as it was sent. Only a choice that changed can tell."""
    url = commit.before.page.url
    opened = next((view for view in reversed(story.before(commit)) if view.page.url == url), None)
    if not opened or any(intent.verb == "create" for intent in commit.intents):
        return
    changed = [field for field in chosen if _is_set_alike(field, opened) is False]
    for view in story.fresh if changed else ():
        agrees = [_is_set_alike(field, view) for field in changed]
        if view.page.url == url and None not in agrees:
            yield view, [bool(one) for one in agrees]


def _is_set_alike(field: Control, view: View) -> bool | None:
    """None unless the page has just one such field."""
    same = [control for control in view.page.controls if (control.role, control.name) == (field.role, field.name)]
    if len(same) != 1:
        return None
    return same[0].checked == field.checked if field.checked is not None else equals(same[0].value, field.value)


def _is_stored_twice(name: str, commit: Commit, now: View, story: Story) -> bool:
    sent_once = sum(bool(other.writes) for other in story.recent) == 1 and commit.intents[0].quantity == 1
    earlier = [was for was in story.before(commit) if _is_same_list(was, now)]
    if [intent.verb for intent in commit.intents] != ["create"] or not sent_once or not earlier:
        return False
    copies = max(_copies(name, now).values(), default=0)
    return copies > 1 and copies > _copies(name, earlier[-1]).total() + 1


def _copies(name: str, view: View) -> Counter[tuple[object, ...]]:
    """The records of that name, by their list and all that they say. Two copies still differ in their serial number."""
    page, said = view.page, {}
    for text in view.content:
        if equals(text.text, name) and (record := page.enclosing(text, *RECORD_KINDS)):
            texts = page.texts_in(record)
            if record.kind == "row" or names_record(text, texts):
                words = [other.text for other in texts if not _SERIAL.fullmatch(other.column)]
                section = "" if text.kind == "heading" else text.heading
                said[record.id] = (record.parent, record.kind, record.hints, section, *words)
    return Counter(said.values())


def _wrong(commit: Commit, story: Story, before: list[Row] | None, rows: list[Row]) -> str:
    verbs = [intent.verb for intent in commit.intents]
    if len(rows) != 1:
        return ""
    row = rows[0]
    chosen = _chosen(commit, story)
    for field in chosen:
        if _is_another_choice(field, cell := _cell(row, field)):
            return f'has "{cell}" under "{field.name}", which is not what was chosen'
    if before == rows and commit.intents[-1].words in _SETS_STATUS and (status := row.get("Status")):
        return f'is still "{status}"'
    if verbs != ["change"] or not before or len(before) > 1:
        return ""
    touched = {field.name for field in chosen} | {entry.field.name for entry in commit.entries}
    for field in (field for field in sent_form(commit) if field.name not in touched):
        old, new = _cell(before[0], field), _cell(row, field)
        if new and new != old and _agrees(field, old) and not _agrees(field, new) and not _MOVES_ON.search(field.name):
            return f'has "{new}" under "{field.name}", where the form held "{old}"'
    return ""


def name_of(commit: Commit) -> str:
    names = [entry.text for entry in commit.entries if entry.is_name] + [intent.target for intent in commit.intents]
    return next(filter(None, names), "") if commit.intents else ""


def _is_same_list(was: View, now: View) -> bool:
    return was.screen == now.screen and was.page.overlay is None


def _rows(name: str, view: View) -> list[Row]:
    page = view.page
    named = (page.enclosing(text, "row") for text in view.content if text.column and equals(text.text, name))
    rows = {row.id: row for row in named if row}.values()
    return [{text.column: text.text for text in page.texts_in(row) if text.column} for row in rows]


def sent_form(commit: Commit) -> list[Control]:
    """The fields as they stood when they were sent."""
    form = commit.acted.control.form if commit.acted.control else None
    fields = (c for c in commit.before.page.controls if c.form == form and c.visibility == "visible" and c.name)
    return [c for c in fields if (c.editable or c.role == "checkbox") and not (c.readonly or c.disabled)]


def _chosen(commit: Commit, story: Story) -> list[Control]:
    """The lists and boxes that the customer set."""
    acts = (acted for acted in story.actions if story.began < acted.seq < commit.acted.seq and not acted.error)
    actions = {acted.control.name: acted.action for acted in acts if acted.control}
    return [
        field.model_copy(update={"value": action.text}) if isinstance(action, Select) else field
        for field in sent_form(commit)
        if isinstance(action := actions.get(field.name), Select | Check)
    ]


def _cell(row: Row, field: Control) -> str:
    return next((cell for column, cell in row.items() if same_meaning(column, field.name)), "")


def _agrees(field: Control, cell: str) -> bool:
    if field.checked is not None:
        return says_only(cell, "yes" if field.checked else "no")
    return bool(cell) and equals(cell, field.value)


def _is_another_choice(field: Control, cell: str) -> bool:
    """Not merely another spelling of the same one."""
    if field.checked is not None:
        return says_only(cell, "no" if field.checked else "yes")
    return not field.multiple and not _agrees(field, cell) and any(cell and equals(cell, o) for o in field.options)
