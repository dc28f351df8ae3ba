"""The run up to one criterion: what was committed, what was there before, and what has been seen afresh since."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from urllib.parse import urlsplit

from behave_vdd.contract.expectation import Expectation, Term
from behave_vdd.contract.model import Clause, Contract
from behave_vdd.contract.plan import READ_ONLY, Intent
from behave_vdd.evidence.actions import Fill, Select, Upload
from behave_vdd.evidence.events import Acted, Announced, Frame, Looked, Requested, StepEnded
from behave_vdd.evidence.pack import Pack
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import begins_with, mentions, says
from behave_vdd.verdict.checks.matching import contains, found
from behave_vdd.verdict.checks.views import View, is_search

WRITING_VERBS = frozenset(
    {"sign-up", "create", "change", "delete", "add-to-basket", "buy", "upload", "send", "operate"}
)
# Dates with no year are compared within one year, and any year will do.
ANY_DAY = date(2000, 1, 1)


@dataclass(frozen=True)
class Entry:
    """A value that the scenario gave, and the customer put in a field."""

    text: str
    acted: Acted
    is_name: bool = False

    @property
    def field(self) -> Control:
        return self.acted.control or Control(ref="", role="textbox")

    @property
    def changed_nothing(self) -> bool:
        """The field held just this before."""
        typed, held = getattr(self.acted.action, "text", ""), self.field.value
        return found(Term(text=typed), held) and found(Term(text=held), typed)


@dataclass
class Commit:
    """An action that was meant to change something."""

    acted: Acted
    clause: Clause
    before: View
    after: View
    writes: list[Requested]
    entries: list[Entry] = field(default_factory=list)

    @property
    def intents(self) -> list[Intent]:
        return self.clause.plan.intents if self.clause.plan else []

    @property
    def label(self) -> str:
        return self.acted.control.name if self.acted.control else ""

    @property
    def means_to_keep(self) -> bool:
        """It should outlast the page. A click on "Calculate" or "Next" need not."""
        if any(intent.verb in WRITING_VERBS for intent in self.intents):
            return True
        if begins_with(self.label, "consequential", "create") or (self.writes and says(self.label, "save")):
            return True
        # Enter in a field sends what was typed. A page that then shows it may have done so on trust.
        sent = any(write.carried for write in self.writes) and self.acted.action.do == "press"
        return sent and any(contains(text.text, entry.text) for entry in self.entries for text in self.after.texts)


@dataclass
class Story:
    contract: Contract
    pack: Pack
    step: int
    expectation: Expectation = field(default_factory=lambda: Expectation(text=""))
    as_stranger: bool = False  # then only what was seen without the customer's session is fresh

    @property
    def today(self) -> date:
        return date.fromisoformat(self.expectation.today) if self.expectation.today else ANY_DAY

    @cached_property
    def views(self) -> list[View]:
        views = [View(frame, arrived=frame.fresh) for frame in self.pack.all(Frame)]
        searches: dict[bool, tuple[str, View | None]] = {}  # the customer's, and the inspector's
        for acted in self.pack.all(Acted):
            aside, action = acted.actor == "inspector", acted.action
            before = views[acted.before] if acted.before is not None else None
            if isinstance(action, Fill) and (acted.purpose == "search" or (acted.control and is_search(acted.control))):
                searches[aside] = action.text, before
            elif not _carries_on_searching(acted):
                searches.pop(aside, None)
            if acted.after is not None and acted.after < len(views):
                _note_way(views[acted.after], before, acted, *searches.get(aside, ("", None)))
        return views

    @cached_property
    def actions(self) -> list[Acted]:
        return [acted for acted in self.pack.all(Acted) if acted.actor != "inspector"]

    @cached_property
    def goals(self) -> list[Clause]:
        """The goals that this criterion follows, back to the criterion before them."""
        goals: list[Clause] = []
        for clause in reversed([self._clause(ended.step) for ended in self.pack.all(StepEnded) if ended.step >= 0]):
            if clause.role == "goal":
                goals.insert(0, clause)
            elif goals and clause.role in ("criterion", "rubric"):
                break
        return goals

    @property
    def intents(self) -> list[Intent]:
        return [intent for goal in self.goals if goal.plan for intent in goal.plan.intents]

    @cached_property
    def commits(self) -> list[Commit]:
        """All of the customer's, oldest first. Signing in, searching and set-up are not among them."""
        commits: list[Commit] = []
        filled: list[Acted] = []
        unsent: Commit | None = None
        for acted in self.actions:
            if acted.actor == "setup" or acted.error or acted.before is None or acted.after is None or acted.step < 0:
                continue
            if isinstance(acted.action, Fill | Select | Upload) and acted.purpose not in ("search", "sign-in"):
                filled.append(acted)
            commit = Commit(acted, self._clause(acted.step), self.views[acted.before], self.views[acted.after], [])
            commit.writes = [request for request in self.requests_of(acted) if request.writes]
            if _signs_in_or_out(commit):
                filled, unsent = [], None
            elif _is_commit(commit):
                commit.entries = self._entries(filled)
                commits.append(commit)
                filled, unsent = filled if acted.purpose == "enter" else [], None
            elif acted.purpose == "enter" and any(intent.verb in WRITING_VERBS for intent in commit.intents):
                commit.entries, unsent = self._entries(filled), commit
        # Some pages keep what is entered with no button and no request. It has to outlast the page all the same.
        if unsent and not any(commit.clause is unsent.clause for commit in commits) and self._is_done(unsent.clause):
            commits.append(unsent)
        return commits

    @cached_property
    def recent(self) -> list[Commit]:
        """The commits of `goals`."""
        return [commit for commit in self.commits if commit.clause in self.goals]

    @cached_property
    def looks(self) -> list[Looked]:
        """The inspector's answers since the customer last acted."""
        since = (look for look in self.pack.all(Looked) if look.seq > self._settled and look.person == self.person)
        return [look for look in since if look.request.as_stranger == self.as_stranger]

    @cached_property
    def current(self) -> View | None:
        """The page that the customer is on."""
        watched = {frame for look in self.pack.all(Looked) if look.request.watch for frame in look.frames}
        own = (
            v for v in reversed(self.views) if v.frame.actor != "inspector" or v.frame.id not in self._side - watched
        )
        return next((view for view in own if view.frame.person == self.person), None)

    @cached_property
    def fresh(self) -> list[View]:
        """Pages loaded anew since the last commit showed its result. Only they show what the product kept."""
        seen: list[View] = []
        if (current := self.current) and self.commits and not self.as_stranger:
            since = self.views[self.commits[-1].after.frame.id + 1 : current.frame.id + 1]
            seen += [current] * any(view.frame.fresh and view.frame.id not in self._side for view in since)
        for look in self.looks:
            looked = [self.views[frame] for frame in look.frames if not look.request.watch]
            outdated = {view.screen for view in looked} if look.request.poll else set()
            seen = [view for view in seen if view.screen not in outdated] + looked
        return seen

    @property
    def lasting(self) -> list[View]:
        """The pages that show how things stand: after a write, only fresh ones."""
        if self.expectation.after_reload or any(commit.means_to_keep for commit in self.recent):
            return self.fresh
        return list(dict.fromkeys([*filter(None, [self.current]), *self.fresh]))

    @cached_property
    def passed(self) -> list[View]:
        """What the customer saw during `goals`, since their last commit."""
        start = self.recent[-1].after.frame.id if self.recent else 0
        steps = {goal.index for goal in self.goals}
        return [view for view in self.views[start:] if view.frame.step in steps and view.frame.actor != "inspector"]

    @cached_property
    def asked(self) -> View | None:
        """The page on which the last commit was made or, with none, the last action."""
        if self.recent:
            return self.recent[-1].before
        last = next((acted for acted in reversed(self.actions) if acted.purpose != "dismiss"), None)
        return self.views[last.before] if last and last.before is not None else None

    @property
    def narrowed(self) -> bool:
        """The last goal searched or filtered a list."""
        last = next(reversed(self.intents), None)
        if not last or self.recent:
            return False
        searched = last.verb == "search" and begins_with(last.words, "search") and last.words != "look up"
        return searched or last.words in ("filter", "narrow")

    @property
    def was_never_tried(self) -> bool:
        """The last goal was to be refused, and the customer found no control with which to attempt it."""
        endings = (end.ending for end in self.pack.all(StepEnded) if self.goals and end.step == self.goals[-1].index)
        return not self.recent and "missing" in endings and any(i.expects_refusal for i in self.intents[-1:])

    @property
    def may_be_lost(self) -> bool:
        """The last action failed, or nothing shows that the customer's page is the one that the goal was to reach."""
        if any(acted.error for acted in self.actions[-1:] if acted.purpose != "dismiss"):
            return True
        last, view = next(reversed(self.intents), None), next(reversed(self.passed), self.current)
        if not last or not view or not last.target:
            return False
        if last.verb == "search":  # to look something up may mean to open it too
            return not begins_with(last.words, "search") or last.words == "look up"
        names = f"{view.names()} {' '.join(text.text for text in view.content if text.kind == 'heading')}"
        return last.verb in ("open", "find-out") and (bool(view.query) or mentions(names, last.target) < 0.5)

    def before(self, commit: Commit) -> list[View]:
        """Pages that cannot yet show this commit's work, not even as a preview of what was typed."""
        own = [other for other in self.commits if other.clause is commit.clause or other is commit]
        entering = [entry.acted for entry in own[0].entries]
        entering += [acted for acted in self.actions if acted.step == commit.clause.index and acted.purpose == "enter"]
        typed = min([own[0].before.frame.id, *(acted.before or 0 for acted in entering)])
        # Typing may save a draft. The inspector's look comes after that, and before the button that saves the thing.
        pressed = next((other for other in own if other.acted.purpose == "commit"), own[0])
        early = self.views[: pressed.after.frame.id]
        return [view for view in early if view.frame.id <= typed or view.frame.id in self._side]

    def author(self, terms: list[Term]) -> Commit | None:
        """The last commit that entered one of these values."""
        entered = (c for c in reversed(self.commits) if any(self._gave(e, term) for e in c.entries for term in terms))
        return next(entered, None)

    def requests_of(self, acted: Acted) -> list[Requested]:
        """The product's own requests from the start of an action until the next one that is not a wait."""
        start = max((earlier.seq for earlier in self.actions if earlier.seq < acted.seq), default=-1)
        later = (other for other in self.actions if other.seq > acted.seq and other.action.do != "wait")
        following = next((other.began for other in later), float("inf"))
        started = (request for request in self.requests if request.seq > start and request.at >= acted.began)
        return [request for request in started if request.seq < acted.seq or request.at < following]

    @cached_property
    def requests(self) -> list[Requested]:
        """Not other sites', not the inspector's own, and not those that we blocked."""
        sites = {_site(view.page.url) for view in self.views}
        return [
            request
            for request in self.pack.all(Requested)
            if not request.ours
            and (request.actor != "inspector" or request.writes)
            and (request.resource == "document" or request.carried or _site(request.url) in sites)
        ]

    def announced(self, since: int) -> list[Announced]:
        said = (event for event in self.pack.all(Announced) if event.seq > since and event.actor != "inspector")
        return [event for event in said if event.channel in ("toast", "dialog") and not event.ours]

    @cached_property
    def began(self) -> int:
        """The last event before `goals`."""
        steps = {goal.index for goal in self.goals}
        return next((event.seq for event in self.pack.events if event.step in steps), 0) - 1

    @property
    def settled_at(self) -> float:
        """When the customer last acted. "Within …" counts from here."""
        return self.pack.events[self._settled].at if self._settled >= 0 else 0

    @cached_property
    def _settled(self) -> int:
        team = {clause.index for clause in self.contract.having("team") if clause.sentence.kind != "then"}
        moves = [ended.seq for ended in self.pack.all(StepEnded) if ended.step in team]
        return max([*moves, *(acted.seq for acted in self.actions)], default=-1)

    @cached_property
    def _side(self) -> set[int]:
        return {frame for look in self.pack.all(Looked) for frame in look.frames}

    @cached_property
    def person(self) -> str:
        return self.pack.events[-1].person if self.pack.events else ""

    def _is_done(self, clause: Clause) -> bool:
        return any(end.step == clause.index and end.ending == "done" for end in self.pack.all(StepEnded))

    def _clause(self, step: int) -> Clause:
        return self.contract.clauses[step]

    def _gave(self, entry: Entry, term: Term) -> bool:
        return term.kind in ("exact", "words") and (
            found(term, entry.text, self.today) or contains(term.text, entry.text)
        )

    def _entries(self, filled: list[Acted]) -> list[Entry]:
        entries: dict[str, Entry] = {}
        for acted in filled:
            action, clause = acted.action, self._clause(acted.step)
            typed = action.file if isinstance(action, Upload) else getattr(action, "text", "")
            if acted.control and (acted.control.input_type == "password" or is_search(acted.control)):
                continue
            intents = clause.plan.intents if clause.plan else []
            given = [value for intent in intents for value in intent.values if value.kind not in ("password", "totp")]
            for value in given:
                if found(Term(text=value.text), typed, self.today):
                    entries[value.text] = Entry(value.text, acted, value.kind in ("name", "file"))
            sentence = clause.sentence
            script = " ".join([sentence.text, sentence.doc, *(cell for row in sentence.table for cell in row)])
            known = any(fact.text == typed for other in self.contract.clauses for fact in other.facts)
            if contains(script, typed) or known:
                entries.setdefault(typed, Entry(typed, acted))
        return list(entries.values())


