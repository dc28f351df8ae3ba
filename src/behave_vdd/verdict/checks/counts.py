"""How many there are."""

import re
from collections import Counter, defaultdict

from behave_vdd.contract.expectation import Count, Shown, Term
from behave_vdd.evidence.page import RECORD_KINDS, Region, Text
from behave_vdd.language.amounts import holds
from behave_vdd.language.conditions import is_state
from behave_vdd.language.lexicon import mentions, same_meaning
from behave_vdd.language.words import normal, singular, tokens
from behave_vdd.verdict.checks.cells import is_blank
from behave_vdd.verdict.checks.findings import met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.matching import found, rival
from behave_vdd.verdict.checks.records import is_a_selection, lists_named
from behave_vdd.verdict.checks.shown import presence
from behave_vdd.verdict.checks.sightings import Sighting
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View, place_words
from behave_vdd.verdict.checks.whereabouts import has_more, page_range, says_empty, says_nothing_at_all
from behave_vdd.verdict.finding import Citation, Finding

_STATED = re.compile(
    r"(?:^|\bof |\bfound |\()(\d+) ([a-z]+(?: [a-z]+)?)|^([a-z]+(?: [a-z]+)?):? \(?(\d+)\)?$", re.IGNORECASE
)
_A_PROMISE = re.compile(r"\b(?:over|above) \D?\d+|\d+[ -](?:day|year)|24/7", re.IGNORECASE)
Counted = tuple[int, bool, Citation]  # how many, whether that is all of them, and where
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


def _count_holders(check: Count, story: Story) -> Counted | Finding:
    values = [cell for cell in check.cells if cell.text]
    row = Shown(subject=check.about, values=values, thing=check.thing, place=check.place, listed=True, still=True)
    inquiry = Inquiry(row, story)
    hits = [hit for hit in inquiry.hits if not _unexpected_cell(check, hit)]
    if len(hits) < min(check.number, len(inquiry.hits)):
        hit, cell = next((hit, cell) for hit in inquiry.hits if (cell := _unexpected_cell(check, hit)))
        cited, advice = hit.view.cite(hit.texts[0], cell), "Fill it in, or leave the column out."
        return undecided(f'Saw {seen(cited)}, but the table\'s cell under "{cell.column}" is empty. {advice}', cited)
    by_view = Counter(
        hit.view for hit in hits if hit.view.page.enclosing(hit.texts[0], *RECORD_KINDS) or not hit.own_page
    )
    if not by_view:
        none = presence(inquiry)
        return (
            (0, True, none.citations[0]) if none.outcome == "unmet" else undecided(f"Found no list with {check.about}.")
        )
    view = max(by_view, key=by_view.__getitem__)
    anchors = [hit.texts[0] for hit in hits if hit.view is view]
    if figures := _own_figures(check.thing, [text for hit in hits if hit.view is view for text in hit.scope]):
        cited = view.cite(anchors[0], figures[0])
        return (
            (int(figures[0].text), True, cited)
            if [t.text.isdecimal() for t in figures] == [True]
            else _not_rows(check, cited)
        )
    # A side bar may repeat what the list says.
    lists = Counter(record.parent if (record := view.page.enclosing(text, *RECORD_KINDS)) else -1 for text in anchors)
    number, apart = max(lists.values()), _in_sections(anchors, view)
    if apart > number and holds(apart, check.comparison, check.number) != holds(number, check.comparison, check.number):
        cited, advice = view.cite(*anchors[:3]), "Add a step that opens just one of them."
        return undecided(f"Saw {seen(cited)} in several lists, where it may or may not be one thing. {advice}", cited)
    return number, view.proves_absence and not has_more(view), view.cite(*anchors[:3])


def _unexpected_cell(check: Count, hit: Sighting) -> Text | None:
    """What stands where the table has an empty cell. Its author may have meant "nothing", or "anything"."""
    empty = [cell.label for cell in check.cells if not cell.text]
    under = (text for label in empty for text in hit.scope if same_meaning(text.column, label))
    return next((text for text in under if text.kind != "button" and not is_blank(text.text)), None)


