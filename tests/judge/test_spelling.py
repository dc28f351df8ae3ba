"""A value may be shown in another spelling. It may not be mangled, and "saved" needs all of it."""

import pytest
from judge.built import link, page, table, text
from judge.test_cells import saving, verdict_on


def entries(label, *rows):
    return page("/entries", "Entries", table(["Name", label], ("Beta", "Other"), *rows), link("Open", "/form"))


def adding(label, typed, shown, criterion="my changes are saved"):
    trial = saving('I add an entry called "Alpha"', entries(label), {}, {"Name": "Alpha", label: typed}, criterion)
    return verdict_on(trial, entries(label, ("Alpha", shown)))


def changing(label, old, typed, shown):
    def profile(value):
        return page("/me", "Profile", text(label, kind="label"), text(value, column=label), link("Open", "/form"))

    trial = saving(f'I change the {label.lower()} to "{typed}"', profile(old), {label: old}, {label: typed})
    return verdict_on(trial, profile(shown))


RESPELT = [
    ("Website", "https://www.kim.org/", "kim.org"),
    ("Phone", "07700900123", "+44 7700 900123"),
    ("Start", "14:30", "2:30 PM"),
    ("Postcode", "sw1a1aa", "SW1A 1AA"),
    ("Tags", "red, blue", "#blue #red"),
    ("Notes", "**Bold** move", "Bold move"),
    ("Company", "Acme Ltd", "ACME LTD"),
]
MANGLED = [
    ("Website", "https://kim.org/", "https://https://kim.org/"),
    ("Birthday", "1991-03-15", "14 Mar 1991"),
    ("Due", "2030-06-20", "Invalid Date"),
    ("Notes", "Call back", "[object Object]"),
    ("City", "Zürich", "Z?rich"),
    ("City", "Zürich", "ZÃ¼rich"),
    ("Company", "Salt & Co", "Salt &amp; Co"),
    ("Email", "kim+news@x.org", "kim news@x.org"),
    ("Zip", "02134", "2134"),
    ("Card", "4242424242424242", "•••• 1111"),
]


@pytest.mark.parametrize(("label", "typed", "shown"), RESPELT)
def test_a_respelt_value_is_saved(label, typed, shown):
    assert adding(label, typed, shown) == "pass"
    assert changing(label, "Old", typed, shown) == "pass"


@pytest.mark.parametrize(("label", "typed", "shown"), MANGLED)
def test_a_mangled_value_fails_whatever_the_criterion(label, typed, shown):
    assert adding(label, typed, shown, '"Alpha" is listed') == "fail"


def test_an_edit_may_not_double_a_prefix():
    assert changing("Website", "old.org", "https://kim.org/", "https://https://kim.org/") == "fail"


@pytest.mark.parametrize(
    ("label", "typed", "shown", "saved"),
    [
        ("Bio", "I like long walks by the sea", "I like long walks…", "pass"),
        ("Card", "4242424242424242", "Visa •••• 4242", "pass"),
        ("Salary", "55000", "£55k", "pass"),
        ("Birthday", "1991-03-15", "15 Mar 1991", "pass"),
        ("Bio", "I like long walks by the sea", "I like long walks", "inconclusive"),
        ("Price", "12.50", "£1,250.00", "inconclusive"),
        ("Start", "14:30", "1:30 PM", "inconclusive"),
        ("Due", "2030-06-20", "19 Jun 2030 23:00", "inconclusive"),
        ("Language", "C#", "C", "inconclusive"),
        ("Owner", "Kim Lee", "KimLee", "inconclusive"),
    ],
)
def test_a_value_that_only_may_be_wrong_is_not_saved_and_is_no_fault(label, typed, shown, saved):
    assert adding(label, typed, shown) == saved
    assert adding(label, typed, shown, '"Alpha" is listed') == "pass"


def test_a_value_that_no_page_shows_is_not_known_to_be_saved():
    trial = saving('I add an entry called "Alpha"', entries("Size"), {}, {"Name": "Alpha", "Notes": "Call back"})
    assert verdict_on(trial, entries("Size", ("Alpha", "Big"))) == "inconclusive"
