"""Criteria about what the product will not let the customer do."""

import re

from behave_vdd.contract.expectation import Refused, Shown, Term
from behave_vdd.evidence.events import StepEnded
from behave_vdd.evidence.page import RECORD_KINDS, Control, Text
from behave_vdd.language.lexicon import mentions, says
from behave_vdd.verdict.checks.despite import done_anyway
from behave_vdd.verdict.checks.findings import met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.matching import contains, equals
from behave_vdd.verdict.checks.messages import Message, errors, messages
from behave_vdd.verdict.checks.sightings import Sighting, sightings
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.trouble import CRASH, only_cautions
from behave_vdd.verdict.checks.views import View, names_place
from behave_vdd.verdict.finding import Finding

_SAYS_NO = re.compile(
    r"\b(?:can ?not|can't|not (?:allowed|permitted|able|possible)|only (?:an? |the )?\w+ (?:can|may)|declined|refused"
    r"|rejected|permission|read-only)\b",
    re.IGNORECASE,
)
# Any attempt could have met these, whatever it asked for.
_MISHAP = re.compile(
    r"\b(?:went wrong|(?:unexpected|unknown|network|server|internal) error|an error (?:has )?occurred|try again later"
    r"|(?:session|page) (?:has )?(?:expired|timed out)|timed out|csrf|too many requests|temporarily unavailable)\b",
    re.IGNORECASE,
)
_GIVES_A_REASON = re.compile(r"\b(?:already|must|invalid|incorrect|insufficient|denied|forbidden|in use)\b", re.I)
_OF_PAYING = re.compile(r"card|pay|declin|refus|reject|fund|bank|transaction|charge|HTTP 402", re.IGNORECASE)
_LEFT_OUT = re.compile(r"\b(?:required|fill (?:in|out) this|(?:not|can't) be (?:blank|empty))\b", re.IGNORECASE)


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
        return done_anyway(story) or refusal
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
            and not only_cautions(m.text)
        ),
    ]
    if (view.page.status or 0) >= 500 or any((r.status or 0) >= 500 for commit in story.recent for r in commit.writes):
        return unmet("The server failed instead of refusing.", view.cite())
    if crash := next((message for message in said if CRASH.search(message.text)), None):
        return unmet(f"The product broke instead of refusing: saw {seen(crash.cited)}.", crash.cited)
    beside_the_point = [message for message in said if _is_beside_the_point(message, check)]
    if beside_the_point:  # then a bare status says no more than they do
        said = [m for m in said if m not in beside_the_point and not m.text.startswith("HTTP ")]
        if not said:
            cited = beside_the_point[0].cited
            advice = 'If it is, write `I see an error saying "…"`.'
            return undecided(f"Saw {seen(cited)}, which need not be the refusal meant. {advice}", cited)
    if said and (row := _shown_all_the_same(view, story)):
        advice = 'Name what must stay hidden: `I should not see "…"`.'
        return undecided(f"Saw {seen(said[0].cited)}, but the page shows its data too. {advice}", view.cite(row))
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


def _is_beside_the_point(message: Message, check: Refused) -> bool:
    if check.thing == "card" and not _OF_PAYING.search(message.text):
        return True
    explained = _SAYS_NO.search(message.text) or _GIVES_A_REASON.search(message.text)
    return _MISHAP.search(message.text) is not None and (not explained or contains(message.text, "csrf"))


def _shown_all_the_same(view: View, story: Story) -> Text | None:
    """A cell of a table on the page that was to be shut. Being sent to another page is a refusal, whatever it lists."""
    if story.recent or not story.actions or not any(intent.verb in ("open", "visit") for intent in story.intents[-1:]):
        return None
    redirected = any(300 <= (request.status or 0) < 400 for request in story.requests_of(story.actions[-1]))
    known = any(earlier.address == view.address for earlier in story.views if earlier.frame.seq <= story.began)
    if redirected or known or names_place(view.names(via=False), "home"):
        return None
    return next((text for text in view.content if text.column and view.page.enclosing(text, "row")), None)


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
