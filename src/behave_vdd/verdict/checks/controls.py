"""Criteria about a control, and about what the product will not let the customer do."""

import re

from behave_vdd.contract.expectation import Offered, Refused, Shown, Term
from behave_vdd.evidence.events import StepEnded
from behave_vdd.evidence.page import RECORD_KINDS, Control
from behave_vdd.language.lexicon import mentions, same_meaning, says
from behave_vdd.verdict.checks.findings import met, seen, settled, undecided, unmet, where
from behave_vdd.verdict.checks.matching import contains, equals, found, is_number
from behave_vdd.verdict.checks.messages import errors, messages
from behave_vdd.verdict.checks.sightings import Sighting, sightings
from behave_vdd.verdict.checks.sought import speaks_of_a_part
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.finding import Finding

_ROLES = {
    "button": ("button", "link", "menuitem"), "link": ("link", "button", "menuitem", "tab"), "tab": ("tab", "link"),
    "checkbox": ("checkbox", "radio", "switch"),
}  # fmt: skip
_SAYS_NO = re.compile(
    r"\b(?:can ?not|can't|not (?:allowed|permitted|able|possible)|only (?:an? |the )?\w+ (?:can|may)|declined|refused"
    r"|rejected|permission|read-only)\b",
    re.IGNORECASE,
)
_LEFT_OUT = re.compile(r"\b(?:required|fill (?:in|out) this|(?:not|can't) be (?:blank|empty))\b", re.IGNORECASE)


def judge_offered(check: Offered, story: Story) -> Finding:
    entered = (
        check.state in ("holds", "checked")
        and any(commit.means_to_keep for commit in story.recent)
        and not errors(story)
    )
    views = story.lasting if entered else [story.current] if story.current else []
    for view in views:
        if controls := _named(check, view):
            answers = [_has_state(check, control, story) for control in controls]
            if len(set(answers)) > 1 and check.state not in ("present", "enabled"):
                return undecided(
                    f'Several controls are called "{check.name}", and they differ.', view.cite(*controls[:2])
                )
            control = controls[answers.index(any(answers))]
            return settled(any(answers) != check.negated, view.cite(control, quote=_described(control)))
    if check.state in ("present", "enabled") and views and views[0].proves_absence:
        view = views[0]
        if any(
            mentions(f"{c.name} {c.hints}", check.name) >= 0.8
            for c in view.page.controls
            if c.visibility != "hidden" or c.opener
        ):
            return undecided(
                f'Something like "{check.name}" is at {where(view.page.url)}. Quote its exact label.', view.cite()
            )
        saw = f'There is no "{check.name}" at {where(view.page.url)}.'
        return met(view.cite(), saw) if check.negated else unmet(saw, view.cite())
    return undecided(f'Found no control called "{check.name}". Quote its label as the page shows it.')


def judge_refused(check: Refused, story: Story) -> Finding:
    """It takes the product's own no, or the thing's own page without the control. Getting lost proves nothing."""
    view = story.current
    if not view:
        return undecided("No page was seen.")
    tried = next(iter(story.intents[-1:]), None)
    action = check.action or ((tried.words or tried.verb) if tried else "")
    target = check.target or (tried.target if tried else "")
    attempted = (
        not check.action
        or any(mentions(f"{i.words} {i.verb} {i.target}", check.action) >= 0.8 for i in story.intents)
        or check.action in ("access", "open", "view", "enter", "reach", "use", "get", "proceed", "continue")
    )
    if attempted and (refusal := _refusal(check, story)):
        return refusal
    if attempted and story.recent and not errors(story):
        said = next((message for message in messages(story) if message.tone == "success"), None)
        if said:
            return unmet(f"It went through: saw {seen(said.cited)}.", said.cited)
        return undecided(
            "The attempt was sent, and the product neither refused nor confirmed it. Say what should stay as it is.",
            view.cite(),
        )
    if attempted and _was_let_in(story, view):
        return unmet(f"It went through: saw {seen(view.cite())}.", view.cite())
    return _not_offered(check, action, target, story)


def _refusal(check: Refused, story: Story) -> Finding | None:
    view = story.current
    assert view
    said = [
        *errors(story),
        *(
            m
            for m in messages(story)
            if m.tone != "success"
            and (m.marked or len(m.text) < 120)
            and (_SAYS_NO.search(m.text) or says(m.text, "no-access"))
        ),
    ]
    if (view.page.status or 0) >= 500 or any((r.status or 0) >= 500 for commit in story.recent for r in commit.writes):
        return unmet("The server failed instead of refusing.", view.cite())
    on_purpose = re.search(
        r"\b(?:without|empty|blank|missing|no)\b", " ".join(goal.sentence.text for goal in story.goals)
    )
    literal = any(intent.verb in ("click", "submit", "press-key") for intent in story.intents)
    for message in said:
        if message.text.startswith("HTTP 404") and not any(intent.verb == "visit" for intent in story.intents):
            continue
        if _LEFT_OUT.search(message.text) and not (on_purpose or literal):
            return undecided(
                f"Saw {seen(message.cited)}: the form was incomplete, which is not the refusal meant.", message.cited
            )
        return met(message.cited, f"Refused with {seen(message.cited)}.")
    denied = (
        r
        for acted in story.actions
        if acted.seq > story.began
        for r in story.requests_of(acted)
        if r.writes and r.status in (401, 402, 403)
    )
    if request := next(denied, None):
        return met(view.cite(), f"{request.method} {where(request.url)} was refused with HTTP {request.status}.")
    asks = any(c.input_type == "password" and c.visibility == "visible" for c in view.page.controls)
    if asks and any(intent.verb == "visit" for intent in story.intents[-1:]):
        return met(view.cite(), f"The product asked for a password instead, at {where(view.page.url)}.")
    return None


