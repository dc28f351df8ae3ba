"""What was typed has to end up in the thing's own row, once, and under its own label."""

import pytest
from judge.built import Trial, banner, button, control, field, items, link, page, region, table, text

KIM, LEE = ("Kim", "kim@x.org", "07700 900555"), ("Lee", "lee@x.org", "07700 900666")


def contacts(*rows, says=()):
    return page("/contacts", "Contacts", *says, table(["Name", "Email", "Phone"], *rows), link("Open", "/form"))


def saving(goal, start, held, typed, criterion="my changes are saved"):
    """The customer opens a form that holds `held`, and types `typed` into it."""
    form = page("/form", "Form", *(field(label, held.get(label, "")) for label in {**held, **typed}), button("Save"))
    trial = Trial(f"When {goal}", f"Then {criterion}", start=start).opens("Open", form)
    for label, value in typed.items():
        trial.types(label, value)
    return trial


def verdict_on(trial, after, *site):
    return trial.submits("Save", after).verdict(after, *site)


@pytest.mark.parametrize(
    ("email", "phone", "verdict"),
    [
        ("ann@x.org", "07700900123", "pass"),
        ("ANN@X.ORG", "+44 7700 900123", "pass"),
        ("ann@x…", "•••• 0123", "pass"),
        ("—", "07700900123", "fail"),
        ("undefined", "07700900123", "fail"),
        ("kim@x.org", "07700900123", "fail"),
        ("ann@x.org", "2147483647", "fail"),
        ("07700900123", "ann@x.org", "fail"),
    ],
)
def test_a_new_row_has_what_was_typed(email, phone, verdict):
    typed = {"Name": "Ann", "Email": "ann@x.org", "Phone": "07700900123"}
    trial = saving('I add a contact called "Ann"', contacts(KIM), {}, typed, '"Ann" is listed')
    assert verdict_on(trial, contacts(KIM, ("Ann", email, phone))) == verdict


@pytest.mark.parametrize(("row", "verdict"), [(("Ann", "Roy"), "pass"), (("Roy", "Ann"), "fail")])
def test_a_row_with_no_name_is_known_by_its_values(row, verdict):
    def people(*rows):
        return page("/people", "People", table(["First name", "Last name"], ("Kim", "Lee"), *rows), link("Open", "/f"))

    goal = 'I add a person with the first name "Ann" and the last name "Roy"'
    assert verdict_on(saving(goal, people(), {}, {"First name": "Ann", "Last name": "Roy"}), people(row)) == verdict


def new_email(start, criterion="my changes are saved"):
    held = {"Name": "Kim", "Email": "kim@x.org"}
    return saving('I change the email of "Kim" to "k2@x.org"', start, held, {"Email": "k2@x.org"}, criterion)


@pytest.mark.parametrize("criterion", ["my changes are saved", 'I see "k2@x.org"'])
@pytest.mark.parametrize(
    ("rows", "verdict"),
    [([("Kim", "k2@x.org", KIM[2]), LEE], "pass"), ([KIM, ("Lee", "k2@x.org", LEE[2])], "fail")],
)
def test_an_edit_lands_in_its_own_row(criterion, rows, verdict):
    assert verdict_on(new_email(contacts(KIM, LEE), criterion), contacts(*rows)) == verdict


@pytest.mark.parametrize(
    ("kim", "lee", "verdict"), [("k2@x.org", "lee@x.org", "pass"), ("kim@x.org", "k2@x.org", "fail")]
)
def test_an_edit_lands_in_its_own_card(kim, lee, verdict):
    def cards(kim, lee):
        return page("/", "Team", region("card", "Kim", kim), region("card", "Lee", lee), link("Open", "/form"))

    assert verdict_on(new_email(cards("kim@x.org", "lee@x.org")), cards(kim, lee)) == verdict


@pytest.mark.parametrize(
    ("email", "phone", "verdict"), [("k2@x.org", "555", "pass"), ("kim@x.org", "k2@x.org", "fail")]
)
def test_an_edit_lands_under_its_own_label(email, phone, verdict):
    def sheet(email, phone):
        return page("/kim", "Kim", text(email, column="Email"), text(phone, column="Phone"), link("Open", "/form"))

    assert verdict_on(new_email(sheet("kim@x.org", "555")), sheet(email, phone)) == verdict


