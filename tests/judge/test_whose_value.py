"""A value counts only if it is the thing's own: not a look-alike's, another row's, or a page's that is out of date."""

import pytest
from judge.built import Trial, banner, button, control, field, items, link, looking_at, page, region, table, text


def cell(label, value):
    return text(value, column=label)


def sheet(path, heading, **values):
    return page(path, heading, *(cell(label.replace("_", " "), value) for label, value in values.items()))


def rows(*names):
    return page("/", "Tools", table(["Name", "Stock"], *([name, str(count)] for count, name in enumerate(names, 1))))


def booked(criterion, *site):
    customers = control("combobox", "Customer", options=["Harlow", "Harlow Merchants"])
    form = page("/bookings/new", "New booking", customers, field("Start"), button("Save"))
    trial = Trial(
        'When I create a booking with the customer "Harlow" and the start "14 June 2030"', criterion, start=form
    )
    trial.chooses("Customer", "Harlow").types("Start", "14 June 2030")
    return trial.submits("Save", site[0]).verdict(*site)


@pytest.mark.parametrize(("customer", "verdict"), [("Harlow", "pass"), ("Harlow Merchants", "fail")])
def test_another_option_is_another_thing(customer, verdict):
    stored = sheet("/bookings/9", "Booking 9", Customer=customer, Start="14 Jun 2030")
    assert booked("""Then the booking's customer is "Harlow\"""", stored) == verdict


@pytest.mark.parametrize(("total", "verdict"), [("£40.00", "pass"), ("£35.00", "fail")])
def test_a_value_without_a_subject_is_looked_for_in_the_goals_own_row(total, verdict):
    listed = table(["Customer", "Start", "Total"], ["Moss", "2 Jun 2030", "£40.00"], ["Harlow", "14 Jun 2030", total])
    assert booked("Then the total is £40.00", page("/bookings", "Bookings", listed)) == verdict


@pytest.mark.parametrize(("line", "outcome"), [("Whole Milk", "met"), ("Organic Whole Milk", "undecided")])
def test_a_longer_name_is_in_doubt_once_the_product_has_used_the_short_one(line, outcome):
    shop = page("/", "Shop", link("Whole Milk", "/milk"), link("Basket", "/basket"))
    basket = page("/basket", "Basket", table(["Product", "Quantity"], [line, "3"]))
    trial = Trial("When I open my basket", 'Then my basket holds 3 of "Whole Milk"', start=shop)
    assert trial.opens("Basket", basket).judge(basket).outcome == outcome


@pytest.mark.parametrize(
    ("left", "verdict"), [(["Maria Santos-Lee"], "pass"), (["Maria Santos", "Maria Santos-Lee"], "fail")]
)
def test_a_look_alike_may_stay_after_a_deletion(left, verdict):
    def people(*names):
        return page("/people", "People", items("Omar", *names), button("Delete"))

    trial = Trial(
        'When I delete the person "Maria Santos"',
        'Then "Maria Santos" is no longer among the people',
        start=people("Maria Santos", "Maria Santos-Lee"),
    )
    assert trial.submits("Delete", people(*left)).verdict(people(*left)) == verdict


@pytest.mark.parametrize(("source", "verdict"), [("Agency", "pass"), ("Advert", "fail")])
@pytest.mark.parametrize("criterion", ['his source is still "Agency"', 'the source is still "Agency"'])
def test_a_page_that_updates_itself_does_not_prove_that_a_value_stayed(criterion, source, verdict):
    def tomas(phone, source, *parts):
        return page("/people/7", "Tomas", cell("Phone", phone), cell("Source", source), *parts)

    form = tomas("111", "Agency", field("Phone", "111"), button("Save"))
    trial = Trial('When I change the phone of "Tomas" to "222"', f"Then {criterion}", start=form)
    trial.types("Phone", "222").submits("Save", tomas("222", "Agency"), by="fetch", status=200)
    assert trial.verdict(tomas("222", source)) == verdict


