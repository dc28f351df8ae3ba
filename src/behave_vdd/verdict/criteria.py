"""Decides one criterion from the evidence, or says where to look next. It never touches the browser."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from behave_vdd.contract import expectation as checks
from behave_vdd.contract.expectation import Check, Expectation, Term
from behave_vdd.contract.model import Contract
from behave_vdd.contract.plan import Intent
from behave_vdd.evidence.actions import Fill
from behave_vdd.evidence.events import Looked
from behave_vdd.evidence.looking import LookRequest
from behave_vdd.evidence.pack import Pack
from behave_vdd.verdict.checks import (
    controls,
    counts,
    deliveries,
    despite,
    lists,
    looks,
    messages,
    passages,
    refusals,
    session,
    sorting,
)
from behave_vdd.verdict.checks.effect import effect, final_commits, stored, unseen
from behave_vdd.verdict.checks.findings import met, undecided, unmet
from behave_vdd.verdict.checks.inquiry import Inquiry
from behave_vdd.verdict.checks.looks import Quest
from behave_vdd.verdict.checks.shown import judge_shown
from behave_vdd.verdict.checks.sought import informed
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import is_search
from behave_vdd.verdict.checks.whereabouts import is_whole_list
from behave_vdd.verdict.finding import Finding


def decide(expectation: Expectation, step: int, contract: Contract, pack: Pack) -> Finding | LookRequest:
    story = Story(contract, pack, step, expectation)
    findings = []
    for check in (informed(check, story) for check in expectation.checks):
        as_seen = _as_seen_by(check, story)
        finding = JUDGES[check.kind](check, as_seen)
        if request := looks.one_look_at(_page_that_would_tell(check, finding, story), story):
            return request
        if finding.outcome != "met" and (request := _look_for(check, finding, as_seen)):
            return request
        findings.append(finding)
    if expectation.unread or not findings:
        findings.append(
            undecided(expectation.problem or f"Code cannot decide: {expectation.unread or expectation.text}")
        )
    for finding in findings:
        if finding.outcome == "unmet":
            return finding
    if request := _look_at_effect(story):
        return request
    if (result := effect(story)).kind == "doubt":
        return undecided(result.detail, *filter(None, [result.cited]), final=True)
    if unsettled := [finding for finding in findings if finding.outcome == "undecided"]:
        return max(unsettled, key=lambda finding: finding.final)
    reason = " ".join(dict.fromkeys(finding.reason for finding in findings))
    return Finding(
        outcome="met", reason=reason, citations=[cited for finding in findings for cited in finding.citations]
    )


def holds_by_itself(expectation: Expectation, step: int, contract: Contract, pack: Pack) -> bool:
    """Its own checks are met, whatever doubt there is about the goal's write."""
    story = Story(contract, pack, step, expectation)
    findings = [JUDGES[check.kind](informed(check, story), _as_seen_by(check, story)) for check in expectation.checks]
    return bool(findings) and not expectation.unread and all(finding.outcome == "met" for finding in findings)


def look_first(step: int, contract: Contract, pack: Pack) -> LookRequest | None:
    """Where to look just before a goal commits a new thing, to learn whether it is there already.

    A page that saves in the background can announce a success that never happened. Then only an earlier look can tell
    this run's work from what an earlier run left behind.
    """
    story = Story(contract, pack, step)
    plan = contract.clauses[step].plan
    quest = _new_thing(plan.intents if plan else [], story)
    if not quest or not story.current or any(look.step == step for look in pack.all(Looked)):
        return None
    lists = (view for view in story.views if view.proves_absence and is_whole_list(view))
    if any(view.has_place(place) for view in lists for place in quest.place if place):
        return None
    return looks.search_for(replace(quest, brief=True), story)


def _new_thing(intents: list[Intent], story: Story) -> Quest | None:
    made = [(intent, value) for intent in intents if intent.verb in ("create", "upload") for value in intent.values]
    for kind in ("name", "body", "url", "file"):
        for intent, value in made:
            if value.kind == kind:
                return Quest([intent.place, intent.thing], [value.text], anywhere=True)
    if not any(intent.verb in ("click", "submit", "press-key") for intent in intents):
        return None
    # Literal steps: the name is what an earlier step typed into an empty field.
    sent = story.commits[-1].acted.seq if story.commits else -1
    for acted in story.actions:
        field, action = acted.control, acted.action
        if acted.seq > sent and acted.purpose == "enter" and isinstance(action, Fill) and field and not field.value:
            if field.input_type == "password":
                return None
            if any(map(str.isalpha, action.text)) and not is_search(field):
                return Quest([i.target for i in story.intents if i.verb == "open"], [action.text], anywhere=True)
    return None


def _judge_kept(check: checks.Kept, story: Story) -> Finding:
    result = effect(story)
    if result.cited and result.kind in ("lost", "altered", "idle"):
        return unmet(result.detail, result.cited)
    if any(intent.verb == "sign-up" for intent in story.intents[-1:]) and story.recent:
        signed_in = session.judge_signed_in(checks.SignedIn(), story)
        if signed_in.outcome == "met":
            return signed_in
    if result.cited and result.kind == "kept":
        return met(result.cited)
    return undecided("No page showed again all that was entered. Say what should now be shown, and where.")


