"""Whether a piece of text holds a term. Nothing here goes by similarity, except to show what stood in its place."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import DamerauLevenshtein

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import Text
from behave_vdd.language.amounts import Amount, amount, amounts, holds
from behave_vdd.language.conditions import opposite_states, same_states
from behave_vdd.language.dates import dates, day_of
from behave_vdd.language.lexicon import synonyms
from behave_vdd.language.words import listed, normal, stem, tokens

EMPTY_WORDS = listed(
    "a, an, the, my, your, our, their, his, her, its, this, that, these, those, i, me, we, us, you, he, she, it, they,"
    "them, is, be, been, has, had, do, does, will, can, of, to, for, in, on, at, by, with, as, from, and, or, about,"
    "there, please, successfully, very"
)
NEGATION = re.compile(r"\b(?:not|no|never|cannot|unable|without|none|nothing|failed)\b|n't\b")
_UNREAL = re.compile(
    r"(?:\b(?:not|never|0|\d+ of \d+|part|partly|partially|almost|no longer"
    r"|mark(?: it)?(?: as)?|be|until|once|when|if)|n't)(?: yet| been)? \W?$"
)
_FORMERLY = re.compile(r"\bfrom [\w ]+? (?=to )|^[\w ]+ (?:→|->) ?|\bopened:? (?=\d|by |on |an? |about |just )")
_MONEY = re.compile(r"price|cost|amount|total|balance|fee|owe")
# A state further into a sentence is stated only after one of these. "As seen by the public" states nothing.
_INTRODUCES = re.compile(r"(?:[:(\[|·•,-]|\b(?:is|was|been|now|currently|status|as|to|got)) ?\W?$")
# "Cancelled orders are refunded" and an empty "Approved by:" state nothing either.
_RUNS_ON = re.compile(
    r" [a-z]+s (?:are|can|will|cannot|have|may) | (?:by|on|at):? ?\W*$|(?: again)? soon\b|(?<=available) from \w*\W?\d"
)
_QUALIFIER = re.compile(
    r"\b(?:not|non|very|extra|ultra|super|semi|part|partly|partially|senior|junior|chief|lead|deputy|assistant|vice|former"
    r"|medium|most|least|less|more) $"
)
_DEBT = re.compile(r"\b(?:owes|debt|discount|refund|saving|off|credit|expense|spent)\b")
_SYMBOLS = re.compile("[&+%=<>]")
LONGEST_PASSAGE = 40  # blocks over which one quotation may run
_SAME_WORDS = [
    {stem(word) for word in group.split()}
    for group in (
        "sent send delivered emailed mailed dispatched", "saved updated changed stored applied modified edited",
        "created added saved posted", "deleted removed", "required mandatory blank empty missing needed",
        "invalid incorrect wrong bad", "exists taken used registered", "declined refused rejected denied",
        "invitation invite invited", "placed confirmed received submitted", "confirm confirmation verify verification",
    )
]  # fmt: skip


class Sought(Term):
    """A term, with what the run has taught about it."""

    unlike: tuple[str, ...] = ()  # other things whose names hold this one's, in normal form, longest first
    beside: tuple[str, ...] = ()  # what the goal's own row should show
    partly: bool = False  # the criterion says "contains" rather than "is"
    day_first: bool | None = None  # how the product writes 03/04/2030, if any page has given it away


def found(term: Term, text: str, today: date | None = None) -> bool:
    """`term.negated` and `term.label` are for the caller."""
    if term.kind == "any":
        return any(letter.isalnum() for letter in text)
    if term.kind == "state":
        return _in_state(same_states(term.text), text)
    if term.kind == "me":
        return contains(text, term.text) or contains(text, term.text.partition("@")[0])
    if term.kind == "words":
        return any(says_all(term.text, sentence) for sentence in sentences(_prose_of(term, text)))
    if (wanted := _amount(term.text)) and not term.label.endswith("version"):
        return any(_satisfies(seen, term, wanted) for seen in amounts(text))
    if today and (day := _day(term.text, today)):
        day_first = term.day_first if isinstance(term, Sought) else None
        readings = [reading for written in dates(text, today) for reading in written.read(day_first)]
        if term.comparison == "=":
            return any(day.agrees(reading) for reading in readings)
        return bool(readings) and all(
            holds(r.dated(today).toordinal(), term.comparison, day.dated(today).toordinal()) for r in readings
        )
    return term.comparison == "=" and contains(text, term.text) and contains(own_words(term, text), term.text)


def own_words(term: Term, text: str) -> str:
    """The text without the names of the term's look-alikes."""
    for name in term.unlike if isinstance(term, Sought) else ():
        text = _pattern(name).sub("|", _normal(text))
    return text


def _prose_of(term: Term, text: str) -> str:
    """An address such as kim.lee@example.com spells out a name without naming anyone."""
    is_address = re.search("[@/]", term.text)
    return " ".join(word for word in own_words(term, text).split() if is_address or not re.search("@|/.*/", word))


