"""Reads a scenario into a contract. A step's role is what it says, whatever its keyword."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from behave_vdd.contract.bans import ban_on, split_ban
from behave_vdd.contract.criteria import read_expectation
from behave_vdd.contract.describing import reading_of, unread_problem
from behave_vdd.contract.forms import keep_forms_open
from behave_vdd.contract.givens import LENSES, read_given, read_lens
from behave_vdd.contract.grammar import Memory, deeds_of, mentions_of, read_goal, told
from behave_vdd.contract.grammar.asides import in_the_active
from behave_vdd.contract.grammar.subjects import split_subject
from behave_vdd.contract.limits import read_limit, read_rubric
from behave_vdd.contract.model import Clause, Contract, Lens, Script, Sentence
from behave_vdd.contract.people import People, people_of
from behave_vdd.contract.plan import Plan
from behave_vdd.errors import UsageError
from behave_vdd.language.scanning import Tokens, outline, scan
from behave_vdd.language.words import listed

LONGEST_STEP = 2000  # characters
MOST_WORDS = 150  # outside quotes

_LABEL = re.compile(r"\s*(?:[*-]\s+)?(goal|acceptance|context|constraint|out[\s-]of[\s-]scope|lens)\s*:\s*", re.I)
_LABEL_KINDS = {"goal": "when", "acceptance": "then"}
_CHECK = re.compile(
    r"(?:(?:should|must|can|will see|do not see|does not see|notices?|(?:am|is|are) (?:told|shown|redirected|taken))\b"
    r"|receives?\b(?! § (?:\w+ )?of §| the (?:purchase order|delivery|shipment) §)"  # goods are received by a deed
    r"|sees? (?!wh|how )|(?:verif(?:y|ies)|checks?|confirms?|ensures?|makes? sure|asserts?|expects?) (?:that|to)\b)"
)
_STATE = re.compile(
    r"(?:the|my|there|no|it|§)\b(?!.* (?:i|we|he|she|they) ).*\b(?:is|are|shows?|says?|appears?|contains?|has|lists?"
    r"|should)\b|§ (?:is|should|appears)"
)
# After "Then", these verbs state an outcome, though they could be deeds: "I find it in the list", "I pay £12".
_OUTCOME_VERBS = listed("""see, find, find out, learn, discover, know, land on, arrive, reach, get to, return, get back,
    get back in, get back into, regain, come back, keep, pay, join, start, begin, read, view, access, locate, leave,
    hold, continue, finish, complete, take, show, display, list, tell, make, verify, recover, end, stop, receive,
    track""")
_NEEDS_A_MODEL = "Only English is read without a model. Set `model` to run a scenario in another language."


def read_contract(script: Script, *, roles: Collection[str] = ()) -> Contract:
    sentences = _described(script) + script.sentences
    people = people_of([_classified(sentence) for sentence in sentences], roles)
    reader = _Reader(script, people, Memory(), [])
    for sentence in sentences:
        reader.clauses.append(reader.read(sentence))
    keep_forms_open(reader.clauses)
    for clause in reader.clauses:
        clause.reading = reading_of(clause)
    lenses = [clause.lens for clause in reader.clauses if clause.lens] + _tagged_lenses(script)
    return Contract(script=script, clauses=reader.clauses, lens=lenses[0] if lenses else "")


def read_sentence(sentence: Sentence, contract: Contract, *, roles: Collection[str] = ()) -> Clause:
    """The clause that would come next in the contract."""
    earlier = contract.clauses
    people = people_of([_classified(each) for each in (*(clause.sentence for clause in earlier), sentence)], roles)
    memory = Memory(
        mentions=[mention for clause in earlier for mention in clause.mentions],
        facts=[fact for clause in earlier for fact in clause.facts],
        intents=[intent for clause in earlier if clause.plan for intent in clause.plan.intents],
    )
    clause = _Reader(contract.script, people, memory, list(earlier)).read(sentence)
    clause.reading = reading_of(clause)
    return clause


@dataclass
class _Reader:
    script: Script
    people: People
    memory: Memory
    clauses: list[Clause]

    def read(self, sentence: Sentence) -> Clause:
        index = len(self.clauses)
        clause = Clause(index=index, sentence=sentence, role="team", person=self.people.persons[index])
        label, text = _labelled(sentence.text)
        kind, tokens = _classified(sentence)
        if sentence.team:
            clause.person = ""
        elif len(text) > LONGEST_STEP or len(tokens) > MOST_WORDS:
            clause.role = "unreadable"
            clause.problem = (
                f"This step is too long: the limit is {MOST_WORDS} words and {LONGEST_STEP} characters."
                " Split it, or put long text in a doc string."
            )
        elif self.script.language.partition("-")[0] != "en":
            self._foreign(clause, label, kind, text)
        else:
            self._english(clause, label, kind, text)
        self.memory.facts += clause.facts
        return clause

    def _english(self, clause: Clause, label: str, kind: str, text: str) -> None:
        tokens = scan(text)
        if label == "lens":
            clause.role, clause.lens = "lens", read_lens(tokens)
        elif limit := read_limit(tokens, kind):
            clause.role, clause.limit = "limit", limit
        elif label in ("constraint", "out of scope"):
            clause.role = "constraint" if label == "constraint" else "out of scope"
            clause.bans = [split_ban(tokens, "given")[2] or ban_on(tokens, text)]
        else:
            rest, role, ban = split_ban(tokens, kind)
            clause.role, clause.bans = role, [ban] if ban else []
            if rest or not ban:
                self._main(clause, label, kind, rest, text)

    def _main(self, clause: Clause, label: str, kind: str, tokens: Tokens, text: str) -> None:
        if clause.sentence.keyword.strip() == "*" and not label:
            kind = self._kind_of_bullet(clause, kind, tokens)
        tokens = in_the_active(tokens) if kind == "when" else tokens
        if kind == "given":
            self._given(clause, tokens, is_context=label == "context")
        elif (kind == "then" and (label or not self._is_action(clause, tokens))) or (
            kind == "when" and not label and _is_check(told(tokens).deeds)
        ):
            self._criterion(clause, text)
        else:
            self._goal(clause, tokens)

    def _kind_of_bullet(self, clause: Clause, inherited: str, tokens: Tokens) -> str:
        """A `*` step takes its kind from the one before, which says little about it."""
        if self._is_action(clause, tokens):
            return "when"
        return "then" if _CHECK.match(outline(split_subject(tokens)[1]) + " ") else inherited

    def _given(self, clause: Clause, tokens: Tokens, is_context: bool) -> None:
        subject, predicate = split_subject(tokens)
        if subject in ("i", "we") and re.match(r"(?:should|can) see |see ", outline(predicate)) and not is_context:
            self._criterion(clause, clause.sentence.text)
            return
        read_given(clause, tokens, self.memory, self.people)
        if clause.plan:
            self._explain(clause, tokens)
            return
        self.memory.mentions += clause.mentions
        if clause.role == "assumption" and self.script.project_has_steps and not is_context:
            clause.role = "unreadable"
            clause.problem = (
                "No step definition matches this Given, and it would only be assumed."
                " Correct it, or start it with `Context:` if it needs no set-up."
            )

    def _goal(self, clause: Clause, tokens: Tokens) -> None:
        clause.role = "goal"
        if re.match(r"(?:am|is|are) (?:on|at|in|(?:not |an? )?(?:signed|logged)) ", outline(split_subject(tokens)[1])):
            read_given(clause, tokens, self.memory, self.people)
            clause.role = "goal"
        clause.plan = clause.plan or read_goal(
            tokens, self.memory, table=clause.sentence.table, doc=clause.sentence.doc
        )
        self._explain(clause, tokens)

    def _explain(self, clause: Clause, tokens: Tokens) -> None:
        assert clause.plan
        clause.mentions = mentions_of(clause.plan.intents)
        knows_password = self.memory.fact("password") or any(fact.kind == "password" for fact in clause.facts)
        for intent in clause.plan.intents:
            if intent.verb != "sign-in":
                continue
            if clause.person in self.people.roles and not any(given.kind == "password" for given in intent.values):
                intent.values = []
            elif intent.target and not intent.values and not knows_password and not self.script.project_has_steps:
                clause.plan.unread = intent.target
                clause.problem = (
                    f'The settings have no role "{intent.target}". Add it under [tool.vdd.roles], or write'
                    ' `I am signed in as "name" with password "${PASSWORD}"`.'
                )
            intent.target = ""
        if not clause.plan.understood and not clause.problem:
            clause.plan.unread = clause.plan.unread or clause.sentence.text or "an empty step"
            clause.problem = unread_problem(clause.plan, tokens, is_a_precondition=clause.role == "precondition")

    def _is_action(self, clause: Clause, tokens: Tokens) -> bool:
        """ "Then I press Save" is a deed. It counts as one only if it reads as one in full."""
        statement, predicate = deeds_of(tokens)[0], split_subject(tokens)[1]
        if statement.sense in ("", "other") or statement.verb in _OUTCOME_VERBS or _is_check(tokens):
            return False
        if not statement.subject or not self.people.is_customer(statement.subject) or told(tokens).aside:
            return False
        if predicate[0].word in ("am", "is", "are", "have", "has", "will", "still"):
            return False
        trial = Memory(list(self.memory.mentions), self.memory.facts, list(self.memory.intents))
        return read_goal(tokens, trial, table=clause.sentence.table, doc=clause.sentence.doc).understood

    def _criterion(self, clause: Clause, text: str) -> None:
        sentence = (
            clause.sentence if text == clause.sentence.text else clause.sentence.model_copy(update={"text": text})
        )
        try:
            clause.rubric = read_rubric(sentence, self.clauses)
        except UsageError as error:
            clause.role, clause.problem = "unreadable", str(error)
            return
        clause.role = "rubric" if clause.rubric else "criterion"
        if not clause.rubric:
            clause.expectation = read_expectation(sentence, self.clauses)
            clause.problem = clause.expectation.problem

    def _foreign(self, clause: Clause, label: str, kind: str, text: str) -> None:
        if label in ("lens", "constraint", "out of scope", "context"):
            self._english(clause, label, kind, text)
            return
        clause.problem = _NEEDS_A_MODEL
        if kind == "then":
            self._criterion(clause, text)
            if clause.expectation:
                clause.expectation = clause.expectation.model_copy(
                    update={"checks": [], "unread": text, "problem": _NEEDS_A_MODEL}
                )
            clause.problem = _NEEDS_A_MODEL
        else:
            clause.role, clause.plan = (
                "goal" if kind == "when" else "precondition",
                Plan(unread=text or "an empty step"),
            )


def _labelled(text: str) -> tuple[str, str]:
    found = _LABEL.match(text)
    return (re.sub(r"[\s-]", " ", found[1].lower()), text[found.end() :]) if found else ("", text)


def _classified(sentence: Sentence) -> tuple[str, Tokens]:
    """The kind that the label or else the keyword gives, and the tokens after the label."""
    label, text = _labelled(sentence.text)
    kind = _LABEL_KINDS.get(label, "given") if label else sentence.kind
    return kind, scan(text) if len(text) <= LONGEST_STEP and not sentence.team else ()


def _described(script: Script) -> list[Sentence]:
    """The labelled lines under the Scenario."""
    labelled = [(_labelled(line)[0], line.strip()) for line in script.description]
    return [
        Sentence.model_validate(
            {"kind": _LABEL_KINDS.get(label, "given"), "text": line, "line": script.line, "described": True}
        )
        for label, line in labelled
        if label
    ]


def _is_check(tokens: Tokens) -> bool:
    subject, predicate = split_subject(tokens)
    return bool(_CHECK.match(outline(predicate) + " ") or (not subject and _STATE.match(outline(tokens))))


def _tagged_lenses(script: Script) -> list[Lens]:
    tags = [tag.lower().replace("sceptic", "skeptic").removeprefix("lens=") for tag in reversed(script.tags)]
    return [lens for tag in tags for lens in LENSES if tag in (lens, lens.removesuffix("al"))]
