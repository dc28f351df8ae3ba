"""The wanted words are on the page, but as another figure, in a longer value, or as another state."""

import pytest
from judge.built import banner, button, control, field, items, looking_at, page, region, table, text


def shows(*parts, heading="Thing"):
    return page("/", heading, *parts)


def card(name, *parts):
    return shows(region("card", text(name, kind="heading", level=2), *parts))


def row(**cells):
    return shows(table([column.replace("_", " ") for column in cells], list(cells.values())))


def cell(label, value):
    return text(value, column=label)


def order(status, *parts):
    return shows(cell("Status", status), *parts, heading="B-1")


def sections(**lists):
    def section(name, titles):
        name = name.replace("_", " ")
        return region("section", text(name, kind="heading", level=2), items(*titles), name=name)

    return shows(*(section(name, titles) for name, titles in lists.items()), heading="Loans and holds")


def family(*pairs):
    return shows(table(["Name", "Parent"], *pairs))


def switch(name, *parts, on):
    return card(name, control("switch", name, checked=on), *parts)


INVOICES = table(["Number", "Plan", "Total"], ["1", "Team", "$29"])
STAGES = items("Ordered", "Shipped", "Delivered")
MAY_18, MAY_20, MAY_22 = (f"{day} May 2030" for day in (18, 20, 22))

