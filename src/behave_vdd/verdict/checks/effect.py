"""What became of a goal's own write, whatever the criteria ask. No criterion may pass a lost or altered one."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from behave_vdd.contract.expectation import Shown, Term
from behave_vdd.contract.model import Clause
from behave_vdd.evidence.actions import Fill, Upload
from behave_vdd.evidence.events import Downloaded, Mail, StepEnded
from behave_vdd.language.lexicon import begins_with, says, says_only, states
from behave_vdd.language.words import tokens
from behave_vdd.verdict.checks.cells import all_came_back, cells_shown, respelt, wrong_cells
from behave_vdd.verdict.checks.findings import LEFT_OVER, left_over, seen, where
from behave_vdd.verdict.checks.harm import harm
from behave_vdd.verdict.checks.matching import contains, equals, found, holders, is_number, near_miss
from behave_vdd.verdict.checks.rows import choices_shown, lost_switch, wrong_rows
from behave_vdd.verdict.checks.sightings import sightings
from behave_vdd.verdict.checks.story import WRITING_VERBS, Commit, Entry, Story
from behave_vdd.verdict.checks.undone import undone
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import should_hold
from behave_vdd.verdict.finding import Citation

_HELD_BACK = re.compile(r"\b(?:moderat\w+|approv\w+|review\w*|pending|queue\w*|shortly|verif\w+|confirm your)\b", re.I)
_DIGITS = re.compile(r"\d+")
_LEADS_ON = ("buy", "sign-up", "recover", "send")


@dataclass(frozen=True)
class Effect:
    """lost, altered and idle are proven against the product. doubt means that this run may have changed nothing."""

    kind: Literal["kept", "unseen", "doubt", "lost", "altered", "idle"]
    detail: str = ""
    cited: Citation | None = None


def effect(story: Story) -> Effect:
    commits = final_commits(story)
    effects = [_effect_of(commit, story) for commit in commits]
    if goal := _left_undone(story):
        effects.append(Effect("doubt", f'Nothing was sent for "{goal.sentence.text}". {LEFT_OVER}'))
    order = ("altered", "lost", "idle", "doubt", "unseen", "kept")
    return min(effects, key=lambda one: order.index(one.kind), default=Effect("unseen"))


def final_commits(story: Story) -> list[Commit]:
    """The last commit of each recent goal, carrying all that the goal entered. A later goal may undo an earlier one."""
    last: dict[int, Commit] = {}
    for commit in story.recent:
        if any(intent.verb in ("delete", "change", "operate", "buy") for intent in commit.intents):
            last = {step: earlier for step, earlier in last.items() if step == commit.clause.index}
        earlier = last.get(commit.clause.index)
        entries = [*(earlier.entries if earlier else []), *commit.entries]
        if commit.writes or not (earlier and earlier.writes):
            last[commit.clause.index] = Commit(
                commit.acted, commit.clause, commit.before, commit.after, commit.writes, entries
            )
    if story.recent and not story.recent[-1].writes and says_only(story.recent[-1].label, "cancel"):
        last = {step: commit for step, commit in last.items() if commit.writes}  # the customer thought better of it
    refused = any(intent.expects_refusal for intent in story.intents)
    return [] if refused else [c for c in last.values() if not _complains(c.after) and (c.means_to_keep or c.writes)]


def stored(commit: Commit) -> list[Entry]:
    """The entries that a product should show again. It never shows a card's number, and may respell a choice."""
    if not commit.means_to_keep or any(intent.verb in ("buy", "recover", "add-to-basket") for intent in commit.intents):
        return []
    typed = [entry for entry in commit.entries if isinstance(entry.acted.action, Fill) and len(entry.text) > 1]
    return sorted({entry.text: entry for entry in typed}.values(), key=lambda entry: not entry.is_name)


def unseen(commit: Commit, story: Story) -> list[Entry]:
    return [entry for entry in stored(commit) if not any(_shows(view, entry, story) for view in story.fresh)]


