"""What a fresh load shows to be as it was before: a deleted thing, a switch, a choice, or an edited row."""

from collections import Counter
from collections.abc import Iterator

from behave_vdd.contract.expectation import Term
from behave_vdd.contract.plan import Intent
from behave_vdd.evidence.actions import Select
from behave_vdd.evidence.page import RECORD_KINDS
from behave_vdd.language.lexicon import states
from behave_vdd.verdict.checks.findings import where
from behave_vdd.verdict.checks.matching import equals, holders
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View


def undone(commit: Commit, story: Story) -> Iterator[tuple[str, View]]:
    """What is wrong, and the fresh page that shows it."""
    for now in story.fresh if commit.writes and commit.means_to_keep else ():
        for was in story.before(commit):
            if was.screen == now.screen and now.proves_absence and (what := _as_before(commit, was, now, story)):
                yield f"On a fresh load of {where(now.page.url)}, {what}.", now


def _as_before(commit: Commit, was: View, now: View, story: Story) -> str:
    for intent in commit.intents:
        if (
            intent.verb == "delete"
            and (records := _records(intent.target, was))
            and records <= _records(intent.target, now)
        ):
            return f'"{intent.target}" is still there'
        if intent.verb == "operate" and states(intent.words) and _flipped_back(commit, was, now):
            return f'"{commit.label}" is offered again, and all is as it was'
        if intent.verb == "change" and (old := _old_row(intent, was, now) or _forgotten_choice(commit, now, story)):
            return old
    return ""


def _old_row(intent: Intent, was: View, now: View) -> str:
    """The edit went to a copy, or to another record, and left the thing itself alone."""
    before, after = _records(intent.target, was), _records(intent.target, now)
    if not before or not before <= after:
        return ""
    if after.total() > before.total():
        return f'"{intent.target}" is there as it was, and now also a second time'
    new_names = (value.text for value in intent.values if value.kind == "name" or value.field in ("name", "title"))
    # A wiki leaves a page under the old name, which leads to the new one.
    renamed = intent.thing != "page" and any(not equals(name, intent.target) for name in new_names)
    return f'"{intent.target}" is still there under its old name' if renamed else ""


def _records(name: str, view: View) -> Counter[tuple[str, str]]:
    """The rows of that very name, by their heading and all that they say. One that is marked as deleted differs."""
    page = view.page
    named = (text for text in view.content if name and equals(text.text, name) and page.enclosing(text, *RECORD_KINDS))
    return Counter((text.heading, page.record_text(text)) for text in named)


def _flipped_back(commit: Commit, was: View, now: View) -> bool:
    after = commit.after
    flipped = after.address == was.address and commit.label in was.wording - after.wording
    return flipped and now.wording == was.wording and now.fields == was.fields


def _forgotten_choice(commit: Commit, now: View, story: Story) -> str:
    for entry in commit.entries:
        field = entry.field
        if not isinstance(entry.acted.action, Select) or not field.value or entry.changed_nothing:
            continue
        as_it_was = any((c.name, c.value) == (field.name, field.value) for c in now.page.controls)
        shown = any(holders(Term(text=entry.text), [*view.texts, *view.fields], story.today) for view in story.fresh)
        if as_it_was and not shown:
            return f'"{field.value}" is chosen again instead of "{entry.text}"'
    return ""
