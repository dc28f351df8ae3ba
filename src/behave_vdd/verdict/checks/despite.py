"""Whether a write went through although the product said no. One page, seen before and after, tells."""

from collections import Counter

from behave_vdd.contract.expectation import Term
from behave_vdd.contract.plan import Intent
from behave_vdd.evidence.page import RECORD_KINDS, Text
from behave_vdd.language.lexicon import says, states
from behave_vdd.verdict.checks.findings import unmet, where
from behave_vdd.verdict.checks.matching import contains, equals, found
from behave_vdd.verdict.checks.story import Commit, Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import GONE, asks_to_sign_in, emptied, is_list
from behave_vdd.verdict.finding import Finding

_LEAVES_A_TRACE = ("create", "change", "delete", "operate")


def page_to_reload(story: Story) -> str:
    """The address that would show the refused write, unless it has been loaded since."""
    attempt = _attempt(story)
    if not attempt or not (was := _witness(*attempt, story)) or _reloaded(was, attempt[0], story):
        return ""
    return was.page.url


def done_anyway(story: Story) -> Finding | None:
    if not (attempt := _attempt(story)):
        return None
    commit, intent = attempt
    was = _witness(commit, intent, story)
    now = _reloaded(was, commit, story) if was else None
    if not was or not now or asks_to_sign_in(now):
        return None
    said = f"The product said no, but on a fresh load of {where(now.page.url)}"
    if intent.verb == "delete":
        return unmet(f'{said} "{intent.target}" is gone.', now.cite()) if _is_gone(intent.target, was, now) else None
    if trace := _trace(commit, intent, was, now, story):
        return unmet(f'{said} it is done: "{trace[:200]}".', now.cite(quote=trace))
    return None


def _attempt(story: Story) -> tuple[Commit, Intent] | None:
    commit = next((commit for commit in reversed(story.recent) if commit.writes), None)
    if not commit or not commit.intents or commit.intents[-1].verb not in _LEAVES_A_TRACE:
        return None
    return commit, commit.intents[-1]


def _witness(commit: Commit, intent: Intent, story: Story) -> View | None:
    """A page from just before the attempt that its address shows again. A list is best: a form may keep a draft."""
    since = max((c.after.frame.id for c in story.commits if c.writes and c.acted.seq < commit.acted.seq), default=0)
    views = [
        view
        for view in reversed(story.before(commit))
        if view.frame.id >= since and view.frame.person == story.person and view.page.overlay is None
        if view.arrived and view.proves_absence and not view.query
    ]
    if intent.verb != "create" and intent.target:
        views = [view for view in views if _named(intent.target, view)]
        return next(filter(is_list, views), next(iter(views), None))
    lists = [view for view in views if is_list(view)] if commit.entries else []
    return next((view for view in lists if intent.thing and view.has_place(intent.thing)), next(iter(lists), None))


def _reloaded(was: View, commit: Commit, story: Story) -> View | None:
    loads = [commit.after] * commit.after.frame.fresh + story.fresh
    return next((view for view in reversed(loads) if view.page.url == was.page.url and view.arrived), None)


def _named(name: str, view: View) -> list[Text]:
    return [text for text in view.content if equals(text.text, name)]


def _is_gone(name: str, was: View, now: View) -> bool:
    if now.page.status in GONE:
        return True
    named = _named(name, was)
    still = any(contains(text.text, name) for text in now.content if not _named_otherwise(text, name, was))
    return bool(named) and now.proves_absence and not still and emptied(was, now, named[0])


def _named_otherwise(text: Text, name: str, was: View) -> bool:
    """ "Kim Lee" stood beside "Kim" all along."""
    return not equals(text.text, name) and text.text in was.wording


def _trace(commit: Commit, intent: Intent, was: View, now: View, story: Story) -> str:
    """A record that shows what was asked for, where fewer did before."""
    entries = [entry for entry in commit.entries if not entry.changed_nothing]
    names = [Term(text=entry.text) for entry in entries if entry.is_name]
    wanted = names or [Term(text=entry.text) for entry in entries]
    if intent.verb == "operate" and not wanted:
        wanted = [Term(text=state, kind="state") for state in states(intent.words) if state[0] not in "+-"][:1]
    owner = intent.target if intent.verb != "create" and not names else ""
    if not wanted:
        return ""

    def shows(record: list[Text]) -> bool:
        facts = [text.text for text in record if text.kind not in ("button", "label") and " ago" not in text.text]
        if owner and not any(equals(fact, owner) for fact in facts):
            return False
        held = sum(any(found(term, fact, story.today) for fact in facts) for term in wanted)
        return held >= min(2, len(wanted))  # a list leaves some of a form's values out

    before, after = (
        Counter(" | ".join(text.text for text in record) for record in _records(view, owner) if shows(record))
        for view in (was, now)
    )
    new = after - before if after.total() > before.total() else Counter()
    # A product may rightly list the attempt as failed.
    return next((record for record in new if not says(record, "failure") and not contains(record, "rejected")), "")


def _records(view: View, owner: str) -> list[list[Text]]:
    """The texts of each row, item or card. A thing's own page is one record."""
    records: dict[int, list[Text]] = {}
    for text in view.content:
        if record := view.page.enclosing(text, *RECORD_KINDS):
            records.setdefault(record.id, []).append(text)
    if any(text.kind == "heading" and text.level == 1 for text in _named(owner, view)):
        return [[text for text in view.content if text.column or text.kind == "heading"]]
    return list(records.values())
