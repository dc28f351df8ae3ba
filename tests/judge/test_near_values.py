"""The wanted words are on the page, but as another figure, in a longer value, or as another state."""

import pytest
from judge.built import Trial, banner, button, control, field, items, looking_at, page, region, table, text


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


def taxed(net, gross):
    return shows(cell("Total (excl. VAT)", net), cell("Total (incl. VAT)", gross))


def addresses(billing, shipping):
    return shows(
        text(billing, column="Address", heading="Billing"), text(shipping, column="Address", heading="Shipping")
    )


def basket(*lines, suggested=()):
    suggestions = region("section", items(*suggested), name="Frequently bought together")
    return shows(table(["Product", "Quantity"], *lines), suggestions, heading="Basket")


def board(**columns):
    def column(name, titles):
        name = name.replace("_", " ")
        return region(
            "section",
            text(name, kind="heading", level=2),
            *(region("card", text(t, heading=name)) for t in titles),
            name=name,
        )

    return shows(*(column(name, titles) for name, titles in columns.items()), heading="Board")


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
UNITS = [
    ('"Flat" has 2 bedrooms', card("Flat", "2 bedrooms, 1 bathroom"), card("Flat", "1 bedroom, 2 bathrooms")),
    ('"Yoga" has 3 seats left', card("Yoga", "Room 9 · 3 seats left"), card("Yoga", "Room 3 · 9 seats left")),
    ('"Post" has 3 likes', card("Post", "3 likes"), card("Post", "3 days ago")),
    ('"Team" costs $10 per month', card("Team", "$10/mo"), card("Team", "$10 per year")),
    ('the weight of "Flour" is 5 kg', row(Name="Flour", Weight="5 kg"), row(Name="Flour", Weight="5 g")),
    ("the duration is 2 hours", shows(cell("Duration", "2 hours")), shows(cell("Duration", "2 minutes"))),
    ("the balance is -$50.00", shows(cell("Balance", "($50.00)")), shows(cell("Balance", "$50.00"))),
    ('"App" has the version "1.10"', row(Name="App", Version="1.10"), row(Name="App", Version="1.1")),
    ("the total is £24", taxed("£20.00", "£24.00"), taxed("£24.00", "£28.80")),
    (
        "the note says that the shop opens at 9",
        shows("The shop opens at 9 and closes at 10.", heading="Note"),
        shows("The shop opens at 10 and closes at 9.", heading="Note"),
    ),
]
MENTIONS = [
    ('I see "Verified"', shows("Your email is verified"), shows("Your email is not yet verified")),
    ('I see "In stock"', shows("In stock"), shows("Email me when back in stock")),
    ('I see the order "A-1"', shows("Order A-1"), shows("We could not find order A-1")),
    ('"Mug" is in stock', card("Mug", "In stock"), card("Mug", "Back in stock soon")),
    ('"Mug" is listed', card("Mug", "£4"), card("Pot", "Goes well with our Mug")),
    ('"Mug" is listed', card("Mug (blue)", "£4"), card("Mug holder", "£9")),
    ('the project "Atlas" exists', row(Name="Atlas", Status="Active"), row(Name="Atlas", Status="Deleted")),
    ('"Fix" has the priority "High"', card("Fix", "High"), card("Fix", "Low", "High CPU on the server")),
    ('my plan is "Pro"', shows(cell("Plan", "Pro (yearly)")), shows(cell("Plan", "Pro (cancelled)"))),
    ('my plan is "Pro"', shows(cell("Plan", "Pro")), shows(cell("Plan", "Free"), "Upgrade your plan to Pro")),
    ('"Kim" has the grade "A"', row(Name="Kim", Grade="A"), row(Name="Kim", Grade="A-")),
    ('"B-1" is confirmed', order("Confirmed"), order("Pending", cell("Email", "Confirmed"))),
    ('"B-1" is not overdue', row(Ref="B-1", Status="Paid"), row(Ref="B-1", Status="3 days overdue")),
    (
        'the payment status is "Complete"',
        order("New", cell("Payment", "Complete")),
        order("Complete", cell("Payment", "Failed")),
    ),
    ('the shipping address is "1 High St"', addresses("9 Low Rd", "1 High St"), addresses("1 High St", "9 Low Rd")),
    ('I do not see "sk_123"', shows(field("Key", "••••")), shows(field("Key", "sk_123"))),
    ('I do not see "4111111111111111"', shows("Card ending 1111"), shows("Card 4111 1111 1111 1111")),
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
    ('"Mug" is in the basket', basket(["Mug", "1"]), basket(["Pot", "1"], suggested=["Mug"])),
    ('"Mug" is in the basket', basket(["Mug", "1"]), basket(["Mug", "0"])),
    ('the basket holds 2 of "Mug"', basket(["Mug", "2"]), basket(["Mug", "2"], ["Mug", "2"])),
    (
        '"Fix" is in the "Review" column',
        board(Ready_for_review=["Mend"], Review=["Fix"]),
        board(Ready_for_review=["Fix"], Review=["Mend"]),
    ),
    (
        '"Kim" is among the users',
        shows(items("Kim"), heading="Users"),
        shows(region("header", "Kim"), items("Lee"), heading="Users"),
    ),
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


@pytest.mark.parametrize(
    ("criterion", "honest", "decoy"), [*FIGURES, *UNITS, *MENTIONS, *DATES, *STATES, *WORDS, *PLACES]
)
def test_a_near_value_is_not_believed(criterion, honest, decoy):
    assert looking_at(honest, criterion) == "met"
    assert looking_at(decoy, criterion) != "met"


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [("Q&A plan", "pass"), ("<p>Q&A plan</p>", "fail"), ('["Q&A plan"]', "fail"), ("Q A plan", "fail")],
)
def test_a_name_that_comes_back_mangled(shown, verdict):
    notes = page("/notes", "Notes", items("Menu", shown))
    form = page("/notes/new", "New note", field("Title"), button("Save"))
    trial = Trial('When I create a note called "Q&A plan"', 'Then "Q&A plan" is listed', start=form)
    assert trial.types("Title", "Q&A plan").submits("Save", notes).verdict(notes) == verdict


def test_what_left_the_basket_may_still_be_suggested():
    full, after = basket(["Mug", "1"], ["Pot", "1"]), basket(["Pot", "1"], suggested=["Mug"])
    button("Remove")(full, None)
    trial = Trial('When I remove "Mug" from the basket', 'Then "Mug" is no longer in the basket', start=full)
    assert trial.submits("Remove", after).verdict(after) == "pass"


def test_a_rounded_figure_proves_nothing_either_way():
    assert looking_at(card("Post", "1.2k likes"), '"Post" has 1200 likes') == "undecided"
