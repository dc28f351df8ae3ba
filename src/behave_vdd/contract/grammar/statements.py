"""A sentence as statements, each with a subject, one verb, the rest, and perhaps a reason."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from behave_vdd.contract.grammar.idioms import IDIOMS
from behave_vdd.contract.grammar.patterns import fits, reworded, starts, worded
from behave_vdd.contract.grammar.subjects import NOT_VERBS, split_subject, unwrapped, verb_at
from behave_vdd.language.conditions import is_state
from behave_vdd.language.function_words import AUXILIARIES, DETERMINERS, OBJECT_PRONOUNS, PREPOSITIONS, PRONOUNS
from behave_vdd.language.nouns import FIELDS, STATES, THINGS, among
from behave_vdd.language.scanning import Tokens, outline
from behave_vdd.language.verbs import PARTICLES, PURPOSES, SENSES, base_form
from behave_vdd.language.words import listed, singular

_JOINT = re.compile(r"(?<!\S)(?:(?:,|and|then|but|after that|before|by|while|to|in order to|so as to) )+")
_REASON = (
    "[,] (because|since|now that|in case|given that|seeing that|so that|such that|so <! far|much|many>"
    "|as (i|it|there|nobody|no one|part of|requested|agreed|promised|planned|instructed)"
    "|as (the|my|its|this) ... (is|are|was|has|have)|(after|once) (i|it|the|my|noticing|realising|seeing|finding)"
    "|(, |)(hoping|wanting|ready|meaning|intending) (to|for))"
)
_REASON_STARTS = listed("""because, since, now, in, given, seeing, so, such, as, after, once, hoping, wanting, ready,
    meaning, intending""")
# After a comma or "and", these go on describing the thing: "a task, starting on Monday".
_DESCRIBING = listed("""starting, beginning, ending, reading, using, linking, pointing, including, following, asking,
    saying, stating, explaining, describing, mentioning, reporting, requesting""")
# One does these on the way to something else: "I open the settings to change my name".
_MEANS = ("open", "search", "filter", "sign-in", "use", "click", "follow", "return")
_NEEDS_NO_OBJECT = ("submit", "sign-in", "sign-out", "sign-up", "reload", "buy", "return", "operate")
_NEEDS_AN_OBJECT = ("create", "add", "open", "search", "operate", "upload", "download")
_COMPLETE_ALONE = listed("continue, agree, accept, skip, proceed, cancel, go, scroll, review, check in, stop, finish")
_SUBORDINATING = listed("whether, if, when, where, how, what, why, who, because, since, so, once, until, while")
_MOST_REWORDINGS = 3


@dataclass(frozen=True, slots=True)
class Statement:
    tokens: Tokens
    subject: str = ""  # a pronoun, a name as written, or "the editor"
    verb: str = ""  # its base form, with any particle
    sense: str = ""  # empty when the verb is not known
    rest: Tokens = ()
    reason: Tokens = ()  # "because it is old", "so that it says …", "to keep things tidy"
    attempt: bool = False  # "I try to …"
    joint: str = ""  # what joins it to the statement before: and, to, by, or "ing" for ", choosing …"

    @property
    def wording(self) -> Tokens:
        """From the verb on, with the verb in its base form."""
        return worded(self.verb) + self.rest


@lru_cache(maxsize=4096)
def statements(tokens: Tokens) -> tuple[Statement, ...]:
    found = [_statement(tokens)]
    while (last := found[-1]).verb:
        reason = _reason_start(last)
        joint = _next_joint(last, reason)
        end, following = joint or (len(last.rest), 0)
        kept = min(reason, end)
        found[-1] = replace(last, rest=last.rest[:kept], reason=_trimmed(last.rest[kept:end]))
        if not joint:
            break
        found[-1] = replace(found[-1], tokens=last.tokens[: len(last.tokens) - len(last.rest) + end])
        new = _statement(last.rest[following:])
        word = last.rest[following - 1].word
        word = word if word in ("to", "by") else "ing" if last.rest[following].word.endswith("ing") else "and"
        found.append(replace(new, attempt=new.attempt or last.attempt, joint=word))
    return tuple(_with_shared_objects(found))


def _with_shared_objects(found: list[Statement]) -> list[Statement]:
    """ "pin and lock the topic" as "pin the topic and lock it"."""
    for at, (first, second) in enumerate(pairwise(found)):
        needs_one = first.sense in _NEEDS_AN_OBJECT and first.verb not in _COMPLETE_ALONE and not first.rest
        has_one = bool(second.rest) and second.rest[0].word not in PREPOSITIONS and not second.subject
        if first.sense in ("select", "check") and starts("them", second.rest) and _has(first.rest, "and"):
            chosen = replace(second, rest=first.rest + second.rest[1:], subject=first.subject, joint=first.joint)
            return [*found[:at], chosen, *found[at + 2 :]]  # ticking their rows is the customer's affair
        if needs_one and has_one and second.joint == "and" and second.sense in ("operate", "delete", "submit", "send"):
            found[at : at + 2] = [replace(first, rest=second.rest), replace(second, rest=worded("it"))]
    return found


def plainly(statement: Statement) -> Statement:
    """The statement without its idioms, and with a particle that came late joined to the verb."""
    for _ in range(_MOST_REWORDINGS):
        plain = reworded(statement.wording, IDIOMS, verb=worded(statement.verb)) if statement.verb else None
        if plain is None or plain == statement.wording:
            break
        verb, length = verb_at(plain)
        statement = replace(statement, verb=verb, sense=SENSES.get(verb, ""), rest=plain[length:])
    return _with_late_particle(statement)


def _trimmed(tokens: Tokens) -> Tokens:
    return tokens[1:] if tokens and tokens[0].word == "," else tokens


def _statement(tokens: Tokens) -> Statement:
    subject, predicate = split_subject(tokens)
    rest, attempt = unwrapped(predicate)
    verb, length = verb_at(rest)
    if verb in ("do", "have") and len(rest) > 1 and rest[1].word in ("not", "no"):
        verb, length = "", 0
    elif not verb and rest and rest[0].shape == "word" and rest[0].word not in NOT_VERBS:
        is_verb = subject or (len(rest) > 1 and rest[1].word in OBJECT_PRONOUNS)
        verb, length = (singular(rest[0].word), 1) if is_verb else ("", 0)
    return Statement(tokens, subject, verb, SENSES.get(verb, ""), rest[length:], attempt=attempt)


def _reason_start(statement: Statement) -> int:
    """Where the rest turns from what is done to why. Its length, if it never does."""
    rest = statement.rest
    for at, token in enumerate(rest):
        if token.word in _REASON_STARTS and starts(_REASON, rest[at : at + 8]):
            return at - (at > 0 and rest[at - 1].word == ",")
        length = starts("(in order to|so as to|to)", rest[at : at + 3]) if token.word in ("in", "so", "to") else 0
        if length and _is_purpose(statement, at, at + length) and not _is_means(statement, at):
            return at - (at > 0 and rest[at - 1].word == ",")
    return len(rest)


def _is_purpose(statement: Statement, start: int, end: int) -> bool:
    """Whether a verb follows this "to", rather than a value or a place."""
    after = statement.rest[end:]
    word = after[0].word if after and not after[0].capital else ""
    if (
        not word
        or word in ("be", "have")
        or not (word == base_form(word) or word in PURPOSES)
        or starts("(say|read) [:] {value}", after)
    ):
        return False
    if len(after) > 1 and after[1].word in DETERMINERS | OBJECT_PRONOUNS | {"what", "how", "whether", "if", "who"}:
        return True
    awaits_value = statement.sense in ("change", "set", "rename", "move") and not _has(statement.rest[:start], "to")
    is_a_noun = among(word, THINGS | FIELDS) or word in STATES or is_state(word)
    is_a_place = start == 0 and statement.sense == "open"
    return not (awaits_value or is_a_noun or is_a_place or word in ("join", "say", "read", "do")) or end - start > 1


def _is_means(statement: Statement, at: int) -> bool:
    """Whether the statement is only the way to the deed that follows its "to"."""
    is_unfinished = statement.sense == "change" and not _has(statement.rest[:at], "to", "with")
    is_recovery = statement.sense in ("ask", "recover") and _has(statement.rest[at:], "password")
    is_a_deed = bool(verb_at(statement.rest[at + 1 :])[0]) or statement.rest[at].word != "to"
    return is_a_deed and (statement.sense in _MEANS or is_unfinished or is_recovery)


def _has(tokens: Tokens, *words: str) -> bool:
    return any(token.word in words for token in tokens)


def _next_joint(statement: Statement, reason: int) -> tuple[int, int] | None:
    """Where the words that join this statement to the next one start and end."""
    rest = statement.rest
    for found in _JOINT.finditer(text := outline(rest) + " "):
        start = len(text[: found.start()].split())
        end = start + len(found[0].split())
        if start >= reason and not _ends_a_reason(rest[start:end], rest[end:], rest[reason:start]):
            continue
        if _starts_statement(rest[end:], rest[end - 1].word, statement):
            return start, end
    return None


def _ends_a_reason(joint: Tokens, after: Tokens, reason: Tokens) -> bool:
    """In "so that others can read and edit it", the "and" is the reason's own."""
    if not reason or joint[-1].word not in ("and", "then", ","):
        return False
    is_open = reason[-1].word == base_form(reason[-1].word) or reason[-1].word in PURPOSES
    return len(joint) > 1 or joint[0].word == "then" or any(token.literal for token in after) or not is_open


