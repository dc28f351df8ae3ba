import pytest
from support.markup import area, choice, field, form, link, page, table

POSTS = "fetch('/save', {method: 'POST', body: 'flipped=' + this.id})"


def switch(name, markup='role="switch" aria-checked="true"'):
    return f'<p><button id="{name.split()[0]}" {markup} onclick="{POSTS}">{name}</button></p>'


def radios(question, name):
    answers = field("On", name, "on", "radio", "checked") + field("Off", name, "off", "radio")
    return f"<fieldset><legend>{question}</legend>{answers}</fieldset>"


@pytest.mark.parametrize(
    ("markup", "sent"),
    [
        (switch("Weekly digest") + switch("Daily digest"), {"flipped": "Daily"}),
        (form("/save", field("Mute daily digest", "mute", "1", "checkbox")), {"mute": "1"}),
        (form("/save", radios("Offers", "o"), radios("Daily digest", "d")), {"o": "on", "d": "off"}),
        (form("/save", choice("Daily digest", "d", "Enabled", "Disabled")), {"d": "Disabled"}),
        (switch("Daily digest", 'role="switch" aria-checked="false"'), None),
    ],
)
def test_a_setting_is_turned_off_whatever_its_widget(site, customer, markup, sent):
    site.pages["/"] = site.pages["/save"] = page("Settings", markup)
    customer.succeeds('When I turn off "Daily digest"')
    assert customer.writes == ([("/save", sent)] if sent else [])


def test_a_code_is_applied_without_placing_the_order(site, customer):
    code = field("Promo code", "code") + '<button formaction="/code" formnovalidate>Apply</button>'
    order = form("/order", field("City", "city", extra="required"), code, button="Place order")
    site.pages["/"] = site.pages["/code"] = page("Checkout", order)
    customer.succeeds('When I apply the coupon "TEN"')
    assert customer.writes == [("/code", {"code": "TEN"})]


def test_a_thing_is_moved_by_its_own_rows_button(site, customer):
    rows = ([name, form(f"/{len(name)}", button="Move to basket")] for name in ("Set Honey", "Honey"))
    site.pages["/"] = site.pages["/5"] = page("Wish list", table(*rows))
    customer.succeeds('When I move "Honey" from my wish list to my basket')
    assert customer.writes == [("/5", {})]


def test_unlabelled_values_find_their_lists_and_a_time_its_own_field(site, customer):
    fields = (
        choice("Candidate", "who", "", "Wei Chen-Li (Sales)", "Wei Chen (Design)"),
        field("Date", "day", kind="date"),
        field("Time", "time", kind="time", extra="required"),
    )
    site.pages["/"] = page("New interview", form("/made", *fields, button="Schedule"))
    site.pages["/made"] = page("Interviews")
    customer.succeeds('When I schedule an interview with "Wei Chen" on 22 March 2030 at 14:00')
    assert customer.writes == [("/made", {"who": "Wei Chen (Design)", "day": "2030-03-22", "time": "14:00"})]


def test_the_two_ends_of_a_transfer_are_not_swapped(site, customer):
    ends = (choice(f"{end} depot", end, "", "Leeds", "York") for end in ("To", "From"))
    site.pages["/"] = site.pages["/moved"] = page("Mixer", link("Transfer stock", "/transfer"))
    site.pages["/transfer"] = page("Transfer", form("/moved", *ends, field("Quantity", "n", kind="number")))
    customer.succeeds('When I transfer 2 "Mixer" from "Leeds" to "York"')
    assert customer.writes == [("/moved", {"From": "Leeds", "To": "York", "n": "2"})]


def test_a_quantity_is_not_taken_for_a_rating(site, customer):
    site.pages["/"] = page("Mug", form("/review", choice("Rating", "r", "5 stars", "4 stars"), area("Review", "t")))
    assert customer.does('When I change the quantity of "Mug" to 4').ending == "stuck"
    assert not customer.writes


def test_a_button_that_moves_a_row_is_never_tried_as_a_way_somewhere(site, customer):
    rows = ([name, switch("Move to Interview", "")] for name in ("Kim", "Lee"))
    site.pages["/"] = page("Board", table(*rows))
    customer.does("When I open the interviews")
    assert not customer.writes


def test_each_row_has_a_form_and_only_the_things_own_is_sent(site, customer):
    roles = "<select name=role><option>Member<option>Admin</select>"
    rows = ([name, form(f"/{len(name)}", roles)] for name in ("Kimberly", "Kim"))
    site.pages["/"] = site.pages["/3"] = page("Members", table(*rows))
    customer.succeeds('When I change the role of "Kim" to "Admin"')
    assert customer.writes == [("/3", {"role": "Admin"})]


def test_a_button_named_after_another_row_is_not_the_things_own(site, customer):
    rows = (
        f'<div><div>{name}</div><div>$5</div><button id={name} onclick="{POSTS}">Close {name}</button></div>'
        for name in ("Joint", "Fun")
    )
    site.pages["/"] = site.pages["/save"] = page("Accounts", f"<article>{''.join(rows)}</article>")
    customer.succeeds('When I close the account "Fun"')
    assert customer.writes == [("/save", {"flipped": "Fun"})]


def test_a_dialogs_cancel_does_not_cancel_the_booking(site, customer):
    answers = form("/cancel", '<button type=button onclick="ask.close()">Cancel</button>', button="Confirm")
    dialog = f"<button onclick=ask.showModal()>Cancel booking</button><dialog id=ask>Are you sure?{answers}</dialog>"
    site.pages["/"] = site.pages["/cancel"] = page("Booking B-1", dialog)
    customer.succeeds('When I cancel the booking "B-1"')
    assert customer.writes == [("/cancel", {})]