def is_idle(commit: Commit, story: Story) -> bool:
    """The product answered with the same page as before, and said nothing."""
    after, acted = commit.after, commit.acted
    if acted.purpose != "commit" or after.address != commit.before.address or _complains(after):
        return False
    if acted.control and acted.control.checked is not None and _ticks(after) != _ticks(commit.before):
        return False
    since = commit.before.frame.seq
    if any(event.channel == "toast" and event.seq < acted.seq for event in story.announced(since)):
        return False
    if any(
        event.seq > since and event.step >= acted.step for event in (*story.pack.all(Mail), *story.pack.all(Downloaded))
    ):
        return False
    if {text.text for text in after.messages} - {text.text for text in commit.before.messages}:
        return False
    start = max((c.after.frame.id for c in story.commits if c.acted.seq < acted.seq and c.writes), default=0)
    earlier = [view for view in story.views[start : after.frame.id] if view.address == after.address]
    if any(after.wording == view.wording for view in earlier):
        return True
    # A visitor counter or a tip of the day differs on every load. An answer would name the entry, or say "saved".
    news = after.wording.difference(*(view.wording for view in earlier))
    answers = any(says(words, "success", "check-mail") for words in news) or any(
        found(Term(text=entry.text), words, story.today) for entry in commit.entries for words in news
    )
    known = {_DIGITS.sub("", words) for view in earlier for words in view.wording}
    form_is_back = any(control.name == commit.label and control.submits for control in after.page.controls)
    return bool(commit.entries) and form_is_back and not answers and len({_DIGITS.sub("", w) for w in news} - known) < 2


def _effect_of(commit: Commit, story: Story) -> Effect:
    entries, reworded = stored(commit), respelt(commit, story)
    missing = [entry for entry in unseen(commit, story) if entry.text not in reworded]
    for entry in missing:
        if altered := _altered(entry, commit, story):
            return Effect(
                "altered", f'"{entry.text[:80]}" was entered, but a fresh load shows {seen(altered)}.', altered
            )
    for entry in missing:
        if gone := _lost(entry, commit, story):
            detail = f'"{entry.text[:80]}" was entered, but it is not at {where(gone.page.url)} on a fresh load.'
            return Effect("lost", detail, gone.cite())
    for detail, view in chain(undone(commit, story), harm(commit, story)):
        return Effect("lost", detail, view.cite())
    if not _is_held_back(commit) and (lost := next(wrong_cells(commit, story), None) or lost_switch(commit, story)):
        return Effect("lost", lost[0], lost[1].cite())
    for detail, view in wrong_rows(commit, story):
        return Effect("altered", detail, view.cite())
    if doubt := _overwritten(commit, story) or _was_so_already(commit, story) or _numbered(commit, story):
        return doubt
    cited = commit.after.cite()
    changed = _changed(commit, story)
    if is_idle(commit, story) and not changed:
        detail = came_back(commit)
        leads_on = any(intent.verb in _LEADS_ON for intent in commit.intents)
        if commit.writes and (leads_on or (entries and missing == entries and story.fresh)):
            return Effect("idle", detail, cited)
        if commit.means_to_keep:
            return Effect("doubt", f"{detail} Nothing shows that this run changed anything. {LEFT_OVER}", cited)
    if not changed and (old := _already_there(commit, story)):
        return Effect("doubt", left_over(old), old)
    if entries and not missing and all_came_back(commit, story):
        view = reworded.get(entries[0].text) or next(view for view in story.fresh if _shows(view, entries[0], story))
        return Effect("kept", cited=view.cite(quote=entries[0].text))
    if not entries and (shown := cells_shown(commit, story) or choices_shown(commit, story)):
        return Effect("kept", cited=shown.cite())
    return Effect("unseen")


def _left_undone(story: Story) -> Clause | None:
    """A goal that should have changed something, and for which the customer only looked around."""
    for goal in story.goals:
        intents = goal.plan.intents if goal.plan else []
        writing = [i for i in intents if i.verb in WRITING_VERBS and i.verb != "operate" and not i.expects_refusal]
        writing += [i for i in intents if i.verb == "operate" and states(i.words) and not i.expects_refusal]
        if not writing or any(commit.clause is goal for commit in story.commits):
            continue
        acts = [acted for acted in story.actions if acted.step == goal.index and not acted.error]
        labels = [acted.control.name for acted in acts if acted.control and acted.purpose == "navigate"]
        by_link = any(begins_with(label, "consequential") for label in labels)
        ended_well = all(end.ending == "done" for end in story.pack.all(StepEnded) if end.step == goal.index)
        if ended_well and not by_link and not any(acted.purpose in ("enter", "commit") for acted in acts):
            return goal
    return None


