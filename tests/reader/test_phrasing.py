"""Every example in docs/phrasing.md is read as that page says."""

import re
from pathlib import Path

import pytest
from reader.written import alone, clauses

PAGE = (Path(__file__).parents[2] / "docs" / "phrasing.md").read_text()
VERBS = {
    "Sign in": "sign-in", "Sign out": "sign-out", "Sign up": "sign-up", "Recover": "recover", "Create": "create",
    "Comment": "create", "Change": "change", "Delete": "delete", "Use any other control": "operate", "Open": "open",
    "Search": "search", "Find out": "find-out", "Shop": "add-to-basket buy", "Files": "upload download",
    "Mail": "send follow-mail", "Return": "return", "Expect a refusal": "delete", "Click": "click", "Type": "fill",
    "Choose": "select check uncheck", "File": "upload", "Key": "press-key", "Pointer": "hover drag",
    "Page": "visit reload back submit", "Wait": "wait", "Book": "create", "Pay": "create", "Filter": "search",
    "Sort": "search",
}  # fmt: skip


def examples(heading):
    """Each example in the section's table, with the label of its row."""
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found, label = [], ""
    for first, rest in re.findall(r"^\|([^|]*)\|(.*`.*)\|$", section, re.MULTILINE):
        label = first.strip() or label
        found += [(label, text) for text in re.findall(r"`([^`]+)`", rest)]
    assert found
    return found


@pytest.mark.parametrize(("label", "text"), examples("Goals") + examples("Literal steps"))
def test_a_goal_has_its_verb_and_every_quoted_text(label, text):
    plan = alone(text).plan
    assert plan.understood
    (intent,) = plan.intents
    assert intent.verb in VERBS[label].split()
    assert intent.expects_refusal == (label == "Expect a refusal")
    held = {intent.target, intent.place} | {part for v in intent.values for part in (v.text, v.field, v.old)}
    assert set(re.findall(r'"([^"]*)"', text)) <= held


@pytest.mark.parametrize(("label", "text"), examples("Free prose"))
def test_free_prose_is_read_in_full(label, text):
    assert alone(text).plan.understood


@pytest.mark.parametrize(("label", "text"), examples("What is not read"))
def test_what_the_page_rules_out_is_refused_with_a_way_forward(label, text):
    clause = alone(text)
    assert not clause.plan.understood
    assert "Write it like `I " in clause.problem
    assert "`model`" in clause.problem


@pytest.mark.parametrize(("role", "text"), examples("Givens"))
def test_a_given_has_its_role(role, text):
    clause = alone(text, "given")
    assert (clause.role, clause.problem) == (role, "")


@pytest.mark.parametrize(("measure", "text"), examples("Limits and rubrics"))
def test_a_limit_has_its_measure(measure, text):
    assert alone(text, "then").limit.measure == measure


@pytest.mark.parametrize("block", re.findall(r"```gherkin\n(.*?)```", PAGE, re.DOTALL))
def test_a_scenario_has_no_problem(block):
    block = re.sub(r'"""\n\s*(.*)\n\s*"""', r"> \1", block)
    assert [clause.problem for clause in clauses(block, roles=["admin"]) if clause.problem] == []
