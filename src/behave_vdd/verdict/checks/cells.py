"""What was typed into each field, against what the thing's own row or page shows under that field's label."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.actions import Fill
from behave_vdd.evidence.page import RECORD_KINDS, Control, Region, Text
from behave_vdd.language.amounts import amount
from behave_vdd.language.lexicon import same_meaning
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.findings import where
from behave_vdd.verdict.checks.matching import equals, found, holders
from behave_vdd.verdict.checks.rows import name_of, sent_form
from behave_vdd.verdict.checks.scopes import names_record
from behave_vdd.verdict.checks.spelling import is_abridged, is_mangled, is_respelt
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View

_BLANK = re.compile(r"[-–—_ ]*|\(?(?:none|null|nil|undefined|nan|n/a|empty|not set)\)?")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\+?(?:[ ().-]*\d){7,15}")
_SHOWN_AS_TEXT = ("", "text", "textarea", "email", "tel", "url", "number", "date")


@dataclass(frozen=True)
class Typed:
    label: str
    text: str
    old: str  # what the field held when the form opened


@dataclass(frozen=True)
class Cell:
    typed: Typed
    text: str
    view: View
    beside: list[Text]  # the rest of its row. Empty on the thing's own page


def is_blank(cell: str) -> bool:
    return _BLANK.fullmatch(normal(cell)) is not None


def wrong_cells(commit: Commit, story: Story) -> Iterator[tuple[str, View]]:
    """What is wrong, and the fresh page that shows it. A value that is merely written another way is not wrong."""
    typed = _typed(commit, story)
    cells = list(_cells(typed, commit, story))
    right = {cell.typed for cell in cells if _agrees(cell, story)}
    for cell in cells:
        if cell.typed not in right and _is_its_home(cell.view, commit, story) and _is_wrong(cell, typed, story):
            shown = "nothing" if is_blank(cell.text) else f'"{cell.text[:80]}"'
            entered = f'"{cell.typed.text[:80]}" was entered' if cell.typed.text else "it was cleared"
            what = f'"{name_of(commit) or typed[0].text}" has {shown} under "{cell.typed.label}", though {entered}'
            yield f"On a fresh load of {where(cell.view.page.url)}, {what}.", cell.view
    for one in (one for one in typed if one not in right):
        for view in story.fresh:
            if other := _taken_by_another(one, view, commit, story):
                what = f'"{one.text[:80]}" is shown for "{other.text[:80]}", and "{name_of(commit)}" is as it was'
                yield f"On a fresh load of {where(view.page.url)}, {what}.", view


def cells_shown(commit: Commit, story: Story) -> View | None:
    """A fresh page on which the thing has all that was typed, each value under its own label."""
    typed = _typed(commit, story)
    right = [cell for cell in _cells(typed, commit, story) if _agrees(cell, story)]
    return right[0].view if typed and {cell.typed for cell in right} == set(typed) else None


def respelt(commit: Commit, story: Story) -> dict[str, View]:
    """The typed values that a fresh page shows under their own labels, though written in another way."""
    cells = (cell for cell in _cells(_typed(commit, story), commit, story) if _agrees(cell, story))
    return {cell.typed.text: cell.view for cell in cells if is_respelt(cell.typed.text, cell.text)}


def all_came_back(commit: Commit, story: Story) -> bool:
    """Also what the customer made up for a field. Where a value's label is shown, only what is under it counts."""
    typed = [one for one in _typed(commit, story) if one.text]
    cells = list(_cells(typed, commit, story))
    for one in typed:
        own = [cell for cell in cells if cell.typed == one]
        if any(_agrees(cell, story) or is_abridged(one.text, cell.text) for cell in own):
            continue
        texts = ([*(view.texts if not own else []), *view.fields] for view in story.fresh)
        if not any(holders(Term(text=one.text), shown, story.today) for shown in texts):
            return False
    return True


def _typed(commit: Commit, story: Story) -> list[Typed]:
    """The text fields that the customer changed, as they were sent."""
    if not commit.writes or not {intent.verb for intent in commit.intents} & {"create", "change"}:
        return []
    opened: dict[str, Control] = {}
    for acted in story.actions:
        in_goal = acted.step == commit.clause.index and acted.seq < commit.acted.seq and not acted.error
        if in_goal and acted.control and isinstance(acted.action, Fill):
            opened.setdefault(acted.control.name, acted.control)
    form = sent_form(commit)
    copies = Counter(field.name for field in form)
    return [
        Typed(field.name, field.value, opened[field.name].value)
        for field in form
        if field.name in opened and copies[field.name] == 1 and field.value != opened[field.name].value
        if field.role in ("textbox", "spinbutton") and field.input_type in _SHOWN_AS_TEXT
    ]


def _cells(typed: list[Typed], commit: Commit, story: Story) -> Iterator[Cell]:
    name = name_of(commit)
    for view in story.fresh if typed else ():
        rows = _own_rows(name, typed, view)
        if len(rows) == 1 and not _stood_there_before(rows[0], view, commit, story):
            yield from _in_row(typed, rows[0], view)
        elif _is_its_own_page(view, commit):
            for one in typed:
                under = [text for text in view.content if text.column and same_meaning(text.column, one.label)]
                if len(under) == 1 and not _is_in_a_list(under[0], view):
                    yield Cell(one, under[0].text, view, [])


def _is_its_own_page(view: View, commit: Commit) -> bool:
    """A thing with no name, such as the customer's profile, is on the page that its edit led to."""
    if name := name_of(commit):
        return any(equals(part, name) for part in view.headline.split(" | "))
    return view.address == commit.after.address and all(intent.verb == "change" for intent in commit.intents)


