"""One intent being carried out, and the small moves that every kind of goal shares."""

from dataclasses import dataclass, field

from behave_vdd.contract.model import Clause
from behave_vdd.contract.plan import Intent, Value, ValueKind
from behave_vdd.customer.hands import Hands, Outcome
from behave_vdd.customer.scent import label, leads_away
from behave_vdd.evidence.actions import Click, Fill, Press, Visit
from behave_vdd.evidence.events import Acted, Announced, Frame, Purpose, Requested
from behave_vdd.evidence.page import Control, Page

DONE = Outcome("done")


class Halt(Exception):
    """Ends the errand from any depth."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.detail)
        self.outcome = outcome


def stuck(detail: str) -> Halt:
    return Halt(Outcome("stuck", detail))


def refused(detail: str) -> Halt:
    return Halt(Outcome("refused", detail))


def missing(detail: str) -> Halt:
    return Halt(Outcome("missing", detail))


def require_none(left: list[Value]) -> None:
    """A goal is not done while one of its values has found no field."""
    if left:
        raise stuck(f"No field was found for {left[0].field or left[0].text}.")


@dataclass
class Errand:
    hands: Hands
    clause: Clause
    intent: Intent
    exact_only: bool = False  # a model stands by for any name that does not match exactly
    tried_signing_in: bool = False
    sent: set[tuple[str, ...]] = field(default_factory=set)  # commits, so that none is sent twice

    @property
    def page(self) -> Page:
        return self.hands.page

    def known(self, *kinds: ValueKind) -> Value | None:
        """The newest fact of the first of these kinds that the person knows."""
        facts = self.hands.facts[::-1]
        return next((fact for kind in kinds for fact in facts if fact.kind == kind and fact.text), None)

    def learn(self, value: Value) -> None:
        if value.kind == "password":
            self.hands.recorder.secrets.add(value.text, "PASSWORD")
        self.hands.facts.append(value)

    def later_intents(self) -> list[Intent]:
        clauses = self.hands.contract.clauses[self.clause.index + 1 :]
        own = self.clause.plan.intents if self.clause.plan else []
        position = next((number for number, intent in enumerate(own) if intent is self.intent), len(own))
        return own[position + 1 :] + [intent for clause in clauses if clause.plan for intent in clause.plan.intents]

    def earlier_pages(self) -> list[Page]:
        """The last sight of each address that this person has seen, the oldest first."""
        recorder = self.hands.recorder
        own = (f for f in recorder.pack.all(Frame) if f.actor != "inspector" and f.person == recorder.person)
        return list({frame.page.url: frame.page for frame in own}.values())

    def current(self, control: Control) -> Control | None:
        """The same control in the latest frame, even if the page was drawn again."""
        same = self.page.control(control.ref)
        if same and same.role == control.role and (same.name == control.name or same.hints == control.hints):
            return same
        twins = [other for other in self.page.controls if identity(other) == identity(control)]
        return min(twins, key=lambda twin: abs(twin.order - control.order), default=None)

    def reach(self, control: Control) -> Control:
        if now := self.current(control):
            return now
        raise stuck(f'"{label(control)}" went away before it could be used.')

    def click(
        self, control: Control, purpose: Purpose = "navigate", *, confirm: bool = False, answer: str = ""
    ) -> Acted:
        acted = self.hands.do(Click(ref=self.reach(control).ref, confirm=confirm, answer=answer), purpose)
        if acted.error and purpose == "navigate" and leads_away(control) and control.visibility == "hidden":
            return self.hands.do(Visit(url=control.href))  # its menu would not open
        return acted

    def search(self, box: Control, query: str) -> Acted:
        box = self.reach(box)
        typed = self.hands.do(Fill(ref=box.ref, text=query), "search")
        now = self.current(box)
        return typed if typed.error or now is None else self.hands.do(Press(key="Enter", ref=now.ref), "search")

    def caused(self, acted: Acted) -> list[Requested | Announced]:
        """What the page requested and said since the action began."""
        events = self.hands.recorder.pack.events
        return [event for event in events if isinstance(event, Requested | Announced) and event.at >= acted.began]

    def wrote(self, acted: Acted) -> bool:
        return any(isinstance(event, Requested) and event.writes for event in self.caused(acted))


def identity(control: Control) -> tuple[str, str, str]:
    return control.role, label(control), control.href