def _in_sections(anchors: list[Text], view: View) -> int:
    """How many there are in all of the page's lists that are alike, such as "Due" and "Paid"."""
    alike: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for text in anchors:
        if (record := view.page.enclosing(text, *RECORD_KINDS)) and not is_a_selection(record, view):
            alike[record.kind, record.hints, text.kind, text.column].add(record.id)
    return max(map(len, alike.values()), default=0)


def _count_records(check: Count, story: Story, views: list[View]) -> Counted | Finding:
    name = check.place or check.thing
    for view in views:
        anywhere = not check.place and (
            check.thing in _ANY_THING or any(mentions(i.thing, name) for i in story.intents)
        )
        if not view.proves_absence or (view.query and view is not story.current):
            continue
        if not check.place and (captioned := _captioned(check, view)) and _is_the_customers(view, story):
            return int(captioned.text), True, view.cite(captioned, quote=f"{captioned.column}: {captioned.text}")
        if (
            not (check.place or check.number)
            and _is_the_customers(view, story)
            and (none := _none_in_state(check, view))
        ):
            return none
        if not check.place and not view.has_place(name) and (in_state := _count_in_state(check, view)):
            return in_state
        if not ((name and view.has_place(name)) or (anywhere and _is_the_customers(view, story))):
            continue
        lists = lists_named(view, name)
        if stated := _stated(check, view):
            return _count_stated(check, stated, lists, view)
        empty = says_empty(view, check.thing)
        if empty and (not lists or mentions(empty.text, " ".join(place_words(name))) > 0.5):
            return 0, True, view.cite(empty)
        if empty and says_nothing_at_all(empty) and _are_perks(lists, name, view):
            return 0, True, view.cite(empty)
        if len(lists) == 1:
            if (quantities := _quantities(view)) and check.number and quantities != ["1"] * len(lists[0]):
                return undecided(
                    'A count of items may mean lines or units. Write `the cart holds 2 of "…"`.', view.cite()
                )
            if figures := _own_figures(check.thing, view.page.texts_in(lists[0][0])):
                return _not_rows(check, view.cite(figures[0]))
            firsts = [view.page.texts_in(row)[0] for row in lists[0][:3]]
            return len(lists[0]), not has_more(view), view.cite(*firsts)
    return undecided(f'Found no single list of "{name}" to count. Name what its rows say instead.')


def _own_figures(thing: str, record: list[Text]) -> list[Text]:
    """A row that says "3 places" is not itself a place. A "Ticket" column, in the singular, holds the row's id."""

    def counts_them(words: str) -> bool:
        return any(word != singular(word) == thing for word in tokens(words))

    figures = (text for text in record if thing not in _ANY_THING and re.match(r"\d+(?: |$)", text.text))
    return [text for text in figures if counts_them(text.column if text.text.isdecimal() else text.text)]


def _not_rows(check: Count, cited: Citation) -> Finding:
    return undecided(
        f'Saw {seen(cited)}, which is no list of them. Write `"…" has {check.number} {check.thing}s`.', cited
    )


def _are_perks(lists: list[list[Region]], place: str, view: View) -> bool:
    """A basket's line has a price, a quantity or a way to remove it. "Free returns" has none."""
    page, rows = view.page, {row.id: row for rows in lists for row in rows}
    texts = (text for row in rows.values() for text in page.texts_in(row))
    has_figures = any(re.search(r"\d", _A_PROMISE.sub("", text.text)) for text in texts)
    has_controls = any(region.id in rows for control in page.controls for region in page.around(control))
    is_a_table = any(row.kind == "row" for row in rows.values())
    return mentions(place, "basket") >= 0.8 and not (has_figures or has_controls or is_a_table)


def _count_stated(check: Count, stated: tuple[int, Text], lists: list[list[Region]], view: View) -> Counted | Finding:
    """The page's own figure counts, unless the list below it says otherwise."""
    number, cited = stated[0], view.cite(stated[1])
    listed, advice = len(lists[0]) if len(lists) == 1 else 0, "Name what its rows say instead."
    empty = says_empty(view, check.thing) if number and not lists else None
    if empty and (says_nothing_at_all(empty) or mentions(empty.text, check.thing) >= 0.8):
        return undecided(f'Saw {seen(cited)}, but also "{empty.text}". {advice}', cited, final=True)
    # A long list may load the rest as it is scrolled, and a basket counts units rather than lines.
    only_some = listed >= FULL_SCREEN or (listed > 0 and is_a_selection(lists[0][0], view))
    cut_short = only_some or has_more(view) or bool(_quantities(view))
    if listed > number or (0 < listed < number and not cut_short):
        return undecided(f"Saw {seen(cited)}, above a list of {listed}. {advice}", cited, final=True)
    return number, True, cited


