"""A delete or an edit touches its own row, and only what was asked."""

import pytest
from judge.built import Trial, button, items, link, page, region, table
from judge.test_cells import KIM, LEE, saving, verdict_on

ANN = ("Ann", "ann@x.org", "07700 900777")


def contacts(*rows, says=(), columns=("Name", "Email", "Phone")):
    return page("/contacts", "Contacts", table(columns, *rows), *says, link("Open", "/form"), button("Delete"))


def deleting_kim(before, after, criterion='"Kim" is gone'):
    trial = Trial('When I delete the contact "Kim"', f"Then {criterion}", start=before)
    return trial.submits("Delete", after).verdict(after)


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        (contacts(LEE, ANN), "pass"),
        (contacts(says=["No contacts yet"]), "fail"),
        (contacts(("", *KIM[1:]), LEE, ANN), "fail"),
        (contacts(("undefined", *KIM[1:]), LEE, ANN), "fail"),
    ],
)
def test_a_delete_takes_its_whole_row_and_no_other(after, verdict):
    assert deleting_kim(contacts(KIM, LEE, ANN), after) == verdict


def test_a_delete_may_not_leave_a_bare_table():
    assert deleting_kim(contacts(KIM, LEE, ANN), contacts(), "no error is shown") == "fail"


def test_what_belongs_to_a_deleted_thing_may_go_with_it():
    before = contacts(("Kim", "—"), ("Lee", "Kim"), ("Ann", "Kim"), columns=("Name", "Parent"))
    assert deleting_kim(before, contacts(says=["No contacts yet"])) == "pass"


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        (contacts(LEE, ("Kay", *KIM[1:])), "pass"),
        (contacts(("Kay", *KIM[1:]), LEE, says=[region("aside", items("Kay", "Kay"))]), "pass"),
        (contacts(("Kay", *KIM[1:]), ("Kay", *LEE[1:])), "fail"),
        (contacts(("Kay", "", "—"), LEE), "fail"),
    ],
)
def test_a_rename_changes_one_name(after, verdict):
    trial = saving('I rename the contact "Kim" to "Kay"', contacts(KIM, LEE), {"Name": "Kim"}, {"Name": "Kay"})
    assert verdict_on(trial, after) == verdict


def test_an_edit_keeps_a_value_that_its_form_sent():
    held = {"Name": "Kim", "Email": KIM[1]}
    trial = saving('I rename the contact "Kim" to "Kay"', contacts(KIM, LEE), held, {"Name": "Kay"})
    assert verdict_on(trial, contacts(("Kay", "", KIM[2]), LEE)) == "fail"


@pytest.mark.parametrize(("lees_company", "verdict"), [("Acme", "pass"), ("Bolt", "fail")])
def test_only_rows_that_shared_the_old_value_may_share_the_new(lees_company, verdict):
    columns = ("Name", "Company")
    before = contacts(("Kim", "Acme"), ("Lee", lees_company), columns=columns)
    trial = saving('I change the company of "Kim" to "Zenith"', before, {"Company": "Acme"}, {"Company": "Zenith"})
    assert verdict_on(trial, contacts(("Kim", "Zenith"), ("Lee", "Zenith"), columns=columns)) == verdict


@pytest.mark.parametrize("criterion", ['"Lee" is unchanged', "the other contacts are untouched"])
@pytest.mark.parametrize(("role", "verdict"), [("Editor", "pass"), ("Viewer", "fail")])
def test_row_numbers_and_ages_change_by_themselves(criterion, role, verdict):
    columns = ("#", "Name", "Role", "Last seen")
    before = contacts(("1", "Kim", "Admin", "now"), ("2", "Lee", "Editor", "just now"), columns=columns)
    assert deleting_kim(before, contacts(("1", "Lee", role, "1 minute ago"), columns=columns), criterion) == verdict