def _overwritten(commit: Commit, story: Story) -> Effect | None:
    """The goal was to add something, and the customer typed it over what was stored. It then shows just the same."""
    if {intent.verb for intent in commit.intents} != {"create"}:
        return None
    for entry in stored(commit):
        old, typed = entry.field.value, getattr(entry.acted.action, "text", "")
        if len(old.split()) < 3 or contains(typed, old):
            continue
        for view in story.before(commit):
            if text := next((text for text in view.content if equals(text.text, old)), None):
                cited = view.cite(text)
                advice = "Nothing new was added. Name the field or the button in a step of its own."
                return Effect("doubt", f"The customer typed over {seen(cited)}. {advice}", cited)
    return None


def _was_so_already(commit: Commit, story: Story) -> Effect | None:
    """The form opened with every value that the goal was to set."""
    intents = [intent for intent in commit.intents if intent.verb in ("create", "change")]
    values = [value for intent in intents for value in intent.values if value.text and value.mode != "remove"]
    if any(intent.verb == "create" for intent in intents):
        values = [value for value in values if value.kind == "body"]  # a name or a default may be filled in for us
    changed = {e.text for e in commit.entries if not e.changed_nothing}
    if not values or any(value.text in changed or value.kind in ("password", "flag") for value in values):
        return None
    ticked = any(a.step == commit.clause.index and a.action.do in ("check", "select") for a in story.actions)
    form = next((view for view in story.before(commit) if view.page.url == commit.before.page.url), None)
    if form and not ticked and all(holders(Term(text=value.text), form.fields, story.today) for value in values):
        cited = form.cite(quote=values[0].text)
        return Effect("doubt", left_over(cited), cited)
    return None


def _numbered(commit: Commit, story: Story) -> Effect | None:
    """A name shows only as "Red 2" or "Red (copy)". Beside a new thing, 0 or 1 is more likely a count."""
    for entry in (entry for entry in stored(commit) if entry.is_name):
        shown = [(view, text) for view in story.fresh for text in (*view.content, *view.fields)]
        name = " ".join(tokens(entry.text))
        longer = re.compile(rf"{re.escape(name)} (?:[2-9]|copy)")
        if not any(equals(text.text, entry.text) for _, text in shown):
            for view, text in shown:
                if longer.fullmatch(" ".join(tokens(text.text))):
                    cited = view.cite(text)
                    return Effect("doubt", f'"{entry.text[:80]}" shows only as {seen(cited)}. {LEFT_OVER}', cited)
    return None


def _shows(view: View, entry: Entry, story: Story) -> bool:
    return bool(holders(Term(text=entry.text), [*view.texts, *view.fields], story.today))


def _altered(entry: Entry, commit: Commit, story: Story) -> Citation | None:
    """Something very like the entry has appeared, which no page showed before."""
    term = Term(text=entry.text)
    known = " ".join(
        " ".join(tokens(text.text)) for view in story.before(commit) for text in (*view.page.texts, *view.fields)
    )
    known += " " + " ".join(" ".join(tokens(other.text)) for earlier in story.commits for other in earlier.entries)
    for view in story.fresh:
        for text in (*view.texts, *view.fields):
            slip = near_miss(entry.text, text.text)
            if is_number(term):
                digits = sorted(re.sub(r"\D", "", entry.text).rstrip("0"))
                swapped = (
                    word for word in tokens(text.text) if sorted(re.sub(r"[.,]", "", word).rstrip("0")) == digits
                )
                slip = next(swapped, "") if len(digits) > 2 or text.column == entry.field.name else ""
            # A heading may put a name in the plural.
            if slip and f" {slip} " not in f" {known} " and slip != " ".join(tokens(entry.text)) + "s":
                return view.cite(text)
    return None


def _is_held_back(commit: Commit) -> bool:
    """The product said that the change waits for something, such as approval or a click in an email."""
    news = (text.text for text in commit.after.page.texts if text.text not in commit.before.wording)
    return any(map(_HELD_BACK.search, news))