def _count_in_state(check: Count, view: View) -> Counted | None:
    """ "Open tasks", on a page of tasks. A task that is neither open nor closed leaves the count unknown."""
    state, _, thing = check.thing.rpartition(" ")
    if not is_state(state) or not view.has_place(thing):
        return None
    if stated := _stated(check, view):
        return None if lists_named(view, thing) else (stated[0], True, view.cite(stated[1]))
    term, lists = Term(text=state, kind="state"), lists_named(view, thing)
    rows = [view.page.texts_in(row) for row in lists[0]] if len(lists) == 1 else []
    cells = [text for row in rows for text in row if same_meaning(text.column, "status")]
    if not rows or len(cells) != len(rows) or not all(found(term, c.text) or rival(term, c.text) for c in cells):
        return None
    return sum(found(term, cell.text) for cell in cells), not has_more(view), view.cite(*(row[0] for row in rows[:3]))


def _none_in_state(check: Count, view: View) -> Counted | None:
    """One overdue row disproves "no overdue invoices". Only the page's word proves it: "Unpaid" may be either."""
    state, _, thing = check.thing.rpartition(" ")
    if not is_state(state) or check.gained or check.comparison != "=":
        return None
    term, page = Term(text=state, kind="state"), view.page
    cells = [text for rows in lists_named(view, thing) for row in rows for text in page.texts_in(row)]
    if in_state := [text for text in cells if found(term, text.text)]:
        statuses = [text for text in in_state if same_meaning(text.column, "status")]
        return (len(statuses), False, view.cite(*statuses[:3])) if statuses and view.has_place(thing) else None
    says_none = re.compile(rf"(?:you have |there are )?(?:no|0) {re.escape(check.thing)}s?\W*")
    said = [text for text in view.content if not page.enclosing(text, "row", "item", "aside")]
    figures = [text for text in said if normal(text.column) == state and view.has_place(thing)]
    none = [text for text in said if says_none.fullmatch(normal(text.text))] or figures
    if none and all(text.text == "0" for text in figures):
        return 0, True, view.cite(none[0], quote=f"{none[0].column} {none[0].text}".strip())
    return None


def _quantities(view: View) -> list[str]:
    cells = [text for text in (*view.fields, *view.texts) if text.text != text.column]
    columns = {column for column in {text.column for text in cells} if mentions(column, "quantity") > 0.8}
    # A cell with a field in it also holds its buttons.
    return [text.text for text in cells if text.column in columns and text.kind != "button"]


def _is_the_customers(view: View, story: Story) -> bool:
    return story.current is not None and view.address == story.current.address


def _captioned(check: Count, view: View) -> Text | None:
    """The one figure under the things' own name, on a page that does not list them: "Enrolled students | 4"."""
    figures = [t for t in view.content if t.text.isdecimal() and same_meaning(t.column, check.thing)]
    return figures[0] if check.thing and len(figures) == 1 and not view.has_place(check.thing) else None


def _stated(check: Count, view: View) -> tuple[int, Text] | None:
    """The page's own figure: "12 tasks", "1-10 of 12 tasks", "Tasks (12)"."""
    paged = page_range(view)
    if paged and (singular(paged[2]) in _ANY_THING or mentions(paged[2], check.thing) >= 0.8):
        lists = lists_named(view, check.thing)
        if len(lists) == 1 and len(lists[0]) == paged[0]:
            return paged[1], paged[3]
    figures = {}
    for text in view.texts:
        if check.thing and len(text.text) < 60 and not view.page.enclosing(text, "row", "card", "nav"):
            for said in _STATED.finditer(text.text):
                if mentions(said[2] or said[3], check.thing) >= 0.8 and "per page" not in text.text:
                    figures[int(said[1] or said[4])] = text
    return next(iter(figures.items())) if len(figures) == 1 else None
