"""What the customer must do through the UI to make a Given true."""

import re
from dataclasses import dataclass

from behave_vdd.contract.grammar import Memory, deeds_of, read_goal
from behave_vdd.contract.grammar.patterns import fits, match, starts, worded
from behave_vdd.contract.grammar.statements import Statement
from behave_vdd.contract.grammar.subjects import split_subject, unwrapped, without_lead_in
from behave_vdd.contract.model import Clause
from behave_vdd.contract.people import People
from behave_vdd.contract.plan import Intent, Plan
from behave_vdd.language.function_words import AUXILIARIES, DETERMINERS, OBJECT_PRONOUNS
from behave_vdd.language.nouns import among
from behave_vdd.language.scanning import Tokens, covered, outline
from behave_vdd.language.verbs import OFF_SCREEN, STATIVE, base_form, is_participle
from behave_vdd.language.words import listed, singular

_BE = r"(?:(?:am|is|are|have been|has been|have|has|was) )?(?:(?:already|currently|now|still|also|just) )?"
_JOINT = r"(?:^|(?:, )?(?:and|who|but|so) (?:(?:i|we|he|she|they) )?|, )"
_SIGNED_OUT = re.compile(
    rf"{_JOINT}{_BE}(?:not (?:yet )?(?:signed|logged)[ -](?:in|on)|(?:signed|logged)[ -](?:out|off)|not authenticated)"
    r"(?: yet| anywhere)?(?= ,| and| of| to|$)|\b(?:signed|logged)-out\b"
)
_SIGNED_IN = re.compile(
    rf"{_JOINT}{_BE}(?P<rest>(?:(?:sign|log)(?:s|ed|ged)? (?:back )?(?:in|on|into)|authenticated)\b.*)"
    r"|\b(?:signed|logged)[ -]in (?=\w)"
)
_PLACE = re.compile(
    rf"{_JOINT}(?:(?:am|is|are) )?(?:(?:already|currently|now|still|back) )?"
    r"(?:(?:working )?(?:on|at|in|inside)|viewing|looking at|browsing(?! as| anonymously| without)|reading) "
    r"(?P<rest>.+)"
)
# One can be on or in these with no browser at all.
_ELSEWHERE = listed("""team, staff, committee, board, department, crew, holiday, vacation, leave, duty, call, shift,
    trip, train, road, move, go, office, home, work, meeting, conference, hurry, rush, charge, need, mood, process,
    middle, lookout, market, budget, deadline, plan, trial, desk, job, week, day, year, town, city, country, club,
    rota""")
_IN_BASKET = "(have|has) [already] <! added|put|placed|no|nothing> {it} in (my|the) [shopping] (cart|basket|bag)"
_LONG_AGO = re.compile(r"\b(?:already|previously|earlier|once|before|ago|last \w+|in the past|never|yesterday|been)\b")
# Said in the present, these describe a habit or a duty: "I write the newsletter".
_HABITS = STATIVE | listed("share, run, use, like, know, plan, follow, see, organise, organize, moderate, review, read")
_HABITS |= listed("rent, track, deliver, donate, sell")
_SENSES_OF_A_STORY = ("", "other", "search", "find-out", "use", "move", "return", "submit")