def _starts_statement(tokens: Tokens, joint: str, before: Statement) -> bool:
    subject, predicate = split_subject(tokens)
    if subject in PRONOUNS or (subject and joint in ("and", "then") and verb_at(predicate)[0] and tokens[0].capital):
        return joint not in ("to", "by", "while") and predicate[:1] != () and predicate[0].word not in AUXILIARIES
    tokens = unwrapped(tokens)[0]
    if not tokens or tokens[0].named:
        return False
    verb, length = verb_at(tokens)
    word, follower = tokens[0].word, tokens[length or 1] if len(tokens) > (length or 1) else None
    if not verb:
        takes_it = follower is not None and follower.word in ("it", "them")
        return takes_it and joint in ("and", "then") and word not in NOT_VERBS | _SUBORDINATING
    takes_object = follower is not None and follower.word in DETERMINERS | OBJECT_PRONOUNS
    if joint in ("by", "before", "while") or word.endswith("ing"):
        describes = word in _DESCRIBING and not starts("{word} (it|the {word} as)", tokens) and joint != "by"
        return word.endswith("ing") and not describes and joint != "to" and follower is not None
    if joint == "to":
        is_quoted = follower is not None and follower.quoted and not among(word, FIELDS | THINGS)
        is_deed = takes_object or is_quoted or SENSES[verb] in ("find-out", "search") or length > 1
        return word == base_form(word) and word not in ("read", "say", "have") and is_deed
    if word != base_form(word) and not word.endswith("s") and not takes_object:
        return False  # a participle: "tagged red"
    if length == 1 and among(word, FIELDS | THINGS):
        is_remark = SENSES[verb] == "reply" and before.sense in ("open", "search", "operate", "sign-in")
        return (
            takes_object
            or joint == "then"
            or is_remark
            or (
                follower is not None
                and (follower.word in ("on", "to", "that", "there") or follower.word.endswith("ing"))
            )
        )
    return follower is not None or SENSES[verb] in _NEEDS_NO_OBJECT


def _with_late_particle(statement: Statement) -> Statement:
    """ "throw the note away" as "throw away the note", and "take it off the list" as "take off it from the list"."""
    rest = statement.rest
    for at, token in enumerate(rest[1:], 1):
        if token.word not in PARTICLES or token.capital or (verb := f"{statement.verb} {token.word}") not in SENSES:
            continue
        if SENSES[verb] == "return" and rest[0].word in ("the", "it", ""):
            continue  # "move the ticket back to …"
        after = rest[at + 1 :]
        if after and after[0].word not in PREPOSITIONS | {",", "again", "and"}:
            if SENSES[verb] != "delete" and verb not in ("cross off", "tick off", "check off"):
                continue
            if statement.verb == "take" and fits("[of] {word}", after):
                continue  # "take it off sale" is a change of state
            after = worded("from") + after[after[0].word == "of" :]
        return replace(statement, verb=verb, sense=SENSES[verb], rest=rest[:at] + after)
    return statement
