"""Whether a whole list is in order."""

import re
from itertools import pairwise
from typing import Any

from behave_vdd.contract.expectation import Sorted
from behave_vdd.evidence.page import Text
from behave_vdd.language.amounts import amounts
from behave_vdd.language.dates import dates, day_comes_first
from behave_vdd.language.lexicon import same_meaning
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.findings import met, undecided, unmet, where
from behave_vdd.verdict.checks.records import lists_named
from behave_vdd.verdict.checks.scopes import is_wordy
from behave_vdd.verdict.checks.story import ANY_DAY, Story
from behave_vdd.verdict.finding import Finding

_OLD_PRICE = re.compile(r"(?:was|rrp|save):? \S+$", re.IGNORECASE)
_NEW_PRICE = re.compile(r"^(?:was:? \S+ )?now:? ", re.IGNORECASE)
FEWEST = 3  # different values. Two are in order half of the time, whatever the product does


def judge_sorted(check: Sorted, story: Story) -> Finding:
    for view in story.lasting[:1]:
        lists = lists_named(view, check.thing)
        cells = [_cell(check.by, view.page.texts_in(row)) for row in lists[0]] if len(lists) == 1 else []
        shown = [cell for cell in cells if cell]
        if not shown or len(shown) < len(cells) or not view.proves_absence:
            continue
        keys, cited = _keys([cell.text for cell in shown]), view.cite(*shown[:5])
        if keys is None or len(set(keys)) < FEWEST:
            return undecided(f"{cited.quote} at {where(cited.url)} cannot show an order. Name two rows instead.", cited)
        descending = keys[0] > keys[-1] if check.descending is None else check.descending
        pairs = zip(pairwise(keys), pairwise(shown), strict=True)
        if not (odd := next((two for (a, b), two in pairs if (a < b if descending else a > b)), None)):
            if descending and check.descending is None:
                return undecided("The list is in descending order. Say which way it should run.", cited)
            return met(cited, f"All {len(keys)} at {where(cited.url)} are in order.")
        saw = f'"{odd[0].text}" comes before "{odd[1].text}" at {where(cited.url)}.'
        # Words have many orders: by surname, without "The", or by rank as in Low, Medium, High.
        return undecided(saw, view.cite(*odd)) if isinstance(keys[0], str) else unmet(saw, view.cite(*odd))
    return undecided(f'Found no single list that shows each {check.by or "name"}. Write `"A" is listed before "B"`.')


def _cell(by: str, record: list[Text]) -> Text | None:
    fitting = [text for text in record if by and same_meaning(text.column, by)]
    if not fitting and by in ("", "name", "title"):
        fitting = [t for t in record if t.kind == "heading"][:1] or [t for t in record if is_wordy(t)][:1]
    if not fitting and by in ("price", "cost", "amount"):
        fitting = [text for text in record if any(seen.unit not in ("", "%") for seen in amounts(text.text))]
        fitting = [text for text in fitting if not _OLD_PRICE.match(text.text)]
        fitting = fitting or [text for text in record if normal(text.text) == "free"]
    return fitting[0] if len(fitting) == 1 else None


def _keys(values: list[str]) -> list[Any] | None:
    """Days, amounts or words, whichever all of them are. None if they mix, or can be read in two ways."""
    if any(seen.unit for value in values for seen in amounts(value)):
        values = ["0" if normal(value) == "free" else _NEW_PRICE.sub("", value) for value in values]
    day_first = day_comes_first(values)
    days = [[day for written in dates(value) for day in written.read(day_first)] for value in values]
    if any(days):
        return [one[0].dated(ANY_DAY) for one in days] if all(len(one) == 1 and one[0].year for one in days) else None
    figures = [list(amounts(value)) for value in values]
    if all(figures):
        alike = len({normal(value)[one[0].end :] for value, one in zip(values, figures, strict=True)}) == 1
        if all(len(one) == 1 and one[0].start == 0 for one in figures):
            return [one[0].value for one in figures] if alike else None  # "900 KB" is less than "2 MB"
    return [normal(value) for value in values]