@dataclass
class Preconditions:
    clause: Clause
    memory: Memory
    people: People

    def of(self, tokens: Tokens) -> Plan | None:
        """None if nothing needs doing."""
        subject, predicate = split_subject(tokens)
        steps = self._session(predicate)
        place = self._place(predicate, follows_a_sign_in=bool(steps))
        steps += [self._goal(worded("i go to") + place)] if place else []
        if slots := match(_IN_BASKET, predicate):
            steps.append(self._goal(worded("i put {it} in the cart", **slots)))
        is_customer = self.people.is_customer(subject) or "password" in outline(predicate)
        if not steps and not self.clause.surface and is_customer and _is_deed(tokens, predicate):
            steps.append(self._goal(tokens))
        if not steps:
            return None
        unread = " ".join(step.unread for step in steps).strip()
        return Plan(intents=[intent for step in steps for intent in step.intents], unread=unread)

    def _goal(self, tokens: Tokens) -> Plan:
        return read_goal(tokens, self.memory, table=self.clause.sentence.table, doc=self.clause.sentence.doc)

    def _session(self, predicate: Tokens) -> list[Plan]:
        said = outline(predicate)
        plain_sign_in = [Plan(intents=[Intent(verb="sign-in", words="sign in")])]
        if found := _SIGNED_IN.search(said):
            if not (rest := covered(predicate, found, "rest")):
                return plain_sign_in
            return [self._goal(worded("i") + rest[: self._end_of_sign_in(rest)])]
        if _SIGNED_OUT.search(said):
            return [Plan(intents=[Intent(verb="sign-out", words="be signed out")])]
        is_a_role = self.clause.person in self.people.roles and not self.clause.lens
        return (
            plain_sign_in
            if is_a_role and re.match(r"(?:am|is) (?:acting as )?(?:the |an? )?\S+(?: \S+)?(?:$| on| and)", said)
            else []
        )

    def _end_of_sign_in(self, rest: Tokens) -> int:
        """Where the sentence goes on to say something else about the customer."""
        for at in range(2, len(rest)):
            if self.clause.surface and rest[at].word in ("on", "from") and starts("{word} (a|my|the)", rest[at:]):
                return at
            if rest[at].word not in (",", "and", "who", "but"):
                continue
            after = without_lead_in(split_subject(without_lead_in(rest[at + (rest[at].word != ",") :]))[1])
            word = after[0].word if after else ""
            is_a_state = word in AUXILIARIES or (singular(word) in _HABITS and not after[0].capital)
            if is_a_state or _PLACE.match(outline(after)):
                return at
        return len(rest)

    def _place(self, predicate: Tokens, follows_a_sign_in: bool) -> Tokens:
        said = outline(predicate)
        if slots := match("(have|has) {it} open [in my browser]", predicate):
            return slots["it"]
        found = None if self.clause.surface else _PLACE.search(said)
        if not found or (found.start() and not follows_a_sign_in and not re.match(r"(?:am|is) an? ", said)):
            return ()
        if said[found.start()] == "," and not follows_a_sign_in:
            return ()
        place = covered(predicate, found, "rest")
        head = next((at for at, token in enumerate(place) if token.word in ("of", "for", "and", "at", ",")), len(place))
        is_elsewhere = any(among(token.word, _ELSEWHERE) for token in place[:head][-1:] + place[:1]) or (
            len(place) == 1 and place[0].capital
        )
        is_a_screen = any(token.quoted or token.word in ("page", "screen") for token in place)
        return () if is_elsewhere and not is_a_screen else place


def _is_deed(tokens: Tokens, predicate: Tokens) -> bool:
    """The customer does it now, or has just done it. What they did long ago, or elsewhere, is part of the world."""
    statement, predicate = deeds_of(tokens)[0], without_lead_in(predicate)
    if not predicate or not statement.verb:
        return False
    first, verb_as_written = predicate[0].word, unwrapped(predicate)[0][0].word
    is_named = any(token.literal for token in statement.rest)
    if statement.sense in ("sign-in", "sign-out", "sign-up"):
        return (first in ("have", "has") and not _LONG_AGO.search(outline(predicate))) or _is_present(first)
    if first in ("have", "has", "am", "is", "are"):
        is_done_here = statement.sense not in _SENSES_OF_A_STORY and statement.verb not in OFF_SCREEN - {"make"}
        is_under_way = verb_as_written.endswith("ing") and statement.verb in ("edit", "create", "add", "check out")
        is_recent = is_participle(verb_as_written) and first in ("have", "has")
        is_particular = is_named or statement.sense in ("open", "click", "add")
        return is_under_way or (
            is_recent and is_done_here and is_particular and not _LONG_AGO.search(outline(predicate))
        )
    if not _is_present(first):
        return statement.sense == "open"
    if statement.verb == "follow":
        return is_named or fits("... link ...", statement.rest)
    is_a_habit = statement.verb in _HABITS or (not is_named and _is_general(statement))
    return not is_a_habit and (bool(statement.sense) or (is_named and fits("{text} {rest}", statement.rest)))


def _is_present(word: str) -> bool:
    base = base_form(word) or singular(word)
    return word in (base, base + "s", base + "es", base[:-1] + "ies") and word not in AUXILIARIES | {"want", "need"}


def _is_general(statement: Statement) -> bool:
    """ "I write articles" and "I write for the blog" tell who the customer is."""
    words = outline(statement.rest)
    if statement.sense in ("open", "search", "click", "reload", "return", "wait", "buy") or not words:
        return False
    has_one_object = statement.rest[0].word in DETERMINERS | OBJECT_PRONOUNS or statement.rest[0].capital
    return not has_one_object or bool(re.search(r"\b(?:every|often|for a living)\b", words))