JUDGES: dict[str, Callable[[Any, Story], Finding]] = {
    "shown": judge_shown, "count": counts.judge_count, "ordered": lists.judge_ordered, "kept": _judge_kept,
    "sorted": sorting.judge_sorted, "each": lists.judge_each, "others": lists.judge_others,
    "unchanged": passages.judge_unchanged, "answered": passages.judge_answered,
    "signed-in": session.judge_signed_in,
    **dict.fromkeys(("page", "address", "title", "editor", "dialog"), session.judge_at),
    "no-error": messages.judge_no_error, "told": messages.judge_told, "reference": messages.judge_reference,
    "mailed": deliveries.judge_mailed, "download": deliveries.judge_saved,
    "control": controls.judge_offered, "refused": refusals.judge_refused,
}  # fmt: skip


def _as_seen_by(check: Check, story: Story) -> Story:
    return replace(story, as_stranger=True) if isinstance(check, checks.Shown) and check.to_strangers else story


def _page_that_would_tell(check: Check, finding: Finding, story: Story) -> str:
    """A refusal and a sign-out are only claims, until a page that they should have affected is loaded again."""
    if isinstance(check, checks.Refused) and finding.outcome == "met":
        return despite.page_to_reload(story)
    if isinstance(check, checks.SignedIn) and check.negated and (left := session.page_left(story)):
        return left.page.url
    return ""


def _look_for(check: Check, finding: Finding, story: Story) -> LookRequest | None:
    """Time is allowed before anything is held against the product, and for as long as "within …" says."""
    patient = finding.outcome == "unmet" or story.expectation.within_seconds > 0
    if isinstance(check, checks.Mailed):
        return looks.next_wait_for_mail(deliveries.recipients(check, story), story, expected=not check.negated)
    left_over = finding.final and isinstance(check, checks.Shown) and Inquiry(check, story).hits
    done_anyway = isinstance(check, checks.Refused) and despite.done_anyway(story)
    if left_over or done_anyway or isinstance(check, checks.NoError):
        return None
    if quest := _quest(check, story):
        return looks.next_look(quest, story, patient=patient)
    return looks.next_watch(story) if patient else None


def _quest(check: Check, story: Story) -> Quest | None:
    """None for a check that is about the customer's own page, as it stands."""
    worked_on = [
        words
        for intent in reversed(story.intents)
        if intent.verb not in ("click", "fill")
        for words in (intent.thing, intent.place)
    ]
    match check:
        case checks.Shown():
            inquiry = Inquiry(check, story)
            if not inquiry.looks_elsewhere:
                return None
            names = [term for term in check.terms if term.kind == "exact" and not term.label and not term.negated]
            subject = check.subject or next(iter(names), None)
            labels = [term.label for term in check.values if not subject]
            place = [check.place, check.thing] if check.place else [check.thing, *labels, *worked_on]
            details = [term.text or term.label for term in check.values if term is not subject]
            if inquiry.typed and subject and not check.absent:  # so that the same look shows all that was entered
                details += [entry.text for entry in stored(inquiry.typed) if entry.text != subject.text]
            searchable = (
                check.absent and inquiry.may_be_anywhere and any(hit.view.query for hit in inquiry.earlier_hits)
            )
            return Quest(place, _texts(subject), details, inquiry.may_be_anywhere, check.query, brief=searchable)
        case checks.Count():
            return Quest([check.place, check.thing], _texts(check.about))
        case checks.Ordered() if story.recent:
            return Quest(worked_on, _texts(check.first or check.second))
        case checks.Unchanged():
            return Quest(worked_on, _texts(check.about), anywhere=True)
        case checks.Others():
            return Quest([check.thing, *worked_on])
        case checks.Each() if story.recent:
            return Quest([check.thing])
        case checks.Answered() if story.recent or story.expectation.after_reload:
            return Quest()
        case checks.SignedIn():
            return Quest(["account", "profile"], details=[check.who]) if check.who else Quest()
        case checks.Reference() if given := messages.reference(check, story):
            return Quest([check.thing, *worked_on], [given[0]], anywhere=True)
        case checks.Offered() if check.state in ("holds", "checked") and story.recent:
            return Quest(worked_on)
        case checks.Refused() if check.target and not story.recent:
            return Quest([check.thing], [check.target], [check.action])
    return None


def _look_at_effect(story: Story) -> LookRequest | None:
    """See for ourselves what the goal's write left, even when no criterion asks."""
    commits = [commit for commit in final_commits(story) if commit.means_to_keep]
    if commits and (request := looks.fresh_look(story)) and not story.fresh:
        return request
    if not commits:
        return None
    commit = commits[-1]
    if not (missing := unseen(commit, story)):
        undone = effect(story).kind == "lost"  # it may only be slow
        return looks.next_look(Quest(), story) if undone else None
    verbs = {intent.verb for intent in commit.intents}
    if "sign-up" in verbs:
        signed_in = session.judge_signed_in(checks.SignedIn(), story).outcome == "met"
        own_details = Quest(["profile", "settings"], details=[entry.text for entry in missing])
        return looks.next_look(own_details, story, patient=False) if signed_in else None
    if "send" in verbs:
        return None
    entries = stored(commit)
    targets = [intent.target for intent in commit.intents if intent.verb == "change"]
    name = next(filter(None, [*(entry.text for entry in entries if entry.is_name), *targets]), entries[0].text)
    place = [words for intent in commit.intents if intent.verb != "click" for words in (intent.thing, intent.place)]
    quest = Quest(place, [name], [entry.text for entry in entries if entry.text != name], anywhere=True)
    return looks.next_look(quest, story, patient=effect(story).kind in ("lost", "idle"))


def _texts(term: Term | None) -> list[str]:
    return [term.text] if term else []
