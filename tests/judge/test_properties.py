from pathlib import Path

from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from judge.built import Trial, banner, button, contract_of, field, items, link, page, region, table

from behave_vdd.contract.criteria import read_expectation
from behave_vdd.contract.model import Sentence
from behave_vdd.evidence.events import Looked
from behave_vdd.evidence.pack import Pack
from behave_vdd.verdict.checks import matching
from behave_vdd.verdict.criteria import decide
from behave_vdd.verdict.finding import Finding

NAMES = st.sampled_from(["Rent", "Water", "Hot Water", "Tea"])
AMOUNTS = st.sampled_from(["4.50", "45.00", "12", "120.10"])
ROWS = st.lists(st.tuples(NAMES, AMOUNTS, st.sampled_from(["Paid", "Unpaid"])), max_size=4)
EXTRAS = st.lists(
    st.one_of(
        NAMES.map(lambda name: banner(f"{name} was saved")),
        NAMES.map(lambda name: region("aside", items(name), name="Recent activity")),
        st.sampled_from(
            [banner("That failed", "error"), link("Sign out", "/out"), link("Sign in", "/in"), button("Pay")]
        ),
    ),
    max_size=3,
)
OPPOSITES = [
    ('I see "{name}"', 'I do not see "{name}"'),
    ('"{name}" is listed', '"{name}" is not listed'),
    ('"{name}" is among the bills', '"{name}" is gone from the bills'),
    ('"{name}" has the amount {amount}', '"{name}" does not have the amount {amount}'),
    ('"{name}" is paid', '"{name}" is not paid'),
    ("the list is empty", "the list is not empty"),
    ("I am signed in", "I am not signed in"),
    ("I see an error", "no error is shown"),
    ("I see a confirmation", "I do not see a confirmation"),
    ("I am on the bills page", "I am not on the bills page"),
    ('I see a "Pay" button', 'I do not see a "Pay" button'),
    ("I receive an email", "I do not receive an email"),
]
GOALS = st.sampled_from(['I add a bill called "Tea"', 'I delete the bill "Tea"', 'I press "Save"'])


def bills(rows, extras=()):
    listing = table(["What", "Amount", "Status"], *rows)
    return page("/bills", "Bills", *extras, listing, field("What"), field("Amount"), button("Save"))


@settings(max_examples=150, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(st.lists(st.sampled_from(OPPOSITES), min_size=2, max_size=2), GOALS, NAMES, AMOUNTS, ROWS, ROWS, ROWS, EXTRAS)
def test_a_criterion_and_its_negation_never_both_pass(pairs, goal, name, amount, before, shown, kept, extras):
    for pair in pairs:
        outcomes = []
        for criterion in pair:
            trial = Trial(f"When {goal}", f"Then {criterion.format(name=name, amount=amount)}", start=bills(before))
            trial.types("What", "Tea").submits("Save", bills(shown, extras))
            outcomes.append(trial.judge(bills(kept, extras)).outcome)
        assert outcomes != ["met", "met"], pair


@given(st.from_regex(r"[A-Z][a-z]{2,8}( [a-z]{3,6})?", fullmatch=True), st.integers(101, 99_999), st.data())
def test_changing_a_named_value_never_leaves_a_pass(name, pennies, data):
    amount = f"{pennies / 100:.2f}"

    def verdict(row):
        goal = f'When I add a bill called "{name}" with the amount {amount}'
        trial = Trial(goal, f'Then "{name}" is listed with the amount {amount}', start=bills([("X1", "0.50", "Paid")]))
        trial.types("What", name).types("Amount", amount).submits("Save", bills([(name, amount, "Paid")]))
        return trial.verdict(bills([row, ("X1", "0.50", "Paid")], [banner(f"Added {name} for {amount}")]))

    def altered(value, alphabet):
        at = data.draw(st.integers(0, len(value) - 1))
        return value[:at] + data.draw(st.sampled_from(alphabet)) + value[at + 1 :]

    other_name, other_amount = altered(name, "abxyz"), altered(amount, "0123456789")
    assume(other_name.casefold() != name.casefold() and other_amount != amount)
    assert verdict((name, amount, "Paid")) == "pass"
    assert verdict((other_name, amount, "Paid")) != "pass"
    assert verdict((name, other_amount, "Paid")) != "pass"


def test_no_evidence_no_pass():
    others = ["my changes are saved", "I cannot delete it", "I get an order reference", "no file is downloaded"]
    for criterion in [*(half.format(name="Tea", amount=4) for pair in OPPOSITES for half in pair), *others]:
        contract = contract_of('When I delete the bill "Tea"', f"Then {criterion}")
        pack = Pack(Path())
        while not isinstance(answer := decide(contract.clauses[1].expectation, 1, contract, pack), Finding):
            pack.events.append(Looked(request=answer, step=1, seq=len(pack.events), at=99))
        assert answer.outcome == "undecided", criterion


WORDS = 'I see the not is and no "A" 5 £2 with in for as it has should be listed of to that email , within . {unique}'


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)))
def test_any_text_is_read_or_left_unread(text):
    expectation = read_expectation(Sentence(kind="then", text=text), [])
    assert bool(expectation.checks) != bool(expectation.unread)


def test_a_long_page_is_judged_in_linear_work(monkeypatch):
    calls, found = [], matching.found
    monkeypatch.setattr(matching, "found", lambda *args: calls.append(1) or found(*args))

    def work(size):
        calls.clear()
        rows = bills([("Tea", f"{number}.50", "Paid") for number in range(size)])
        trial = Trial("When I open the bills", f'Then "Tea" has the amount {size - 1}.50', start=rows)
        assert trial.judge(rows).outcome == "met"
        return len(calls)

    assert work(400) <= 4.1 * work(100)
