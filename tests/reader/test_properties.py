"""What holds for any text."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reader.written import alone

from behave_vdd.contract.reading import LONGEST_STEP, MOST_WORDS
from behave_vdd.language.scanning import scan
from behave_vdd.language.words import stem, tokens

seeded = settings(max_examples=200)
STEPS = [
    line.partition(" ")[2].split(" ")
    for path in sorted(Path(__file__).with_name("sentences").glob("*.txt"))
    for line in path.read_text().splitlines()
    if line.startswith(("Given ", "When "))
]
WORDS = sorted({word for step in STEPS for word in step})
# The grammar's own words for what a sentence only implies.
IMPLIED = {stem(word) for word in ("yes", "no", "me", "done", "on", "hold", "confirm", "code", "invitation", "result")}
KINDS = st.sampled_from(["given", "when", "then"])


@st.composite
def garbled(draw):
    """The start of one real sentence, a few stray words, and the end of another: close enough to get far."""
    first, second = draw(st.sampled_from(STEPS)), draw(st.sampled_from(STEPS))
    start, end = first[: draw(st.integers(1, len(first)))], second[draw(st.integers(0, len(second))) :]
    return " ".join(start + draw(st.lists(st.sampled_from(WORDS), max_size=2)) + end)


@seeded
@given(st.text(max_size=200) | st.text("I\"'“” ,.:;()&\\/-$§^{}a1\n", max_size=30), KINDS)
def test_any_text_is_read_or_refused(text, kind):
    clause = alone(text, kind)
    assert clause.reading
    assert not clause.plan or clause.plan.understood or clause.problem


@settings(seeded, max_examples=600)
@given(garbled(), KINDS)
def test_no_value_or_name_is_invented(text, kind):
    plan = alone(text, kind).plan
    written = {stem(form) for word in tokens(text) for form in (word, word.removesuffix("ly"))} | IMPLIED
    for intent in plan.intents if plan and plan.understood else []:
        # "Cheapest first" implies a column and a direction, neither of which is ever typed.
        for told in (intent.target, *(value.text for value in intent.values if intent.words != "sort")):
            if intent.verb != "press-key" and not told.isdecimal():
                assert {stem(word) for word in tokens(told)} <= written


@seeded
@given(
    st.text(st.characters(exclude_categories=("C", "Z"), exclude_characters='"“”\\') | st.just(" "), min_size=1)
    | st.lists(st.sampled_from([word for word in WORDS if '"' not in word]), min_size=1, max_size=8).map(" ".join),
    st.sampled_from(
        [
            'I create a task called "{}" with the priority "High"',
            'I change the description of the task "Plants" to "{}"',
            'I reply to the topic "Hi" with the text "{}" because it is polite',
            'I sign in as "kim" with password "{}"',
            'I fill in "City" with "{}"',
            'since it is old, Kim deletes the page "{}"',
        ]
    ),
)
def test_a_quoted_text_arrives_verbatim(text, sentence):
    plan = alone(sentence.format(text)).plan
    assert plan.understood
    (intent,) = plan.intents
    assert text in [intent.target, *(value.text for value in intent.values)]


@pytest.mark.parametrize("text", ["I press " + "x" * 1_000_000, 'I say "' * 100_000, "I go " * MOST_WORDS], ids=len)
def test_a_huge_step_is_refused_without_being_scanned_twice(text):
    scan.cache_clear()
    clause = alone(text)
    assert clause.role == "unreadable"
    assert f"{MOST_WORDS} words and {LONGEST_STEP} characters" in clause.problem
    assert scan.cache_info().misses <= (len(text) <= LONGEST_STEP)


@pytest.mark.parametrize("opening", ["I make", "I give", "I ask", "I add", "I tell", "I change", "my", "the user who"])
@pytest.mark.parametrize("filling", ["the user", "to", "a task in", "by adding", "it , and", '"x" as', "of the", "so"])
@pytest.mark.parametrize("kind", ["given", "when"])
def test_the_longest_repetitive_step_comes_to_an_end(opening, filling, kind):
    words = (f"{opening} " + f"{filling} " * MOST_WORDS).split()[:MOST_WORDS]
    assert alone(" ".join(words), kind).reading


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title])
@pytest.mark.parametrize(
    "text",
    [
        'I create a task called "Water plants" with the description "Twice"',
        'I sign in as "Kim" with password "Pw"',
        'the editor gets rid of the "Old" page because it is old',
        'I fill in "City" with "Oslo"',
    ],
)
def test_letter_case_outside_quotes_makes_no_difference(text, change):
    changed = re.sub(r'("[^"]*")|([^"]+)', lambda part: part[1] or change(part[2]), text)
    assert alone(changed).reading == alone(text).reading