def _note_way(view: View, before: View | None, acted: Acted, query: str, unsearched: View | None) -> None:
    """How the page came to be on the screen."""
    moved = before is not None and before.page.url != view.page.url
    view.query, view.arrived = query, view.arrived or (moved and acted.purpose == "navigate")
    if query:
        same_words = unsearched is not None and _content_of(unsearched) == _content_of(view)
        view.has_results = not same_words or (unsearched is not None and unsearched.page.url != view.page.url)
    if acted.purpose == "dismiss" and before:
        view.via, view.arrived = before.via, before.arrived
    elif acted.purpose == "navigate" and acted.control and acted.control.role in ("link", "tab", "menuitem"):
        view.via = acted.control.name


def _content_of(view: View) -> list[str]:
    return [text.text for text in view.page.texts if not view.page.enclosing(text, "nav")]


def _is_commit(commit: Commit) -> bool:
    acted = commit.acted
    if acted.purpose in ("search", "dismiss", "backtrack") or commit.after.query:
        return False
    if acted.purpose == "commit":
        return True
    # A tick or a plain link can save by itself. While a goal only reads, writes are the page's own housekeeping.
    reads_only = commit.intents and all(intent.verb in READ_ONLY for intent in commit.intents)
    typing = isinstance(acted.action, Fill) and not any(request.carried for request in commit.writes)
    return bool(commit.writes) and not (reads_only or typing) and (acted.purpose == "enter" or not _follows_link(acted))


def _follows_link(acted: Acted) -> bool:
    return acted.control is None or (
        acted.control.role == "link" and not begins_with(acted.control.name, "consequential")
    )


def _signs_in_or_out(commit: Commit) -> bool:
    verbs = {intent.verb for intent in commit.intents}
    if commit.acted.purpose == "sign-in" or (verbs and verbs <= {"sign-in", "sign-out"}):
        return True
    return (
        commit.acted.purpose == "commit" and "sign-up" not in verbs and begins_with(commit.label, "sign-in", "sign-out")
    )


def _carries_on_searching(acted: Acted) -> bool:
    submits = acted.control is not None and acted.control.submits != "" and says(acted.control.name, "search")
    return acted.purpose in ("search", "dismiss") or acted.action.do in ("press", "wait", "scroll") or submits


def _site(url: str) -> str:
    """api.example.com and www.example.com are one product."""
    host = urlsplit(url).hostname or ""
    return host if host.replace(".", "").isdigit() else ".".join(host.split(".")[-2:])