def _lost(entry: Entry, commit: Commit, story: Story) -> View | None:
    if _is_held_back(commit):
        return None
    verbs = {intent.verb for intent in commit.intents}
    if verbs & {"send", "sign-up"} or not any(look.request.seek for look in story.looks):
        return None
    for view in story.fresh:
        same_form = view.page.url == commit.before.page.url and entry.field.value and "change" in verbs
        if same_form and any(c.name == entry.field.name and c.value == entry.field.value for c in view.page.controls):
            return view
    if blank := next((view for view in story.fresh if _leaves_blank(view, entry, commit)), None):
        return blank
    check = Shown(subject=Term(text=entry.text), listed=True)
    shown_once = any(
        sightings(check, view, story.today) for view in story.passed[:1] if commit.acted is story.recent[-1].acted
    )
    if is_number(check.terms[0]) or not (
        shown_once or (entry.is_name and "create" in verbs and commit.acted is story.recent[-1].acted)
    ):
        return None
    if any(_is_cut_short(entry, text.text) for view in story.fresh for text in view.texts):
        return None
    return should_hold(check, story.fresh, story)


def _leaves_blank(view: View, entry: Entry, commit: Commit) -> bool:
    """The thing's own page, or its form, has the entry's label with nothing under it."""
    names = [other.text for other in commit.entries if other.is_name] or [i.target for i in commit.intents if i.target]
    label = entry.field.name
    if not (names and label and view.proves_absence) or entry.is_name:
        return False
    controls = [control for control in view.page.controls if control.visibility == "visible"]
    forms = {control.form for control in controls if equals(control.value, names[0])} - {None}
    if any(control.name == label and control.form in forms and not control.value for control in controls):
        return True
    columns = {text.column for text in view.content if text.column}
    captioned = any(equals(text.text, label) and text.kind in ("body", "label") for text in view.content)
    is_a_field = any(equals(control.name, label) for control in view.page.controls)
    filled = any(equals(column, label) for column in columns)
    return contains(view.headline, names[0]) and captioned and bool(columns) and not (filled or is_a_field)


def _is_cut_short(entry: Entry, text: str) -> bool:
    start = re.split(r"…|\.\.\.", text)[0].strip()
    return start != text.strip() and len(start) > 5 and start.casefold()[-12:] in entry.text.casefold()


def _changed(commit: Commit, story: Story) -> bool:
    """Some page that was seen both before and after differs in what the goal touched."""
    if any(request.status == 201 for request in commit.writes):
        return True
    before, entries = story.before(commit), stored(commit)
    for view in story.fresh:
        earlier = [old for old in before if old.screen == view.screen]
        if earlier and not entries and all(view.wording != old.wording for old in earlier):
            return True
        if earlier and not entries and any(_ticks(view) != _ticks(old) for old in earlier[:1]):
            return True
        for entry in entries if earlier else ():
            term = Term(text=entry.text)
            now, *then = (len(holders(term, [*v.texts, *v.fields], story.today)) for v in (view, *earlier))
            if now > max(then):
                return True
    replaced = (e for e in entries if e.field.value and not e.changed_nothing)
    return any(intent.verb != "create" for intent in commit.intents) and any(
        e not in unseen(commit, story) for e in replaced
    )


def _ticks(view: View) -> list[str]:
    return [held.text for held in view.fields]


def _already_there(commit: Commit, story: Story) -> Citation | None:
    """A page that shows the entries now showed them all before."""
    entries = stored(commit)
    chosen = [entry for entry in commit.entries if not isinstance(entry.acted.action, Upload)]
    if chosen and all(entry.changed_nothing for entry in chosen):
        return commit.before.cite(quote=chosen[0].text)
    if not entries or is_number(first := Term(text=entries[0].text)):
        return None
    if entries[0].is_name and any(intent.verb == "create" for intent in commit.intents):
        entries = entries[:1]  # a list shows only names
    addresses = {view.address for view in story.fresh if _shows(view, entries[0], story)}
    for view in story.before(commit):
        named = [
            t for t in holders(first, view.texts, story.today) if not entries[0].is_name or equals(t.text, first.text)
        ]
        if named and view.address in addresses and all(_shows(view, entry, story) for entry in entries):
            return view.cite(named[0])
    return None


def _complains(view: View) -> bool:
    return any(text.tone == "error" for text in view.page.texts) or any(control.error for control in view.page.controls)


def came_back(commit: Commit) -> str:
    action = f'"{commit.label}"' if commit.label else "the last action"
    return f"After {action}, the page at {where(commit.after.page.url)} came back as it was, with no message."