def _own_rows(name: str, typed: list[Typed], view: View) -> list[Region]:
    """The rows of that name. A thing with no name is known by holding all that was typed."""
    page, rows = view.page, {}
    for text in view.content:
        if text.column and equals(text.text, name or typed[0].text) and (row := page.enclosing(text, "row")):
            cells = page.texts_in(row)
            holds_all = len(typed) > 1 and all(any(equals(cell.text, one.text) for cell in cells) for one in typed)
            if _is_in_a_list(text, view) and (holds_all or (name and names_record(text, cells))):
                rows[row.id] = row
    return list(rows.values())


def _is_in_a_list(text: Text, view: View) -> bool:
    """A row with one column is a line of a sheet: "Email | kim@example.com"."""
    row = view.page.enclosing(text, "row")
    if not row or row.parent is None or view.page.texts_in(row)[0].text == text.column:
        return False
    table = view.page.texts_in(view.page.regions[row.parent])
    return any(other.column not in ("", text.column) for other in table[:50])


def _stood_there_before(row: Region, view: View, commit: Commit, story: Story) -> bool:
    """Then it is an older thing of the same name, and not the new one."""
    if any(intent.verb == "change" for intent in commit.intents):
        return False
    first = view.page.texts_in(row)[0]
    words = view.page.record_text(first)
    return any(
        text.text == first.text and was.page.record_text(text) == words
        for was in story.before(commit)
        for text in was.content
    )


def _in_row(typed: list[Typed], row: Region, view: View) -> Iterator[Cell]:
    page = view.page
    cells, controls = page.texts_in(row), page.controls_in(row)
    table = page.texts_in(page.regions[row.parent]) if row.parent is not None else cells
    # A column with no text in any row may hold pictures.
    columns = {text.column for text in table if text.column and text.text != text.column}
    for one in typed:
        named = [column for column in columns if same_meaning(column, one.label)]
        named = [column for column in named if equals(column, one.label)] or named
        if len(named) == 1:
            words = " ".join(cell.text for cell in cells if cell.column == named[0])
            if not any(control.column == named[0] and (control.editable or not words) for control in controls):
                yield Cell(one, words, view, [cell for cell in cells if cell.column != named[0]])


def _taken_by_another(typed: Typed, view: View, commit: Commit, story: Story) -> Text | None:
    """Cards and items have no labels. The thing's own still has the old value, and a neighbour has gained the new."""
    page, name = view.page, name_of(commit)
    earlier = [was for was in story.before(commit) if was.screen == view.screen]
    if not (earlier and typed.old and typed.text) or any(_is_same(t.text, typed.text) for t in earlier[-1].texts):
        return None
    listed = [(text, record) for text in view.content if (record := page.enclosing(text, *RECORD_KINDS))]
    own = [record for text, record in listed if equals(text.text, name) and names_record(text, page.texts_in(record))]
    if len(own) != 1 or not any(_is_same(text.text, typed.old) for text in page.texts_in(own[0])):
        return None
    holding = [record for text, record in listed if record.parent == own[0].parent and _is_same(text.text, typed.text)]
    is_known = holding and page.texts_in(holding[0])[0].text in earlier[-1].wording
    return page.texts_in(holding[0])[0] if is_known and own[0] not in holding else None


def _is_its_home(view: View, commit: Commit, story: Story) -> bool:
    """An old order or a report may rightly name the thing beside other values."""
    led_to = [commit.after, *(was for was in story.before(commit)[-3:] if was.frame.actor != "inspector")]
    things = (intent.thing for intent in commit.intents if intent.thing)
    return any(view.address == other.address for other in led_to) or any(map(view.is_place, things))


def _agrees(cell: Cell, story: Story) -> bool:
    typed = cell.typed
    if not typed.text:
        return is_blank(cell.text)
    if is_mangled(typed.text, cell.text, typed.label) or _is_as_before(cell):
        return False
    return found(Term(text=typed.text), cell.text, story.today) or is_respelt(typed.text, cell.text)


def _is_as_before(cell: Cell) -> bool:
    return bool(cell.typed.old) and _is_same(cell.text, cell.typed.old) and not _is_same(cell.text, cell.typed.text)


def _is_same(one: str, other: str) -> bool:
    first, second = amount(one), amount(other)
    return first.value == second.value if first and second else equals(one, other)


def _is_wrong(cell: Cell, all_typed: list[Typed], story: Story) -> bool:
    """It is the old value, a mangled one, another field's, no value, or another address or number."""
    typed = cell.typed
    if _is_as_before(cell):
        return not _may_be_rounded(cell)
    if typed.text and is_mangled(typed.text, cell.text, typed.label):
        return True
    if not cell.beside or not typed.text:
        return False
    if any(found(Term(text=typed.text), other.text, story.today) for other in cell.beside):
        return any(other is not typed and equals(cell.text, other.text) for other in all_typed)
    if is_blank(cell.text):
        return not (is_blank(typed.text) or _is_same(typed.text, "0"))
    if _EMAIL.fullmatch(typed.text) and _EMAIL.fullmatch(cell.text):
        return "..." not in cell.text and normal(cell.text) != normal(typed.text)
    if re.search(r"phone|mobile|\btel\b", normal(typed.label)) and all(map(_PHONE.fullmatch, (typed.text, cell.text))):
        return re.sub(r"\D", "", cell.text)[-6:] != re.sub(r"\D", "", typed.text)[-6:]
    return False


def _may_be_rounded(cell: Cell) -> bool:
    shown, typed = amount(cell.text), amount(cell.typed.text)
    return bool(shown and typed and abs(shown.value - typed.value) < 10 ** int(shown.value.as_tuple().exponent))
