"""What the grammar's rules share: the values of one sentence, and what its pronouns can point back to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from behave_vdd.contract.criteria.wording import VALUE, Unreadable, Wording
from behave_vdd.contract.expectation import Check, Mailed, Saved, Shown, Term
from behave_vdd.contract.model import Clause
from behave_vdd.contract.plan import Intent
from behave_vdd.language.lexicon import KINDRED, SYNONYM, mentions
from behave_vdd.language.nouns import PEOPLE, ends_in
from behave_vdd.language.words import singular

ACTOR = rf"(?:I|we|you|he|she|they|(?:the|an?|my|that|this) (?:\w+ )?\w+|(?-i:[A-Z]\w+)|{VALUE})"
NOT = r"(?P<not>not )?"
SEES = (
    r"(?:can (?P<cannot>not )?)?(?:sees?|saw|finds?|notices?|views?|reads?|observes?|spots?|gets?|receives?"
    r"|is (?:shown|given|offered|presented with))"
)
SHOWN = r"(?:shown|displayed|visible|present|given|raised|reported|there|offered|seen|found)"
HERE = r"(?: (?:on|in) (?:the |this )?(?:page|screen))?"
_NAMELESS_VERBS = (
    "sign-in",
    "sign-out",
    "recover",
    "click",
    "fill",
    "select",
    "check",
    "uncheck",
    "press-key",
    "visit",
)


@dataclass(frozen=True)
class Topic:
    """Something that the scenario has spoken of."""

    thing: str = ""
    name: Term | None = None
    place: str = ""


@dataclass
class Reading(Wording):
    earlier: Sequence[Clause] = ()
    checks: list[Check] = field(default_factory=list)  # from the earlier parts of this sentence

    @property
    def intents(self) -> list[Intent]:
        """The latest first."""
        return [intent for clause in self.earlier if clause.plan for intent in clause.plan.intents][::-1]

    @property
    def topics(self) -> list[Topic]:
        """The latest first."""
        said: list[Check | Intent] = []
        for clause in self.earlier:
            said += clause.plan.intents if clause.plan else clause.expectation.checks if clause.expectation else []
        return [topic for part in reversed([*said, *self.checks]) if (topic := _topic(part))]

    @property
    def last_check(self) -> Check | None:
        before = self.earlier[-1].expectation if self.earlier else None
        return next(reversed(self.checks or (before.checks if before else [])), None)

    def with_owner_named(self, phrase: str) -> str:
        """Where the customer is "I", "her balance" is that of the person last named, and "their" may be a firm's."""
        pronoun, _, rest = phrase.partition(" ")
        goals = [clause.sentence.text for clause in self.earlier if clause.role == "goal"]
        if pronoun.lower() not in ("his", "her", "their") or not all(goal.startswith("I ") for goal in goals):
            return phrase
        named = [topic for topic in self.topics if topic.name and not isinstance(self.last_check, Mailed | Saved)]
        people = [topic for topic in named if not topic.thing or ends_in(topic.thing, PEOPLE)]
        owner = next(iter(people or named * (pronoun.lower() == "their")), None)
        if not (owner and owner.name):
            return phrase
        return f"its {rest}" if owner == self.topics[0] else f"{self.hold(owner.name.text)}'s {rest}"

    def it(self) -> Topic:
        if isinstance(self.last_check, Mailed | Saved):
            raise Unreadable
        return next(iter(self.topics), Topic())

    def given(self, label: str, *, old: bool) -> str:
        """What "the new title" or "the old title" is."""
        for intent in self.intents:
            for value in intent.values:
                is_name = value.kind == "name" and label in ("name", "title")
                if is_name or mentions(f"{value.field} {value.kind}", label) >= SYNONYM:
                    return value.text if not old else value.old or (intent.target if is_name else "")
        return ""

    def owner_of(self, label: str) -> Topic | None:
        """Whose "the price" is: that of the thing whose price a goal set."""
        for intent in self.intents:
            if intent.verb in ("create", "change") and any(mentions(v.field, label) >= SYNONYM for v in intent.values):
                topic = _topic(intent)
                return topic if topic and topic.name else None
        return None

    def with_parents_named(self, phrase: str) -> str:
        """After a payment against invoice "A-1", `the invoice` is `the invoice "A-1"`."""
        for intent in self.intents:
            if intent.place and intent.place_kind and intent.verb not in _NAMELESS_VERBS:
                kind, phrase = f"the {intent.place_kind}", re.sub("^th(?:at|is) ", "the ", phrase)
                if phrase == kind or phrase.startswith(f"{kind}'s "):
                    return f"{kind} {self.hold(intent.place)}{phrase.removeprefix(kind)}"
        return phrase

    def me(self) -> str:
        """The name under which the customer signed in or up."""
        sessions = (intent.values for intent in self.intents if intent.verb in ("sign-in", "sign-up"))
        known = [value for values in (*sessions, *(clause.facts for clause in self.earlier)) for value in values]
        for kind in ("username", "email"):
            if name := next((value.text for value in known if value.kind == kind), ""):
                return name
        raise Unreadable

    @property
    def signed_in(self) -> bool:
        sessions = (intent.verb for intent in self.intents if intent.verb in ("sign-in", "sign-up", "sign-out"))
        knows_password = any(fact.kind == "password" for clause in self.earlier for fact in clause.facts)
        return next(sessions, "sign-in" if knows_password else "sign-out") != "sign-out"

    def the(self, thing: str) -> Topic | None:
        """What "the note" or "my comment" points back to."""
        wanted = singular(thing)
        for least in (1, KINDRED):
            for topic in self.topics:
                if topic.thing and mentions(topic.thing, wanted) >= least:
                    return topic
        return None


Handler = Callable[[re.Match[str], Reading], Sequence[Check]]


class Rules(list[tuple[str, Handler]]):
    """Patterns for one whole clause, tried in the order in which they are written."""

    def __call__(self, *patterns: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.extend((pattern, handler) for pattern in patterns)
            return handler

        return register


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiling them all takes longer than reading a whole feature, so each waits until it is needed."""
    return re.compile(pattern, re.IGNORECASE)


def part(found: re.Match[str], name: str) -> str:
    return (found.groupdict().get(name) or "").strip()


def negated(found: re.Match[str]) -> bool:
    return sum(bool(part(found, name)) for name in ("not", "cannot", "no")) % 2 == 1


def _topic(said: Check | Intent) -> Topic | None:
    if isinstance(said, Shown):
        return Topic(said.thing, said.subject, said.place) if said.subject else None
    if not isinstance(said, Intent) or said.verb in _NAMELESS_VERBS:
        return None
    names = [value.text for value in said.values if value.kind in ("name", "file")]
    if said.verb == "create" and not said.target:
        names += [value.text for kind in ("username", "body") for value in said.values if value.kind == kind]
    if names:
        return Topic(said.thing, Term(text=names[0]))
    if said.target and (said.quoted or said.verb != "open" or said.thing):
        return Topic(said.thing, Term(text=said.target, kind="exact" if said.quoted else "words"))
    return Topic(said.thing) if said.thing else None
