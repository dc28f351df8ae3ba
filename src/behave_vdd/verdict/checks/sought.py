"""A criterion's terms, with what the whole run has taught about them: their look-alikes, their row, and dates."""

import re
from collections import defaultdict
from collections.abc import Iterator

from behave_vdd.contract.expectation import Check, Count, Ordered, Shown, Term, Unchanged
from behave_vdd.evidence.page import RECORD_KINDS
from behave_vdd.language.dates import day_comes_first
from behave_vdd.language.lexicon import same_meaning
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.matching import Sought, contains, equals, is_number
from behave_vdd.verdict.checks.sightings import sightings
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View

_CONTAINING = re.compile(r"\b(?:contain|includ|mention|(?:start|end|begin)s? with|says?\b|among|one of)", re.IGNORECASE)
LONGEST_NAME = 80  # characters


def informed(check: Check, story: Story) -> Check:
    def sought(term: Term | None) -> Term | None:
        return term and Sought(
            **term.model_dump(),
            unlike=_look_alikes(term, story),
            partly=speaks_of_a_part(story),
            beside=_names_given(story),
            day_first=day_comes_first(_digits_shown(story)) if re.search(r"\d", term.text) else None,
        )

    match check:
        case Unchanged() if as_before := _as_before(check, story):
            return informed(as_before, story)
        case Shown():
            return check.model_copy(update={"subject": sought(check.subject), "values": [*map(sought, check.values)]})
        case Ordered():
            return check.model_copy(update={"first": sought(check.first), "second": sought(check.second)})
        case Count():
            return check.model_copy(update={"about": sought(check.about)})
    return check


def speaks_of_a_part(story: Story) -> bool:
    """The criterion asks what a value contains, rather than what it is."""
    return _CONTAINING.search(re.sub('"[^"]*"', "", story.expectation.text)) is not None


def _as_before(check: Unchanged, story: Story) -> Shown | None:
    """If a page gave the label a value before the goal, "unchanged" means that it still has that one."""
    subject, label = (check.about, check.label) if check.label else (None, check.about.text)
    asked = Shown(subject=subject, values=[Term(kind="any", label=label)])
    for view in (
        reversed(story.before(story.recent[0])) if story.recent and (subject or check.about.kind == "words") else ()
    ):
        seen = (s for s in sightings(asked, view, story.today, fields=True) if not s.lacking and s.own_record)
        values = {s.texts[-1].text for s in seen if same_meaning(s.texts[-1].column, label)}
        in_many_rows = not subject and sum(same_meaning(text.column, label) for text in view.content) > 1
        if len(values) == 1 and not in_many_rows:
            return Shown(subject=subject, values=[Term(text=values.pop(), label=label)], still=True)
    return None


def _look_alikes(term: Term, story: Story) -> tuple[str, ...]:
    """Longer names that some page listed beside this very one, and that are therefore other things."""
    if term.kind != "exact" or is_number(term):
        return ()
    longer = {
        normal(name)
        for view in story.views
        for names in _peers(term.text, view)
        if any(equals(name, term.text) for name in names)
        for name in names
        if not equals(name, term.text) and not any(equals(part, term.text) for part in re.split("[,;|/]", name))
    }
    return tuple(sorted(longer, key=lambda name: (-len(name), name)))


def _peers(name: str, view: View) -> Iterator[list[str]]:
    """Groups of texts that hold the name and play the same part: one field's options, or one list's entries."""
    page = view.page

    def holds(words: str) -> bool:
        return len(words) <= LONGEST_NAME and contains(words.replace("-", " "), name.replace("-", " "))

    yield from ([*filter(holds, control.options)] for control in page.controls if control.options)
    entries: dict[tuple[object, ...], dict[int, str]] = defaultdict(dict)
    for text in view.content:
        record = page.enclosing(text, *RECORD_KINDS) if holds(text.text) and not text.parts else None
        # A remark that mentions the thing is no other thing.
        if record and (text.kind in ("link", "heading") or text is page.texts_in(record)[0]):
            entries[record.parent, text.kind, text.column].setdefault(record.id, text.text)
    yield from ([*group.values()] for group in entries.values())


def _names_given(story: Story) -> tuple[str, ...]:
    """What the latest goals named or entered. Their own row is the one that shows most of it."""
    intents = [intent for intent in story.intents if intent.verb not in ("sign-in", "click", "fill", "select")]
    names = [intent.target for intent in intents if intent.quoted]
    names += [intent.place for intent in intents if intent.place_kind]
    names += [entry.text for commit in story.recent for entry in commit.entries]
    return tuple(dict.fromkeys(filter(None, names)))


def _digits_shown(story: Story) -> Iterator[str]:
    return (text.text for view in story.views for text in view.page.texts if "/" in text.text or "-" in text.text)