def hangs_on_date_order(term: Term, text: str, today: date) -> bool:
    """The text holds the date only if 03/04 is read one way, and nothing says that this is the product's way."""
    if not isinstance(term, Sought) or term.day_first is not None or not _day(term.text, today):
        return False
    one_way, other_way = (found(term.model_copy(update={"day_first": way}), text, today) for way in (True, False))
    return one_way != other_way


def holders(term: Term, texts: list[Text], today: date) -> list[Text]:
    """The blocks that hold the term. A long quotation may run over several."""
    if blocks := [text for text in texts if found(term, text.text, today)]:
        return blocks
    wanted = tokens(term.text)
    if term.kind != "exact" or len(wanted) < 2 or is_number(term) or len(term.text.split()) < 2:
        return []
    for index, text in enumerate(texts):
        # A block that has these very characters, and still does not hold the term, names something else.
        if wanted[0] in text.text.casefold() and normal(term.text) not in _normal(text.text):
            if tokens(text.text) == wanted and _SYMBOLS.findall(text.text) != _SYMBOLS.findall(term.text):
                continue  # "Milk+run" and "Q A" have lost or gained more than a comma
            run = [
                t
                for t in texts[index : index + min(len(wanted), LONGEST_PASSAGE)]
                if len(wanted) > 5 or t.region == text.region
            ]
            words = [word for t in run for word in tokens(_prose_of(term, t.text))]
            if any(
                words[start : start + len(wanted)] == wanted for start in range(len(tokens(_prose_of(term, text.text))))
            ):
                return [text.model_copy(update={"text": term.text})]
    return []


def contains(text: str, wanted: str) -> bool:
    """As whole words: "Ed" is not in "Edit", nor "al@x.org" in "j.al@x.org"."""
    return bool(wanted.strip()) and _pattern(wanted).search(_normal(text)) is not None


def equals(text: str, wanted: str) -> bool:
    return tokens(text) == tokens(wanted)


def says_all(wanted: str, sentence: str, *, any_polarity: bool = False) -> bool:
    """Every word that carries meaning is there, or a plain synonym of it, and neither side alone says "not"."""
    needs, offered = content_words(wanted), _keys(sentence)
    if not needs or not all(offered & _alternatives(word) for word in needs):
        return False
    if not _numbers_follow_their_words(needs, sentence):
        return False
    names = [
        word.casefold() for word in re.findall(r"(?<=\s)[A-Z]\w+|^[A-Z]\w+(?= )", wanted) if word.casefold() in needs
    ]
    in_order = [word for word in dict.fromkeys(tokens(sentence)) if word in names]
    same_polarity = (
        any_polarity or (len(needs) == 1 and not _is_claim(needs[0])) or _denies(wanted) == _denies(sentence)
    )
    return same_polarity and in_order == list(dict.fromkeys(names))


def rival(term: Term, text: str, today: date | None = None) -> bool:
    """The text holds another value of the term's own sort, and so speaks against it."""
    if term.kind in ("any", "me") or found(term, text, today):
        return False
    if term.kind == "state":
        return _in_state(opposite_states(term.text), text) or any(
            contains(text, f"not {s}") for s in same_states(term.text)
        )
    if term.kind == "words":
        wordy = " ".join(word for word in content_words(term.text) if not word[0].isdigit())
        numbered = re.search(r"\d", term.text) and len(wordy.split()) > 1
        return bool(numbered) and any(
            says_all(wordy, s, any_polarity=True) and re.search(r"\d", s) for s in sentences(text)
        )
    if wanted := _amount(term.text):
        counted = not wanted.unit and wanted.value.as_tuple().exponent == 0 and not _MONEY.search(term.label)
        same_sort = (seen for seen in amounts(text) if seen.comparable(wanted) and not (counted and seen.unit))
        return any(seen.unit or _alike(seen, wanted) for seen in same_sort)
    if today and _day(term.text, today):
        return False  # a record has many dates, so only a labelled one can disagree
    return bool(near_miss(term.text, text))


def is_qualified(term: Term, text: str) -> bool:
    """The text holds a short value only as the end of another: "Very High" is not "High"."""
    if term.kind not in ("exact", "words") or len(term.text.split()) > 2 or is_number(term):
        return False
    leads = [_normal(text)[: match.start()] for match in _pattern(term.text).finditer(_normal(text))]
    return bool(leads) and all(_QUALIFIER.search(lead) for lead in leads)


def abbreviates(term: Term, text: str) -> bool:
    """The term may be short for the text, as "Admin" is for "Administrator"."""
    short, said = normal(term.text), _normal(text)
    return short.isalpha() and said.isalpha() and said.startswith(short) and len(said) - 3 > len(short) > 2