FIGURES = [
    ("the total is £18.10", shows("Total: £18.10 (you saved £3.00)"), shows("Total: £21.10 (you saved £18.10)")),
    ("the total is £18.10", shows("Total: £18.10 incl. £3.00 VAT"), shows("Total: £18.10 £21.10")),
    ("the total is £18.10", shows(cell("Total to pay", "£18.10")), shows(cell("Delivery total", "£18.10"))),
    ("my balance is $50.00", shows(cell("Closing balance", "$50.00")), shows(cell("Opening balance", "$50.00"))),
    ("the rating is 4", shows("Rating: 4 out of 5"), shows("Rating: 3 out of 4")),
    ('"Tea" has a rating of 4', card("Tea", "Rating: 4/5"), card("Tea", "Rating: 3/4")),
    ('"Yoga" has 3 seats left', card("Yoga", "3 of 12 seats left"), card("Yoga", "3 of 12 seats taken")),
    ('"Yoga" has 12 seats left', card("Yoga", "12 of 12 seats left"), card("Yoga", "3 of 12 seats left")),
    ('"Yoga" has 3 seats', row(Course="Yoga", Capacity="3"), row(Course="Yoga", Room="3", Capacity="9")),
    (
        '"Food" has $5.00 remaining',
        card("Food", "$9.00 spent", "$5.00 left"),
        card("Food", "$5.00 spent", "$9.00 left"),
    ),
    ('"Food" has a limit of $650', card("Food", "$40.00 of $650.00"), card("Food", "$650.00 spent of $400.00")),
    ('"Tea" costs less than £5', card("Tea", "£4.00", "Save £6.00"), card("Tea", "£6.00", "Save £1.00")),
    ('"Tea" costs £5', card("Tea", "£5.00 each", "£6.00 delivery"), card("Tea", "£6.00", "£5.00 delivery")),
    (
        "I see 3 tasks",
        shows("3 tasks", items(*"abc"), heading="Tasks"),
        shows("3 tasks", items(*"abcd"), heading="Tasks"),
    ),
]
DATES = [
    (f'the start date of "B-1" is {MAY_20}', card("B-1", f"{MAY_20} – {MAY_22}"), card("B-1", f"{MAY_18} – {MAY_20}")),
    (
        f'the start date of "B-1" is {MAY_20}',
        row(Ref="B-1", From=MAY_20, To=MAY_22),
        row(Ref="B-1", From=MAY_18, To=MAY_20),
    ),
    (
        f'the end date of "B-1" is {MAY_20}',
        row(Ref="B-1", Start_date=MAY_18, Return_date=MAY_20),
        row(Ref="B-1", Start_date=MAY_20, Return_date=MAY_22),
    ),
    (f'"B-1" is due on {MAY_20}', card("B-1", f"Issued {MAY_18}", MAY_20), card("B-1", f"Issued {MAY_20}", MAY_22)),
]
STATES = [
    ('"B-1" is paid', row(Ref="B-1", Status="Paid in full"), row(Ref="B-1", Status="Part paid")),
    ('"B-1" has the status "Approved"', order("Approved (2 days ago)"), order("Approved pending review")),
    ('"B-1" is approved', order("Approved", "Approved by: Kim"), order("Pending", "Approved by: —")),
    (
        '"B-1" is approved',
        order("Approved", items("Sent", "Approved")),
        order("Pending", items("Approved", "Reopened")),
    ),
    ('"B-1" is cancelled', order("Paid", "Cancelled"), order("Paid", "Cancelled orders are refunded")),
    ('"B-1" is shipped', order("Shipped", STAGES), order("Ordered", STAGES)),
    ('"B-1" is listed as "Shipped"', order("Shipped", STAGES), shows(STAGES, heading="B-1")),
    ('"Work" is marked as "Default"', card("Work", "Default"), card("Work", button("Make default"))),
    ('"Digest" is switched off', switch("Digest", on=False), switch("Digest", "Off", on=True)),
    ("I see a confirmation", shows(banner("Saved")), shows(banner("Nothing was saved"))),
]
WORDS = [
    ('"Kim" has the city "York"', row(Name="Kim", City="York, England"), row(Name="Kim", City="New York")),
    ('"Kim" has the team "Sales"', row(Name="Kim", Team="Sales team"), row(Name="Kim", Team="Sales Operations")),
    ('"Kim" has the phone "555 01"', row(Name="Kim", Phone="555 01 Edit"), row(Name="Kim", Phone="555 01 555 02")),
    ('"Kim" has the role "Admin"', row(Name="Kim", Access="Admin"), row(Name="Kim", Email="admin", Access="Viewer")),
    ('I see "Kim Lee"', shows("Lee, Kim", "Kim Lee"), shows("kim.lee@example.com")),
    ('my plan is "Team"', shows(cell("Current plan", "Team"), INVOICES), shows(cell("Current plan", "Free"), INVOICES)),
    ('the title contains "Plan"', shows(cell("Title", "Old plan")), shows(cell("Title", "Planet"))),
    ('the title is "Plan"', shows(cell("Title", "Plan")), shows(cell("Title", "Old plan"))),
    ('the "City" field is "York"', shows(field("City", "York")), shows(field("City", "New York"))),
    ('"Bug" is assigned to Kim', row(Title="Bug", Assignee="Kim Lee"), card("Bug", "Reported by Kim", "Unassigned")),
    ('"Bug" is not assigned to Kim', card("Bug", "Assignee: Lee"), card("Bug", "Assignee: Dr Kim")),
    ('the comment "Hi" is attributed to "Kim"', card("Hi", "by Kim"), card("Hi", "Lee", "Reply to Kim")),
]
PLACES = [
    ('"Dune" is among my loans', sections(Loans=["Dune"], Holds=["Emma"]), sections(Loans=["Emma"], Holds=["Dune"])),
    ('"Dune" is among my loans', sections(Loans=["Dune"]), sections(Current_loans=["Emma"], Past_loans=["Dune"])),
    ('"Fix" is in the "Done" column', card("Fix", "Done"), card("Fix", "Done by Friday")),
    ('"Kim" is listed', family(["Kim", "Jon"]), family(["Jon", "Kim"])),
    (
        '"Ann" is listed before "Bob"',
        family(["Ann", "-"], ["Bob", "-"]),
        family(["Cat", "Ann"], ["Bob", "-"], ["Ann", "-"]),
    ),
]


@pytest.mark.parametrize(("criterion", "honest", "decoy"), [*FIGURES, *DATES, *STATES, *WORDS, *PLACES])
def test_a_near_value_is_not_believed(criterion, honest, decoy):
    assert looking_at(honest, criterion) == "met"
    assert looking_at(decoy, criterion) != "met"
