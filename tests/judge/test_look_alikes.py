"""Messages, places, buttons, mail and files that only resemble what a criterion asks for."""

import pytest
from judge.built import SITE, Trial, banner, button, field, items, looking_at, page, region

from behave_vdd.evidence.events import Downloaded, Mail

ARTICLE = [f"Paragraph {number} of the guide." for number in range(8)]


@pytest.mark.parametrize(
    ("parts", "outcome"),
    [
        (["We couldn't load your reports."], "unmet"),
        (["TypeError: x is undefined"], "unmet"),
        (["Warning: Undefined variable $a in /www/a.php on line 12"], "unmet"),
        ([field("Email"), "This field is required."], "unmet"),
        ([*ARTICLE, "TypeError: x is undefined"], "undecided"),
        ([items("TypeError: x is undefined", "Unable to print")], "met"),
        (["If you see an error, or we couldn't help, call us."], "met"),
        (["We couldn't find any reports for May."], "met"),
        ([field("Email"), "No card is required."], "met"),
        ([banner("Deleting your account cannot be undone.", "error")], "met"),
        ([banner("Undo failed: this cannot be undone.", "error")], "unmet"),
    ],
)
def test_an_error_goes_by_its_words_and_not_only_its_colour(parts, outcome):
    assert looking_at(page("/reports", "Reports", *parts), "no error is shown") == outcome


@pytest.mark.parametrize(
    ("messages", "outcome"),
    [
        ([banner("3 rows imported, 0 skipped")], "met"),
        ([banner("0 rows created, 3 updated")], "met"),
        ([banner("0 rows imported, 3 skipped")], "undecided"),
        ([banner("Imported 0 rows")], "undecided"),
        ([banner("Saved"), banner("Your trial ends today", "error")], "met"),
        ([banner("Saved"), banner("Could not save your profile", "error")], "undecided"),
    ],
)
def test_a_failure_is_no_confirmation(messages, outcome):
    assert looking_at(page("/import", "Import", *messages), "I see a confirmation") == outcome


@pytest.mark.parametrize(
    ("message", "outcome"),
    [
        ("Name is invalid. Email is required.", "met"),
        ("Name and email are required", "met"),
        ("Enter an email. It is required.", "met"),
        ("Email is invalid. Name is required.", "undecided"),
        ("Email is invalid, and the name is required", "undecided"),
    ],
)
def test_a_claim_is_made_by_one_statement(message, outcome):
    shown = page("/join", "Join", banner(message, "error"))
    assert looking_at(shown, "I am told that the email is required") == outcome


def test_an_errors_reference_is_not_the_orders():
    sorry = page("/sorry", "Sorry", "We could not place your order.", "Reference: 8F3A-2291")
    trial = Trial("When I place the order", "Then I get an order reference", start=page("/pay", "Pay", button("Pay")))
    assert trial.submits("Pay", sorry).judge(sorry).outcome == "unmet"


@pytest.mark.parametrize(
    ("criterion", "path", "heading", "outcome"),
    [
        ("I am on the checkout page", "/checkout", "Page not found", "unmet"),
        ("I am on the checkout page", "/checkout", "404 - Shop", "unmet"),
        ("I am on the help page", "/help", "Help with 404 errors", "met"),
        ("I am on the orders page", "/orders/2", "Orders", "met"),
        ("I am on the orders page", "/orders/new", "New order", "undecided"),
        ("I am on the orders page", "/orders/17", "Order 17", "undecided"),
        ('the page title is "Orders"', "/a", "Orders (3) | Shop", "met"),
        ('the page title is "Orders"', "/a", "Cancelled orders", "undecided"),
        ('the page title contains "Orders"', "/a", "Cancelled orders", "met"),
        ('the URL contains "page=2"', "/a?page=2&b=1", "A", "met"),
        ('the URL contains "page=2"', "/a?page=20", "A", "undecided"),
        ('the URL contains "page=2"', "/a?per_page=2", "A", "undecided"),
        ('the URL ends with "/orders"', "/shop/orders/?tab=1", "A", "met"),
        ('the URL ends with "/orders"', "/orders/new", "A", "unmet"),
        ('the URL starts with "/orders"', "/orders/new", "A", "met"),
    ],
)
def test_a_place_with_a_like_name(criterion, path, heading, outcome):
    assert looking_at(page(path, heading), criterion) == outcome


@pytest.mark.parametrize(
    ("part", "outcome"),
    [
        (button("Delete post"), "met"),
        (button("Delete and close"), "met"),
        (region("row", "Spring fair", button("Delete Spring fair")), "met"),
        (button("Delete account"), "undecided"),
        (button("Don't delete"), "undecided"),
    ],
)
def test_a_button_with_a_longer_name(part, outcome):
    assert looking_at(page("/post", "Post", part), 'I see a "Delete" button') == outcome


def after(event, criterion):
    return Trial("When I ask for it", f"Then {criterion}", start=page("/", "Home")).record(event).judge().outcome


@pytest.mark.parametrize(
    ("name", "start", "outcome"),
    [
        ("a.csv", "error,count\n404,2", "met"),
        ("a.pdf", "", "met"),
        ("a.html", "<!DOCTYPE html>", "met"),
        ("a.json", '{"errors": [], "rows": []}', "met"),
        ("a.csv", "<!DOCTYPE html><h1>Server Error</h1>", "unmet"),
        ("a.pdf", "Unauthorized", "unmet"),
        ("a.json", '{"error": "Unauthorized"}', "unmet"),
    ],
)
def test_a_file_is_what_it_holds(name, start, outcome):
    assert after(Downloaded(name=name, path=name, size=99, text=start), f'"{name}" is downloaded') == outcome


@pytest.mark.parametrize(
    ("sort", "subject", "body", "path", "outcome"),
    [
        ("a confirmation email", "Order confirmed", "If you are unable to come, call.", "/", "met"),
        ("a confirmation email", "Your order", "We could not confirm it.", "/", "undecided"),
        ("an email about the payment", "Payment failed", "", "/", "met"),
        ("an email with a reset link", "Reset your password", "", "/r/7f3", "met"),
        ("an email with a reset link", "Reset your password", "", "/r/undefined", "undecided"),
        ("an email with a reset link", "Reset your password", "", "/unsubscribe", "undecided"),
    ],
)
def test_a_mail_with_the_right_words(sort, subject, body, path, outcome):
    mail = Mail(to=["kim@example.org"], subject=subject, text=body, links={SITE + path: "here"})
    assert after(mail, f"I receive {sort}") == outcome