def near_miss(wanted: str, text: str) -> str:
    """A stretch of the text that is the wanted value with a slip. Case, punctuation and cutting short are none."""
    ours, theirs = tokens(wanted), tokens(text)
    size, joined = len(ours), " ".join(ours)
    allowed = 0 if len(joined) < 4 else 1 if len(joined) < 9 else 2
    for start in range(len(theirs) - size + 1) if allowed else ():
        window = " ".join(theirs[start : start + size])
        if 0 < DamerauLevenshtein.distance(joined, window, score_cutoff=allowed) <= allowed:
            cut_short = joined.startswith(window) and re.search(r"(?:…|\.\.\.)", text)
            if not cut_short and (_amount(window) is None or _amount(window) != _amount(joined)):
                return window
    return ""


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+(?=[^a-z\d])|\n", text)


def content_words(text: str) -> list[str]:
    text = re.sub(r"\b(?:went|gone|goes) out\b|\bon (?:its|the) way\b", "sent", normal(text))
    return [word for word in tokens(NEGATION.sub(" ", text)) if word not in EMPTY_WORDS]


def is_number(term: Term) -> bool:
    return term.kind == "exact" and _amount(term.text) is not None


def _numbers_follow_their_words(needs: list[str], sentence: str) -> bool:
    """ "Opens at 10 and closes at 9" does not say that it opens at 9."""
    pairs = [(word, number) for word, number in pairwise(needs) if number[0].isdigit() and not word[0].isdigit()]
    clauses = (
        [_keys(clause) for clause in re.split("; | and | but ", sentence) if re.search(r"\d", clause)] if pairs else []
    )
    return all(
        _key(number) in clause
        for word, number in pairs
        for clause in [clause for clause in clauses if clause & _alternatives(word)][:1]
        if len(clauses) > 1 and sum(bool(other & _alternatives(word)) for other in clauses) == 1
    )


def _satisfies(seen: Amount, term: Term, wanted: Amount) -> bool:
    if not seen.comparable(wanted) or (term.label == "quantity" and seen.unit):
        return False
    # A balance shows a debt with a minus sign, and what one is owed with a plus.
    if _DEBT.search(term.label) and seen.signed and wanted.value > 0:
        return holds(-seen.value, term.comparison, wanted.value)
    return holds(seen.value, term.comparison, wanted.value)


def _alike(seen: Amount, wanted: Amount) -> bool:
    fraction = [number.value.as_tuple().exponent != 0 for number in (seen, wanted)]
    return all(fraction) or (not any(fraction) and len(str(int(seen.value))) == len(str(int(wanted.value))) > 2)


def _in_state(states: frozenset[str], text: str) -> bool:
    plain = _FORMERLY.sub("", _normal(text))
    for state in states:
        # "on" and "open" are states only when they stand nearly alone.
        ordinary = state in ("on", "off", "open", "read", "free", "default", "complete", "to do", "live", "new")
        if ordinary and not re.search(rf"(?:^|: ?|\(|status |\bis ){state}(?:\W*$|\)| \w+\))", plain):
            continue
        for match in _pattern(state).finditer(plain):
            lead = plain[: match.start()]
            in_passing = len(re.findall(r"[^\W\d]+", lead)) > 2 and not _INTRODUCES.search(lead)
            if not in_passing and not _UNREAL.search(lead) and not _RUNS_ON.match(plain, match.end()):
                return True
    return False


def _is_claim(word: str) -> bool:
    """ "Sent" is denied by "not sent", but "email" is still the subject of "the email is not valid"."""
    return word.endswith(("ed", "nt", "id"))


def _denies(text: str) -> bool:
    return NEGATION.search(normal(text)) is not None


@lru_cache(maxsize=4096)
def _alternatives(word: str) -> frozenset[str]:
    root = _key(word)
    others = {stem(other) for other in synonyms(word) if " " not in other}
    return frozenset({root, *others}.union(*(group for group in _SAME_WORDS if root in group)))


def _keys(sentence: str) -> set[str]:
    return {_key(word) for word in content_words(sentence)}


def _key(word: str) -> str:
    number = _amount(word) if word[0].isdigit() else None
    return str(number.value.normalize()) if number else stem(word)


@lru_cache(maxsize=4096)
def _pattern(wanted: str) -> re.Pattern[str]:
    wanted = normal(wanted)
    before = r"(?<!\w)(?<!\w[.@-])" if re.match(r"\w", wanted) else ""
    after = r"(?!\w)(?![.@-]\w)" if re.search(r"\w$", wanted) else ""
    return re.compile(before + re.escape(wanted) + after)


def pieces(text: str) -> Iterator[str]:
    """The clauses of a text, within which a number belongs to a label."""
    for sentence in sentences(text):
        yield from re.split(r"[;|·•]|, | and | but ", sentence)


_amount = lru_cache(maxsize=4096)(amount)
_day = lru_cache(maxsize=4096)(day_of)
_normal = lru_cache(maxsize=1 << 17)(normal)
