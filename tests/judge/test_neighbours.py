"""A page also shows other things: related rows, side lists and notices. They neither prove nor disprove."""

import pytest
from judge.built import Trial, button, control, field, items, looking_at, page, region, table, text


def section(name, *parts, kind="section"):
    return region(kind, text(name, kind="heading", level=2), *parts, name=name)


def fix(*parts):
    return page("/tasks/1", "Fix", *parts)


def subtasks(assignee, status):
    return section("Subtasks", table(["Title", "Assignee", "Status"], ["Mend", assignee, status]))


def basket(*parts):
    return page("/basket", "Basket", table(["Product", "Total"], ["Pot", "£20.00"]), *parts)


def role(name):
    return page("/", "Users", table(["Name", "Role"], ["Kim", name]))


def grouped(state):
    return page("/", "Tasks", section(state, region("list", region("item", text("Fix", heading=state)))))


BOOKINGS = page("/", "Bookings", table(["Event", "Places booked"], ["Quiz", "3"], ["Talk", "1"]))
ALL_TAGS = section("All tags", region("list", region("item", text("bug", heading="All tags"))), kind="aside")


@pytest.mark.parametrize(
    ("shown", "criterion", "is_met"),
    [
        (fix("Closed", subtasks("Lee", "Open")), '"Fix" is closed', True),
        (fix("Open", subtasks("Lee", "Closed")), '"Fix" is closed', False),
        (fix("Open", subtasks("Lee", "Closed")), 'the status is "Closed"', False),
        (fix("Assigned to Kim", subtasks("Lee", "Open")), '"Fix" is assigned to Kim', True),
        (fix("Unassigned", subtasks("Kim", "Open")), '"Fix" is assigned to Kim', False),
        (fix("Pending", "1 of 2 approved"), '"Fix" is approved', False),
        (fix(text("ui", column="Tags"), ALL_TAGS), '"Fix" is no longer tagged "bug"', True),
        (grouped("Closed"), '"Fix" is closed', True),
        (grouped("Open"), '"Fix" is closed', False),
        (
            page("/", "Preferences", text("Swaps", kind="label", heading="Preferences"), field("Swaps", "None")),
            'my swaps preference is "None"',
            True,
        ),
        (fix(text("Closed 2 minutes ago", column="Status")), 'the status of "Fix" is "Closed"', True),
        (BOOKINGS, 'my bookings show 3 places for "Quiz"', True),
        (BOOKINGS, 'my bookings show 1 place for "Quiz"', False),
        (BOOKINGS, "my bookings show 2 places", False),
        (basket(text("£0.00", column="Balance")), 'the balance of "Pot" is £20.00', False),
        (role("Editor"), '"Kim" no longer has the role "Admin"', True),
        (role("Administrator"), '"Kim" no longer has the role "Admin"', False),
        (basket("Mug is out of stock and was removed"), '"Mug" is in the basket', False),
        (basket(region("card", "Mug", button("Add to basket"))), '"Mug" is in the basket', False),
        (basket(text("£24.00", column="Amount due")), "the total is £24", True),
        (basket(text("£24.00", column="Amount due")), "the total is £20", False),
        (basket("Use SAVE10 for a discount of £2.00"), "the discount is £2.00", False),
    ],
)
def test_a_neighbour_does_not_answer(shown, criterion, is_met):
    assert (looking_at(shown, criterion) == "met") == is_met


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ([items("Green tea"), section("Categories", items("Mug"), kind="aside")], "pass"),
        ([region("card", text("Green tea", kind="heading"), "It is great in a mug")], "pass"),
        ([items("Green tea", "Mug")], "fail"),
        (
            [region("card", text("Popular tea", kind="heading")), region("card", text("Mug", heading="Popular tea"))],
            "fail",
        ),
        (["Searching…"], "inconclusive"),
    ],
)
def test_only_results_are_results(parts, verdict):
    shop = page("/", "Shop", control("searchbox", "Search"), items("Green tea", "Mug"))
    results = page("/?q=tea", "Shop", control("searchbox", "Search", value="tea"), *parts)
    trial = Trial('When I search for "tea"', 'Then "Mug" is not among the results', start=shop)
    trial.types("Search", "tea", "search").submits("Search", results, by="", purpose="search")
    assert trial.verdict(results) == verdict


def test_a_notice_or_a_recent_list_may_still_name_what_was_deleted():
    def users(names, *parts):
        return page("/users", "Users", table(["Name", "Role"], *([name, "Editor"] for name in names)), *parts)

    after = users(["Lee"], "Kim was removed. Undo", section("Recent", items("Kim"), kind="aside"))
    trial = Trial('When I delete the user "Kim"', 'Then "Kim" is gone', start=users(["Kim", "Lee"], button("Delete")))
    assert trial.submits("Delete", after).verdict(after) == "pass"


@pytest.mark.parametrize(("left", "verdict"), [(["Emma", "Circe"], "pass"), (["Circe"], "fail")])
def test_still_there_is_in_the_list_that_showed_it(left, verdict):
    catalogue = page("/", "Catalogue", items("Dune", "Emma", "Circe"))
    before = page("/holds", "Holds", items("Dune", "Emma", "Circe"), button("Cancel"))
    after = page("/holds", "Holds", items(*left))
    trial = Trial('When I cancel the hold "Dune"', 'Then "Emma" is still there', start=catalogue)
    assert trial.opens("Holds", before).submits("Cancel", after).verdict(after, catalogue) == verdict
