"""Reads a criterion into typed checks. Every word is accounted for, or the criterion is left unread."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from behave_vdd.contract.criteria import deliveries, situations, sorting, statements, tables
from behave_vdd.contract.criteria.paraphrases import paraphrase_table, paraphrases
from behave_vdd.contract.criteria.reading import ACTOR, Reading, compiled
from behave_vdd.contract.criteria.wording import NUMBER, VALUE, Unreadable
from behave_vdd.contract.expectation import Check, Expectation, Shown
from behave_vdd.contract.model import Clause, Sentence
from behave_vdd.language.amounts import NUMBER_WORDS
from behave_vdd.language.dates import RELATIVE

LONGEST = 600  # characters outside quotes
MOST_CLAUSES = 5
RULES = [*deliveries.rule, *situations.rule, *sorting.rule, *statements.rule]

_OPTIONAL = re.compile(
    r"^(?:ideally|preferably|optionally|if possible),? |,? (?:ideally|if possible)\.?$", re.IGNORECASE
)
_WITHIN = re.compile(
    rf",? ?\b(?:within|in under|after at most) (?P<count>\d+(?:\.\d+)?|an?|half an?|a few|{'|'.join(NUMBER_WORDS)}) ?"
    r'(?P<unit>s|secs?|seconds?|mins?|minutes?|hours?)\b,?(?=(?:[^"]*"[^"]*")*[^"]*$)',
    re.IGNORECASE,
)
_RELOAD = re.compile(
    r",? ?\b(?:even |and )?(?:after|on|when|if) (?:(?:a|the|I|we|he|she|they) )?(?:page )?(?:is )?"
    r"(?:reload|refresh)\w*(?: (?:of )?the page)?,?"
    r"|,? ?(?:even )?(?:when|after) \w+ (?:comes? back|returns?|looks? back)(?: later)?(?:,|$)|,? (?:the )?next time$"
    r"|(?P<survives> survives? a (?:page )?(?:reload|refresh))",
    re.IGNORECASE,
)
_REPORTED = re.compile(
    rf"^(?:{ACTOR} (?:can )?(?:sees?|tell|read|notices?|finds?(?: out)?|learns?|knows?|discovers?)"
    r"|it is (?:clear|shown)|the (?:page|screen|site|app) shows(?: me)?"
    r"|(?:I (?:can )?)?(?:verify|check|ensure|confirm)) that "
    r"|^I (?:learn|find out|can tell) (?=(?:the|it|my) .*\b(?:is|has|costs?) )",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(r",? (?:and|but|while|yet) |; |\. |, ")
_NOT_A_CLAUSE = re.compile(rf"(?:(?:the |an? )?(?:(?!not )\w+ )?{VALUE}(?:,? and |, |$))+")


def read_expectation(sentence: Sentence, earlier: Sequence[Clause]) -> Expectation:
    text, optional = _OPTIONAL.subn("", sentence.text.strip())
    expectation = Expectation(text=text, optional=bool(optional))
    if within := _WITHIN.search(text):
        expectation.text = f"{text[: within.start()]} {text[within.end() :].lstrip()}".strip()
        expectation.within_seconds = _seconds(within)
    if RELATIVE.search(" ".join([text, *(cell for row in sentence.table for cell in row)])):
        expectation.today = date.today().isoformat()
    try:
        expectation.checks, expectation.after_reload = _read(expectation.text, sentence, Reading(earlier=earlier))
    except Unreadable:
        expectation.unread = expectation.text or sentence.text or "an empty criterion"
        expectation.problem = _advice(expectation.text)
    return expectation


def compile_rules() -> None:
    """Now, rather than as each is needed."""
    for pattern, _ in (*RULES, *paraphrase_table()):
        compiled(pattern)


def _read(text: str, sentence: Sentence, reading: Reading) -> tuple[list[Check], bool]:
    if len(re.sub('"[^"]*"', "", text)) > LONGEST:
        raise Unreadable
    text, reloads = _RELOAD.subn(lambda found: " is still there" if found["survives"] else " ", reading.regular(text))
    text = text.strip()
    if sentence.table:
        mark = reading.hold("(the table)")
        checks = _clauses(tables.with_placeholder(text, mark), reading)
        return tables.rows(text, sentence.table, checks, mark, reading), bool(reloads)
    if sentence.doc.strip():
        text = tables.with_placeholder(text, reading.hold(sentence.doc.strip()))
    return _clauses(text, reading), bool(reloads)


def _clauses(text: str, reading: Reading, depth: int = 1) -> list[Check]:
    """Two clauses if both halves can be read, else one: "and" also joins values."""
    said = list(reading.checks)
    for joint in list(_CONJUNCTION.finditer(text))[:MOST_CLAUSES] if depth < MOST_CLAUSES else ():
        left, right = text[: joint.start()], text[joint.end() :]
        if _NOT_A_CLAUSE.fullmatch(right):
            continue
        with suppress(Unreadable):
            reading.checks = said
            first = _clause(left, reading, depth)
            reading.checks = [*said, *first]
            return first + _clauses(_with_subject(right, left), reading, depth + 1)
    reading.checks = said
    return _clause(text, reading, depth)


def _with_subject(right: str, left: str) -> str:
    """A second clause may borrow from the first: `… and has the tag "x"`, `I see "a" but not "b"`."""
    speaker = re.match(r"(?:I|we|he|she|they)\b", left, re.IGNORECASE)
    if denied := re.fullmatch(rf"not ((?:the )?{VALUE}.*)", right):
        verb = re.match(r"(.+?) (?:can )?(sees?|shows?|lists?|contains?|includes?|has)\b", left)
        return f"{verb[1]} not {verb[2]} {denied[1]}" if verb else right
    if re.match(r"(?:still |not )*(?:is|has|can|sees?|gets?|receives?|shows?|says?|costs?|contains?|lists?)\b", right):
        return f"{speaker[0] if speaker and re.match('is|can|see|get|rec', right) else 'it'} {right}"
    return right


def _clause(text: str, reading: Reading, depth: int) -> list[Check]:
    said, reported = _REPORTED.subn("", text)
    text, still = re.subn(r"\bstill ", "", said)
    text = re.sub(r"^(?:The|A|An|My|No|There|It|Its|Nothing|Only|Every|All)\b", lambda first: first[0].lower(), text)
    text = re.sub(rf"^the (?:number|count) of (.+?) is ((?:\w+ ){{0,3}}{NUMBER})$", r"there is \2 \1", text)
    try:
        checks = _paraphrased(text, reading, depth) or _by_rule(text, reading)
    except Unreadable:
        if not reported or re.search(r"\b(?:or|if|unless|whether)\b", said):
            raise
        return [situations.statement(said, reading)]
    if re.match(r"all (?:of )?(?:the |my )?\w+s ", text) and any(
        isinstance(c, Shown) and not c.subject for c in checks
    ):
        raise Unreadable  # one row would answer for all of them
    return [_still(check) if still else check for check in checks]


def _paraphrased(text: str, reading: Reading, depth: int) -> list[Check]:
    for plain in paraphrases(text) if depth < MOST_CLAUSES else ():
        with suppress(Unreadable):
            return _clauses(" ".join(plain.split()), reading, depth + 1)
    return []


def _by_rule(text: str, reading: Reading) -> list[Check]:
    for pattern, handler in RULES:
        if found := compiled(pattern).fullmatch(text):
            with suppress(Unreadable):
                return list(handler(found, reading))
    raise Unreadable


def _still(check: Check) -> Check:
    return check.model_copy(update={"still": True}) if isinstance(check, Shown) else check


def _seconds(within: re.Match[str]) -> float:
    count = within["count"].lower()
    named = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a few": 5} | NUMBER_WORDS
    return float(named.get(count, count)) * {"s": 1, "m": 60, "h": 3600}[within["unit"][0].lower()]


def _advice(text: str) -> str:
    name, *others = [*re.findall(r'"[^"]+"', text)] or ['"…"']
    example = f"{name} is listed with {others[0]}" if others else f"I see {name}"
    return f"Code cannot decide this criterion. Quote what the page should show, as in `{example}`, or set a `model`."
