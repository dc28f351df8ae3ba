"""Criteria that name no value: a list's order, and a value that was to be left alone."""

import pytest
from judge.built import Trial, button, field, link, looking_at, page, region, table, text


def column(name, *values):
    return page("/", "Products", table(["Name", name], *([f"Thing {n}", value] for n, value in enumerate(values))))


def cards(*prices):
    return page("/", "Products", *(region("card", text(name, kind="heading"), price) for name, price in prices))


BY_PRICE = "the products are sorted by price, lowest first"


@pytest.mark.parametrize(
    ("criterion", "shown", "outcome"),
    [
        (BY_PRICE, column("Price", "£2", "£10", "£10", "£30"), "met"),
        (BY_PRICE, column("Price", "£10", "£2", "£30"), "unmet"),
        (BY_PRICE, column("Price", "£30", "£10", "£2"), "unmet"),
        (BY_PRICE, column("Price", "£2", "£10"), "undecided"),
        (BY_PRICE, column("Weight", "2", "10", "30"), "undecided"),
        (BY_PRICE, cards(("Tea", "£2.00"), ("Mug", "£9.00"), ("Pot", "£20.00")), "met"),
        ("the products are sorted by price", column("Price", "£30", "£10", "£2"), "undecided"),
        ("the list is sorted by size in ascending order", column("Size", "900 KB", "2 MB", "3 GB"), "undecided"),
        ("they are ordered by date, newest first", column("Date", "25/01/2031", "01/12/2030", "02/03/2030"), "met"),
        ("they are ordered by date, newest first", column("Date", "25/01/2030", "01/12/2030", "02/01/2030"), "unmet"),
        (
            "they are ordered by date, newest first",
            column("Date", "03/01/2031", "01/12/2030", "02/03/2030"),
            "undecided",
        ),
        ("the products are listed alphabetically", cards(("mug", "£9"), ("Pot", "£2"), ("Tea", "£4")), "met"),
        ("the products are listed alphabetically", cards(("Pot", "£9"), ("Mug", "£2"), ("Tea", "£4")), "undecided"),
    ],
)
def test_a_sorted_list(criterion, shown, outcome):
    assert looking_at(shown, criterion) == outcome


def as_row(email, role):
    users = table(["Name", "Email", "Role"], ["Kim", email, role], ["Lee", "lee@x.org", "Viewer"])
    return page("/users", "Users", users, link("Edit", "/users/1/edit"))


def as_sheet(email, role):
    captioned = (
        part
        for label, value in (("Email", email), ("Role", role))
        for part in (text(label, kind="label"), text(value, column=label))
    )
    return page("/users/1", "Kim", *captioned, link("Edit", "/users/1/edit"))


@pytest.mark.parametrize(("role", "verdict"), [("Editor", "pass"), ("Viewer", "fail")])
@pytest.mark.parametrize(
    ("layout", "criterion"),
    [
        (as_row, "its role is unchanged"),
        (as_sheet, 'the role of "Kim" is unchanged'),
        (as_sheet, "the role is unchanged"),
    ],
)
def test_a_value_that_was_to_be_left_alone(layout, criterion, role, verdict):
    form = page("/users/1/edit", "Edit", field("Name", "Kim"), field("Email", "kim@x.org"), button("Save"))
    trial = Trial(
        'When I change the email of "Kim" to "k@x.org"', f"Then {criterion}", start=layout("kim@x.org", "Editor")
    )
    after = layout("k@x.org", role)
    assert trial.opens("Edit", form).types("Email", "k@x.org").submits("Save", after).verdict(after) == verdict
