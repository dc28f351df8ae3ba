"""Counts, order and "every", on lists with captions, totals and side sections."""

import pytest
from judge.built import Trial, banner, items, link, looking_at, page, region, table, text


def tasks(*parts):
    return page("/tasks", "Tasks", *parts)


def rows(*cells):
    return table(["Title", "Assignee", "Status"], *cells)


def section(name, *parts):
    return region("section", text(name, kind="heading", level=2), *parts, name=name)


FIX, MEND, WASH = ("Fix", "Kim", "Open"), ("Mend", "Kim", "Open"), ("Wash", "Lee", "Closed")
NO_DATA = table(["Title"], ["No data available in table"])


@pytest.mark.parametrize(
    ("criterion", "parts", "outcome"),
    [
        ("I see 3 tasks", ["3 tasks", rows(FIX, MEND, WASH)], "met"),
        ("I see 3 tasks", ["3 tasks", rows(FIX, MEND)], "undecided"),
        ("I see 3 tasks", ["3 tasks", section("Recent", rows(FIX))], "met"),
        ("I see 3 tasks", ["3 tasks", "Nothing to show"], "undecided"),
        ("I see 3 tasks", ["3 tasks", "No description"], "met"),
        ("I see 2 tasks", [rows(FIX, MEND, ("Total", "1", "2"))], "met"),
        ("I see 3 tasks", [rows(FIX, MEND, ("Total", "1", "2"))], "unmet"),
        ("there are 12 tasks", [rows(FIX, MEND), "Showing 1 to 2 of 12 entries"], "met"),
        ("there are 2 tasks", [rows(FIX, MEND), "1–2 of 12"], "unmet"),
        ("there are 2 tasks", [rows(FIX, MEND), "1–2 of 2"], "met"),
        ("there are no tasks", [NO_DATA], "met"),
        ("there is 1 task", [NO_DATA], "unmet"),
        ("there is 1 task", [table(["Title"], ["No smoking signs"])], "met"),
        ("there are no tasks", ["No tasks could be found. Try again."], "met"),
        ("there are no tasks", [banner("No tasks could be loaded.", "error")], "undecided"),
        ("there are no tasks", [banner("Failed to fetch", "error"), "No tasks yet"], "undecided"),
        ("I see 2 open tasks", [rows(FIX, MEND, WASH)], "met"),
        ("I see 3 open tasks", [rows(FIX, MEND, WASH)], "unmet"),
        ("I see 2 open tasks", [rows(FIX, MEND, ("Wash", "Lee", "Waiting"))], "undecided"),
        ('there is only one task called "Fix"', [rows(FIX, MEND), region("aside", rows(FIX))], "met"),
        ('there is only one task called "Fix"', [section("Pinned", rows(FIX)), rows(FIX, MEND)], "met"),
        (
            'there is only one task called "Fix"',
            [section("Today", rows(FIX)), section("Later", rows(FIX))],
            "undecided",
        ),
    ],
)
def test_a_count(criterion, parts, outcome):
    assert looking_at(tasks(*parts), criterion) == outcome


@pytest.mark.parametrize(("quantity", "outcome"), [("1", "met"), ("3", "undecided")])
def test_lines_and_units_agree_only_with_one_of_each(quantity, outcome):
    basket = page("/basket", "Basket", table(["Product", "Quantity"], ("Mug", quantity), ("Pot", "1")))
    assert looking_at(basket, "the basket has 2 items") == outcome


@pytest.mark.parametrize(
    ("criterion", "last", "outcome"),
    [
        ('every task has the status "Open"', MEND, "met"),
        ('every task has the status "Open"', ("Open the shop", "Kim", "Closed"), "unmet"),
        ('every task has the status "Open"', ("Mend", "Kim", "Not open"), "unmet"),
        ('every task is "Open"', MEND, "met"),
        ('every task is "Open"', ("Open the shop", "Kim", "Closed"), "undecided"),
        ('every task shows "Fix"', ("Mend", "Fix crew", "Open"), "met"),
        ("every task is open", MEND, "met"),
        ("every task is open", WASH, "unmet"),
        ('every task mentions "fix"', ("Fixtures", "Kim", "Open"), "met"),
        ('every task mentions "fix"', ("Mend", "Kim", link("More results for fix", "/")), "undecided"),
    ],
)
def test_every_row(criterion, last, outcome):
    assert looking_at(tasks(rows(FIX, last)), criterion) == outcome


@pytest.mark.parametrize(
    ("criterion", "beside", "outcome"),
    [
        ('"Mend" is listed before "Fix"', section("Featured", items("Fix")), "met"),
        ('"Fix" is listed before "Mend"', section("Featured", items("Fix", "Mend")), "unmet"),
        ('"Fix" is listed before "Mend"', section("Mine", items("Fix")), "unmet"),
        ('"Fix" is listed before "Mend"', section("Mine", items("Fix", "Mend")), "undecided"),
        ('"Fix" is first in the list', section("Featured", items("Fix")), "unmet"),
    ],
)
def test_order_is_that_of_the_real_list(criterion, beside, outcome):
    assert looking_at(tasks(beside, items("Mend", "Fix")), criterion) == outcome


@pytest.mark.parametrize(
    ("goal", "parts", "outcome"),
    [
        ("I open the tasks", [rows(FIX, MEND)], "met"),
        ("I open the tasks", [rows(FIX, WASH)], "unmet"),
        ("I open the tasks", [rows(FIX, MEND), "Showing 1–2 of 40"], "undecided"),
        ("I open the invoices", [rows(FIX, MEND)], "undecided"),
    ],
)
def test_absence_from_the_list_that_was_opened(goal, parts, outcome):
    trial = Trial(f"When {goal}", 'Then "Wash" is not listed', start=page("/", "Home", link("Go", "/tasks")))
    assert trial.opens("Go", tasks(*parts)).judge(tasks(*parts)).outcome == outcome


@pytest.mark.parametrize(
    ("expected", "shown", "outcome"),
    [
        ([FIX, FIX], [FIX, FIX], "met"),
        ([FIX, FIX], [FIX, WASH], "unmet"),
        ([FIX, FIX], [FIX, ("Fix", "Lee", "Open"), MEND], "unmet"),
        ([("Fix", "", "Open")], [("Fix", "—", "Open"), MEND], "met"),
        ([("Fix", "", "Open")], [("Fix", "None", "Open"), FIX], "met"),
        ([("Fix", "", "Open")], [FIX, MEND], "undecided"),
    ],
)
def test_each_expected_row_needs_a_row_of_its_own(expected, shown, outcome):
    header = ("title", "assignee", "status")
    assert looking_at(tasks(rows(*shown)), "I see these tasks:", table=[header, *expected]) == outcome


@pytest.mark.parametrize(("last", "outcome"), [(MEND, "met"), (WASH, "unmet")])
def test_all_means_every_row(last, outcome):
    assert looking_at(tasks(rows(FIX, last)), "all tasks are assigned to Kim") == outcome
