"""Criteria about what a page's prose says: an answer to a question, and text that was to be left alone."""

import re

from behave_vdd.contract.expectation import Answered, Term, Unchanged
from behave_vdd.evidence.page import Text
from behave_vdd.language.amounts import amounts
from behave_vdd.language.dates import dates
from behave_vdd.language.words import listed
from behave_vdd.verdict.checks.findings import met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.matching import NEGATION, contains, content_words, found, says_all, sentences
from behave_vdd.verdict.checks.records import steady_texts
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.finding import Finding

# The question's own verb need not be in the answer: "where it is kept" is answered by "It is in the shed".
_ASKING = listed("kept, stored, located, found, held, placed, due, costs, cost, takes, take, need, needed, one, much")
_SIGNS = {
    "where": r"\b(?:in|at|on|under|behind|inside|near|beside|next to|above|below|by) (?:the |a |an |your |room )?\w+",
    "when": r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day|\b(?:today|tomorrow|tonight|noon)|\d:\d\d|\d ?[ap]m\b"
    r"|\b(?:in|every|within|next|each) (?:\w+ )?(?:minute|hour|day|week|month|year)",
    "how long": r"\w+ (?:second|minute|hour|day|week|month|year)s?\b",
    "how many": r"\d",
    "who": r"(?-i:(?<=[a-z:,] )[A-Z][a-z]+)|\w@\w",
    "how to": r"\b(?:by \w+ing|to \w+[^,]*, \w+|you can|first|then|press|click|hold|go to|use)\b",
    "what": r"(?:\bis|\bare|:) \w+",
}


def judge_answered(check: Answered, story: Story) -> Finding:
    if check.answer:
        return _judge_quoted_answer(check, story)
    # What follows "for" or "of" only says which one is meant, and may be elsewhere on the page.
    core, *context = re.split(r" (?:for|of) ", check.about, maxsplit=1)
    needs = " ".join(word for word in content_words(core) if word not in _ASKING)
    extra = " ".join(word for word in content_words("".join(context)) if word not in _ASKING)
    for view in story.lasting if needs else ():
        if extra and not says_all(extra, " ".join(text.text for text in view.texts), any_polarity=True):
            continue
        for text, sentence in _sentences(view):
            about = f"{text.column} {sentence}"
            plain = not NEGATION.search(sentence.lower()) and not re.search(r"(?:\?|\.\.\.|…)$|\b[Ii]f you\b", sentence)
            if plain and says_all(needs, about) and _answers(check.asks, sentence):
                return met(view.cite(text, quote=sentence))
    return undecided(
        f"Found no sentence that says {check.asks} {check.about}. Quote the answer that the page should give."
    )


def _judge_quoted_answer(check: Answered, story: Story) -> Finding:
    """The page may put the question in its own words, so long as no other sentence fits the question better."""
    words = content_words(check.about)
    for view in story.lasting:
        said = [(text, sentence, _share(words, sentence)) for text, sentence in _sentences(view) if text.kind == "body"]
        best = max((share for _, _, share in said), default=0)
        for text, sentence, share in said:
            if contains(sentence, check.answer) and not NEGATION.search(
                sentence.lower().replace(check.answer.lower(), "")
            ):
                on_topic = not story.recent and _share(
                    words, f"{view.headline} {text.heading} {text.column} {sentence}"
                )
                if share == len(words) or (on_topic and (share == best or 2 * best <= len(words))):
                    return met(view.cite(text, quote=sentence))
    here = story.current
    sure = here and here.proves_absence and not (story.may_be_lost or here.query or story.recent)
    if here and sure and not any(contains(text.text, check.answer) for text in here.page.texts):
        return unmet(f'"{check.answer}" is not at {where(here.page.url)}.', here.cite())
    return undecided(f'Found no sentence that ties "{check.answer}" to the rest. Write `I see "{check.answer}"`.')


def _share(words: list[str], sentence: str) -> int:
    return sum(says_all(word, sentence, any_polarity=True) for word in words)


def judge_unchanged(check: Unchanged, story: Story) -> Finding:
    if not story.recent:
        return undecided("No goal before this criterion changed anything, so there is nothing to compare.")
    if check.label:  # had a page shown it, the criterion would have become one about that value
        return undecided(f"No page showed the {check.label} of {check.about} before the goal. Say what it should be.")
    for was in reversed(story.before(story.recent[0])):
        earlier = _about(check.about, was, story)
        for now in (
            view for view in story.fresh if earlier and view.address == was.address and view.query == was.query
        ):
            later = _about(check.about, now, story)
            if [words for _, words in later] == [words for _, words in earlier]:
                cited = now.cite(later[0][0], quote=later[0][1])
                return met(cited, f"Saw {seen(cited)}, as before.")
            if later:
                cited = now.cite(later[0][0], quote=later[0][1])
                return unmet(f'Saw {seen(cited)}, where it said "{earlier[0][1]}".', cited)
            if now.proves_absence and was.headline == now.headline and not was.query and now.page.url == was.page.url:
                return unmet(f'"{earlier[0][1]}" is no longer at {where(now.page.url)}.', now.cite())
    return undecided(f"No page spoke of {check.about} both before and after. Quote the text that should stay.")


def _about(term: Term, view: View, story: Story) -> list[tuple[Text, str]]:
    """In a list, the whole record is what must not change."""
    # A caption stays the same, whatever becomes of its value.
    said = (
        (text, sentence) for text, sentence in _sentences(view) if found(term, f"{text.column} {sentence}", story.today)
    )
    return [(text, _row_of(text, view) or sentence) for text, sentence in said]


def _row_of(text: Text, view: View) -> str:
    row = view.page.enclosing(text, "row")
    return " ".join(cell.text for cell in steady_texts(row, view)) if row else ""


def _sentences(view: View) -> list[tuple[Text, str]]:
    prose = (text for text in view.texts if text.kind != "button")
    return [(text, sentence) for text in prose for sentence in sentences(text.text)]


def _answers(asks: str, sentence: str) -> bool:
    if asks == "how much":
        return any(seen.unit for seen in amounts(sentence))
    return bool(re.search(_SIGNS[asks], sentence, re.IGNORECASE)) or (asks == "when" and any(dates(sentence)))
