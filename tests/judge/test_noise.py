"""Help text, footers, perks, pagers and adverts are not what a criterion is about."""

import pytest
from judge.built import button, field, items, link, looking_at, page, region, table, text


def card(name, *parts):
    return region("card", text(name, kind="heading", level=3), *parts)


def showing(criterion, heading, *parts):
    return looking_at(page(f"/{heading.lower()}", heading, *parts), criterion)


@pytest.mark.parametrize(
    ("part", "outcome"),
    [
        ("Email has already been taken", "unmet"),
        ("Name can't be blank", "unmet"),
        ("Passwords do not match", "unmet"),
        ("Network Error", "unmet"),
        ("502 Bad Gateway", "unmet"),
        ("Oops! That did not work.", "unmet"),
        ("Something went wrong. What now?", "unmet"),
        (items("Something went wrong"), "unmet"),
        ("Password must be at least 8 characters", "met"),
        ("Call us if something went wrong", "met"),
        (items("Payment failed? Read this", "Upload failed on Safari"), "met"),
        (region("list", card("TypeError: x is undefined", "Open"), card("Slow start", "Open")), "met"),
        (card("TypeError: x is undefined", "Open"), "undecided"),
    ],
)
def test_an_error_is_told_from_words_about_errors(part, outcome):
    assert showing("no error is shown", "Join", field("Email"), part) == outcome


@pytest.mark.parametrize(
    ("header", "outcome"),
    [
        (button("Account"), "undecided"),
        (link("Sign in", "/login"), "met"),
        (link("About", "/about"), "met"),
        (link("Sign out", "/logout"), "unmet"),
    ],
)
def test_a_footer_may_offer_anyone_to_sign_in(header, outcome):
    footer = region("footer", link("Sign in", "/login"))
    assert showing("I am signed out", "Home", region("header", header), footer) == outcome


@pytest.mark.parametrize(
    ("listed", "outcome"),
    [
        (items("Free delivery over £50", "30-day returns"), "met"),
        (region("list", region("item", "Mug", "£4.00")), "unmet"),
        (region("list", region("item", "Mug", button("Remove"))), "unmet"),
    ],
)
def test_perks_are_not_in_the_basket(listed, outcome):
    assert showing("the basket is empty", "Basket", "Nothing here yet", listed) == outcome


@pytest.mark.parametrize(
    ("caption", "status", "outcome"),
    [
        (text("0", column="Overdue"), "Unpaid", "met"),
        ("No overdue invoices", "Unpaid", "met"),
        (text("0", column="Overdue"), "3 days overdue", "unmet"),
        ("Welcome", "Sent", "undecided"),
    ],
)
def test_none_in_a_state(caption, status, outcome):
    invoices = table(["Number", "Status"], ("A-1", "Paid"), ("A-2", status))
    assert showing("there are no overdue invoices", "Invoices", caption, invoices) == outcome


@pytest.mark.parametrize(
    "noise", [items("Previous", "1", "Next"), region("list", region("item", text("Kettle", heading="Sponsored")))]
)
def test_pagers_and_adverts_are_not_counted(noise):
    assert showing("I see 2 results", "Shop", items("Green tea", "Black tea"), noise) == "met"


@pytest.mark.parametrize(
    ("first", "outcome"),
    [(("Was £12", "Now £4"), "met"), (("Free",), "met"), (("Was £4", "Now £12"), "unmet")],
)
def test_a_list_is_sorted_by_what_things_cost_now(first, outcome):
    cards = card("A", *first), card("B", "£9"), card("C", "£10"), card("D", "£15")
    assert showing("the products are sorted by price, lowest first", "Shop", *cards) == outcome


@pytest.mark.parametrize(("name", "outcome"), [("Deleted items", "met"), ("Delete it", "unmet")])
def test_a_link_to_deleted_things_is_no_delete_button(name, outcome):
    assert showing('I do not see a "Delete" button', "Task", link(name, "/bin")) == outcome