def _was_let_in(story: Story, view: View) -> bool:
    ended = [end for end in story.pack.all(StepEnded) if story.goals and end.step == story.goals[-1].index]
    last = story.intents[-1] if story.intents else None
    if not last or not ended or ended[0].ending != "done" or not view.proves_absence:
        return False
    if last.verb == "sign-in":
        return any(says(control.name, "sign-out") for control in view.page.controls)
    return (last.verb == "visit" and last.target.rstrip("/") in view.page.url and "?" not in view.page.url) or (
        last.verb == "open" and view.is_place(last.target)
    )


def _not_offered(check: Refused, action: str, target: str, story: Story) -> Finding:
    thing = check.thing or next((intent.thing for intent in reversed(story.intents)), "")
    views = [
        view
        for view in dict.fromkeys([*story.passed, *filter(None, [story.current]), *story.fresh])
        if view.proves_absence
    ]
    if target:
        shown = [s for view in views for s in sightings(Shown(subject=Term(text=target)), view, story.today)]
        places = [(s.view, _controls_of(s), _opens_further(s, target, shown)) for s in shown]
    else:
        places = [(view, view.page.controls, False) for view in views if thing and view.has_place(thing)]
    ways = [(view, c) for view, controls, _ in places for c in controls if not c.editable and _offers(c, action)]
    if usable := next(((view, c) for view, c in ways if not c.disabled), None):
        return undecided(
            f'"{usable[1].name}" is offered, and using it was not refused. Start with "When I try to {action} …".',
            usable[0].cite(usable[1]),
        )
    if ways:
        return met(ways[0][0].cite(ways[0][1]), f'"{ways[0][1].name}" is disabled at {where(ways[0][0].page.url)}.')
    unnamed = any(c.role == "button" and not c.name and not c.hints for _, controls, _ in places for c in controls)
    known = says(action, "delete", "change", "create", "consequential", "download", "upload") or action == "invite"
    if places and known and not unnamed and not any(further for _, _, further in places):
        view = places[-1][0]
        return met(
            view.cite(quote=target), f'{where(view.page.url)} shows "{target or thing}" and offers no way to {action}.'
        )
    return undecided("Saw no refusal, and not the page on which it would be offered. Add a step that opens that page.")


def _controls_of(sighting: Sighting) -> list[Control]:
    """Its own controls, and those of the page that belong to no other record."""
    page = sighting.view.page
    own = {region.id for region in page.around(sighting.texts[0])}
    return [
        c
        for c in page.controls
        if sighting.own_page or not (record := page.enclosing(c, *RECORD_KINDS)) or record.id in own
    ]


def _opens_further(sighting: Sighting, target: str, shown: list[Sighting]) -> bool:
    """The thing has a page or menu of its own that nobody has seen."""
    page = sighting.view.page
    has_page = any(c.role == "link" and equals(c.name, target) and c.href != page.url for c in page.controls)
    return has_page and not any(other.own_page for other in shown)


def _offers(control: Control, action: str) -> bool:
    return mentions(control.name or control.hints, action) >= 0.8 or (
        not any(map(str.isalpha, control.name)) and mentions(control.hints, action) >= 0.8
    )


def _named(check: Offered, view: View) -> list[Control]:
    shown = [control for control in view.page.controls if control.visibility != "hidden"]
    if check.role == "form":
        return [
            c
            for c in shown
            if c.form is not None
            and c.role == "button"
            and (
                mentions(c.name, check.name) >= 0.8
                or mentions(f"{c.heading} {view.page.regions[c.form].name}", check.name) >= 0.8
            )
        ]
    lists = [c for c in shown if check.role == "option" and any(equals(option, check.name) for option in c.options)]
    if lists:
        return [c.model_copy(update={"selected": equals(c.value, check.name)}) for c in lists]
    fitting = [
        c for c in shown if (c.editable if check.role == "field" else c.role in _ROLES.get(check.role, (c.role,)))
    ]
    exact = [control for control in fitting if equals(control.name, check.name)]
    return exact or [c for c in fitting if same_meaning(c.name, check.name) or contains(c.name, check.name)]


def _has_state(check: Offered, control: Control, story: Story) -> bool:
    return {
        "present": True,
        "enabled": not (control.disabled or control.readonly),
        "checked": bool(control.checked),
        "selected": control.selected or bool(control.checked),
        "empty": not control.value,
        "holds": _holds(control, check.value, story),
        "offers": any(equals(option, check.value) for option in control.options),
    }[check.state]


def _holds(control: Control, value: str, story: Story) -> bool:
    is_all = found(Term(text=control.value), value, story.today) or is_number(Term(text=value)) or control.multiple
    return found(Term(text=value), control.value, story.today) and (is_all or speaks_of_a_part(story))


def _described(control: Control) -> str:
    states = ["disabled"] * control.disabled + {True: ["checked"], False: ["not checked"], None: []}[control.checked]
    return " ".join(
        [control.name + (f": {control.value}" if control.value else ""), *(f"({state})" for state in states)]
    )