@pytest.mark.parametrize(
    ("criterion", "outcome"),
    [('"Tomato" is listed', "met"), ('"Basil" is not listed', "met"), ('"Tomato paste" is listed', "unmet")],
)
def test_after_a_search_only_its_results_are_listed(criterion, outcome):
    shop = page("/", "Shop", control("searchbox", "Search"), items("Basil", "Tomato", "Tomato paste"))
    results = page("/?q=tomato", "Shop", control("searchbox", "Search", value="tomato"), items("Tomato"))
    trial = Trial('When I search for "tomato"', f"Then {criterion}", start=shop)
    trial.types("Search", "tomato", "search").submits("Search", results, by="", purpose="search")
    assert trial.judge(shop, results).outcome == outcome


def test_what_a_refusal_left_alone_is_no_leftover():
    def order(*parts):
        return page("/orders/1", "Order A-1", cell("Status", "Dispatched"), button("Cancel order"), *parts)

    trial = Trial('When I try to cancel the order "A-1"', 'Then the status of "A-1" is "Dispatched"', start=order())
    trial.submits("Cancel order", order(banner("It cannot be cancelled", "error")))
    assert trial.verdict(order()) == "pass"


def test_pages_that_disagree_about_a_value_prove_nothing():
    own = sheet("/tools/1", "Saw", Stock="6")
    assert looking_at(rows("Saw"), 'the stock of "Saw" is 6', own) == "undecided"


def tagged(*tags):
    prompt = control("combobox", "Tag", value="Choose a tag…")
    said = [text(tag, heading="Tags") for tag in tags]
    return page("/", "Wei", region("section", text("Tags", kind="heading", level=2), *said, prompt, name="Tags"))


PAYMENTS = table(["Method", "Status"], ["Cash", "Paid"], ["Card", "Void"])
DEPOTS = sheet("/", "Saw", Leeds_stock="7", York_stock="1", In_stock="8")
LEDGER = page("/", "Ledger", table(["Payee", "Account", "Amount"], ["Pizza", "Joint", "$12.40"]))


@pytest.mark.parametrize(
    ("shown", "criterion", "outcome"),
    [
        (page("/", "Bill A-1", cell("Status", "Sent"), PAYMENTS), '"A-1" has the status "Sent"', "met"),
        (page("/", "Bill A-1", cell("Status", "Sent"), PAYMENTS), '"A-1" has the status "Paid"', "unmet"),
        (DEPOTS, '"Saw" has 8 in stock', "met"),
        (DEPOTS, '"Saw" has 7 in stock', "unmet"),
        (LEDGER, 'the balance of "Joint" is $12.40', "undecided"),
        (LEDGER, 'the balance of "Joint" is $900.00', "undecided"),
        (tagged("Python", "Remote"), '"Wei" has the tags "Remote" and "Python"', "met"),
        (tagged("Python"), '"Wei" has the tags "Remote" and "Python"', "unmet"),
        (rows("Fence foot", "Mixer", "Fence"), '"Fence" is listed before "Mixer"', "unmet"),
        (rows("Fence foot", "Mixer", "Fence"), '"Fence" is first in the list', "unmet"),
        (sheet("/", "Kim", Stage="Offer"), '"Kim" is in the "Offer" column', "met"),
        (page("/", "Kim", text("Offer notes", kind="heading", level=2)), '"Kim" is in the "Offer" column', "undecided"),
        (page("/", "Kim", button("Move to Offer")), '"Kim" is in the "Offer" column', "undecided"),
        (sheet("/", "Pottery", Enrolled_students="4"), "the number of enrolled students is 4", "met"),
        (sheet("/", "Pottery", Enrolled_students="5"), "the number of enrolled students is 4", "unmet"),
        (page("/", "Access denied", "No permission", status=403), 'I should not see "Maya"', "met"),
        (page("/", "Server error", "Sorry", status=500), 'I should not see "Maya"', "undecided"),
    ],
)
def test_whose_value(shown, criterion, outcome):
    assert looking_at(shown, criterion) == outcome


@pytest.mark.parametrize(
    ("due", "other", "outcome"),
    [
        ("05/03/2030", "25/01/2030", "met"),
        ("03/05/2030", "25/01/2030", "unmet"),
        ("03/05/2030", "01/25/2030", "met"),
        ("05/03/2030", "01/02/2030", "undecided"),
        ("5 Mar 2030", "01/02/2030", "met"),
    ],
)
def test_other_dates_tell_whether_the_day_comes_first(due, other, outcome):
    assert looking_at(sheet("/", "Essay", Due=due, Set=other), '"Essay" is due on 5 March 2030') == outcome
