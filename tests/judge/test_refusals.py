"""A refusal and a sign-out are claims. The product has to mean them, and to keep to them."""

import pytest
from judge.built import Trial, banner, button, field, items, link, looking_at, page, region, table, text

NO = banner("You are not allowed to do that", "error")
SIGN_IN = page("/login", "Sign in", field("Email"), field("Password", input_type="password"), button("Sign in"))


def users(*rows, more=()):
    return page("/users", "Users", table(["Name", "Status"], *rows), button("Go"), link("Form", "/form"), *more)


KIM, LEE, KIM_LEE = ["Kim", "Active"], ["Lee", "Active"], ["Kim Lee", "Active"]


@pytest.mark.parametrize(
    ("deed", "reloaded", "outcome"),
    [
        ("delete", users(KIM, KIM_LEE, LEE), "met"),
        ("delete", users(KIM_LEE, LEE), "unmet"),
        ("delete", page("/users", "Sign in", field("Password", input_type="password")), "met"),
        ("archive", users(KIM, KIM_LEE, ["Lee", "Archived"]), "met"),
        ("archive", users(["Kim", "Archived"], KIM_LEE, LEE), "unmet"),
    ],
)
def test_a_refused_deed_must_stay_undone(deed, reloaded, outcome):
    trial = Trial(f'When I try to {deed} the user "Kim"', "Then it is refused", start=users(KIM, KIM_LEE, LEE))
    trial.submits("Go", users(KIM, KIM_LEE, LEE, more=[NO]), by="fetch", status=403)
    assert trial.judge(reloaded).outcome == outcome
    assert [request.urls for request in trial.requests] == [[reloaded.url]]


@pytest.mark.parametrize(
    ("goal", "typed", "rows", "outcome"),
    [
        ('create a user called "Kim"', "Kim", [KIM, LEE], "met"),
        ('create a user called "Kim"', "Kim", [KIM, LEE, KIM], "unmet"),
        ('create a user called "Kim"', "Kim", [KIM, LEE, ["Kim", "Failed"]], "met"),
        ('change the status of "Kim" to "Owner"', "Owner", [KIM, ["Lee", "Owner"]], "met"),
        ('change the status of "Kim" to "Owner"', "Owner", [["Kim", "Owner"], LEE], "unmet"),
    ],
)
def test_a_refused_form_must_leave_nothing_in_the_list(goal, typed, rows, outcome):
    trial = Trial(f"When I try to {goal}", "Then it is refused", start=users(KIM, LEE))
    trial.opens("Form", page("/form", "Form", field("Value"), button("Save"))).types("Value", typed)
    trial.submits("Save", page("/form", "Form", NO, field("Value", typed)), status=200)
    assert trial.judge(users(*rows)).outcome == outcome


@pytest.mark.parametrize("by", ["", "document"])
def test_no_look_is_spent_if_nothing_was_sent_or_the_list_has_just_loaded(by):
    trial = Trial('When I try to delete the user "Kim"', "Then it is refused", start=users(KIM, LEE))
    assert trial.submits("Go", users(KIM, LEE, more=[NO]), by=by).judge().outcome == "met"
    assert not trial.requests


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("Insufficient funds", "met"),
        ("Something went wrong: your card was declined", "met"),
        ("Something went wrong with the payment", "undecided"),
        ("Your session has expired", "undecided"),
        ("That postcode is invalid", "undecided"),
        ("This cannot be undone", "undecided"),
        ("SQLSTATE[HY000]: database is locked", "unmet"),
    ],
)
def test_not_every_error_is_the_refusal(answer, outcome):
    trial = Trial('When I try to buy the "Team" plan', "Then the card is declined", start=page("/pay", "Pay"))
    assert trial.submits("Pay", page("/pay", "Pay", banner(answer, "error")), status=200).judge().outcome == outcome


@pytest.mark.parametrize(("path", "outcome"), [("/payroll", "undecided"), ("/", "met")])
def test_access_is_not_denied_by_a_banner_above_the_data(path, outcome):
    assert looking_at(page(path, "Staff", NO, table(["Name", "Pay"], ["Kim", "£9"])), "access is denied") == outcome


def account(*header):
    return page("/account", "Overview", region("header", *header))


MEMBER = account("Kim", button("Sign out"))


@pytest.mark.parametrize(
    ("reloaded", "outcome"),
    [
        (account(link("Sign in", "/login")), "met"),
        (page("/account", "Forbidden", status=403), "met"),
        (MEMBER, "unmet"),
    ],
)
def test_the_page_that_was_left_must_not_know_the_customer(reloaded, outcome):
    trial = Trial("When I sign out", "Then I am signed out", start=MEMBER).submits("Sign out", SIGN_IN)
    assert trial.judge(reloaded).outcome == outcome
    assert outcome == "unmet" or len(trial.requests) == 1


@pytest.mark.parametrize(
    ("parts", "outcome"),
    [
        ([region("nav", items("Admin"))], "met"),
        ([region("header", "Signed in as admin@example.org", "Admin")], "met"),
        ([region("header", "Signed in as lee", link("Admin", "/admin"))], "undecided"),
        ([region("aside", region("item", text("Admin", heading="Online now")))], "undecided"),
    ],
)
def test_a_name_on_the_page_need_not_be_the_customers(parts, outcome):
    assert looking_at(page("/x", "News", link("Sign out", "/logout"), *parts), 'I am signed in as "Admin"') == outcome


@pytest.mark.parametrize(("heading", "outcome"), [("Two-step verification", "unmet"), ("Redeem a voucher", "met")])
def test_half_a_sign_in_is_none(heading, outcome):
    after = page("/next", heading, field("Code"), link("Sign out", "/logout"))
    trial = Trial('When I sign in as "kim"', "Then I am signed in", start=SIGN_IN).types("Email", "kim", "sign-in")
    assert trial.submits("Sign in", after, purpose="sign-in").judge(after).outcome == outcome


def test_a_message_is_not_missed_where_nothing_was_tried():
    fines = page("/fines", "Fines", "Dune")
    trial = Trial('When I try to waive the fine "Dune"', 'Then I see the message "Only a librarian can"', start=fines)
    assert trial.verdict(fines, ending="missing") == "inconclusive"