def test_an_edit_that_waits_for_confirmation_is_not_lost():
    waiting = contacts(KIM, LEE, says=[banner("Please confirm your new address")])
    assert new_email(contacts(KIM, LEE)).submits("Save", waiting).verdict(contacts(KIM, LEE)) == "inconclusive"


def products(mug):
    return page("/products", "Products", table(["Name", "Price"], ("Mug", mug), ("Pot", "£6.00")), link("Open", "/f"))


def new_price(price):
    held = {"Name": "Mug", "Price": "5.00"}
    return saving(f'I change the price of "Mug" to {price}', products("£5.00"), held, {"Price": price})


@pytest.mark.parametrize(
    ("typed", "shown", "verdict"),
    [("6", "£6.00", "pass"), ("6", "£5.00", "fail"), ("6", "£7.20", "inconclusive"), ("5.20", "£5", "inconclusive")],
)
def test_a_figure_may_be_taxed_or_rounded_but_not_left_as_it_was(typed, shown, verdict):
    assert verdict_on(new_price(typed), products(shown)) == verdict


def test_an_old_order_keeps_its_old_price():
    order = page("/orders/7", "Order 7", table(["Name", "Price"], ("Mug", "£5.00")))
    trial = new_price("16").submits("Save", products("£19.20"))
    assert trial.verdict(products("£19.20"), order) == "inconclusive"


@pytest.mark.parametrize(("phone", "verdict"), [("—", "pass"), (KIM[2], "fail")])
def test_a_cleared_field_stays_clear(phone, verdict):
    trial = saving('I clear the phone of "Kim"', contacts(KIM, LEE), {"Name": "Kim", "Phone": KIM[2]}, {"Phone": ""})
    assert verdict_on(trial, contacts((*KIM[:2], phone), LEE)) == verdict


@pytest.mark.parametrize(("kept", "verdict"), [(True, "pass"), (False, "fail")])
def test_a_setting_stays_on(kept, verdict):
    def settings(on, *says):
        return page("/settings", "Settings", *says, control("checkbox", "Newsletter", checked=on), button("Save"))

    trial = Trial("When I turn on the newsletter", "Then my changes are saved", start=settings(False))
    assert trial.ticks("Newsletter").submits("Save", settings(True, banner("Saved"))).verdict(settings(kept)) == verdict


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ([items("Blue", "Red")], "pass"),
        ([items("Blue", "Red"), region("aside", items("Red"))], "pass"),
        ([items("Blue", "Red", "Red")], "fail"),
        ([region("card", "Red", "Warm"), region("card", "Red", "Warm")], "fail"),
        ([table(["ID", "Name"], ("7", "Red"), ("8", "Red"))], "fail"),
        ([table(["Day", "Name"], ("Monday", "Red"), ("Tuesday", "Red"))], "pass"),
    ],
)
def test_a_new_thing_is_stored_once(parts, verdict):
    start = page("/tags", "Tags", items("Blue"), link("Open", "/form"))
    trial = saving('I create a tag called "Red"', start, {}, {"Name": "Red"}, '"Red" is listed')
    assert verdict_on(trial, page("/tags", "Tags", *parts)) == verdict


@pytest.mark.parametrize(("others", "verdict"), [([KIM, LEE], "pass"), ([KIM, LEE, LEE], "fail")])
def test_the_others_are_not_copied(others, verdict):
    criterion = "the other contacts are untouched"
    trial = saving('I add a contact called "Ann"', contacts(KIM, LEE), {}, {"Name": "Ann"}, criterion)
    assert verdict_on(trial, contacts(*others, ("Ann", "—", "—"))) == verdict


@pytest.mark.parametrize(
    ("role", "eggs", "verdict"), [("checkbox", True, "pass"), ("checkbox", False, "fail"), ("radio", False, "pass")]
)
def test_the_others_keep_their_ticks(role, eggs, verdict):
    def todos(**done):
        rows = (region("item", control(role, name, checked=on), name) for name, on in done.items())
        return page("/todos", "Todos", region("list", *rows))

    lines = 'When I tick off the todo "Milk"', "Then the other todos are untouched"
    trial, after = Trial(*lines, start=todos(Milk=False, Eggs=True)), todos(Milk=True, Eggs=eggs)
    assert trial.submits("Milk", after, by="fetch", status=200).verdict(after) == verdict
