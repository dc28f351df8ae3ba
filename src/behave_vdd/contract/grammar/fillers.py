"""Words that may stand anywhere in a statement, and either say nothing or set one switch."""

from behave_vdd.contract.grammar.patterns import match, starts, worded
from behave_vdd.language.dates import RELATIVE
from behave_vdd.language.function_words import DETERMINERS, REFLEXIVES
from behave_vdd.language.nouns import FIELDS, THINGS, among
from behave_vdd.language.scanning import Token, Tokens, outline
from behave_vdd.language.words import listed

_FILLERS = listed("""once more, once again, for good, for later, for later reading, for later use, for now, right away,
    straight away, as well, as usual, at once, later on, for reference, for future reference, from scratch, by mistake,
    for myself, for herself, for himself, again, later, too, permanently, successfully, completely, entirely,
    altogether, afterwards, instead, immediately, online, when asked, if asked, when prompted, if prompted, everywhere,
    once and for all, for real, for everyone to see, please, simply, manually, quickly, right now, in one go, directly,
    here, there, anyway, accordingly, globally, for safekeeping, at last, all the same, for the first time, by hand,
    in full, of my choosing, of my choice, of her choice, of his choice, by its title, by its name""")
_LAST_FILLERS = listed("first, now, follows, as follows, below, as below")
_LINKS_THAT_LOOK_ALIKE = ("instead of", "as well as")
_LONGEST_FILLER = 4
# Whatever stands between one of these and a quoted text, the text is what is said.
_SPEECH = listed("""tells, telling, explains, explaining, suggests, suggesting, warns, warning, reminds, reminding,
    advises, advising, announces, announcing, recommends, recommending, informs, informing, invites, inviting, thanks,
    thanking, welcomes, welcoming, lets, letting, promises, promising, complains, complaining, asks, asking""")
_IN_PASSING = {
    "privately": ", with private",
    "publicly": ", with public",
    "(visible|viewable) (only to me|to me only|to me alone)": ", with private",
    "(that|which) (only i|nobody else|no one else) can (see|read)": ", with private",
    "(that|which) (everyone|anyone|everybody) can (see|read)": ", with public",
    "(that|which) {person} (filed|wrote|raised|opened|reported|posted|started|submitted) <about|called|titled|on>": "",
    f"[that|which] ({'|'.join(sorted(_SPEECH))}) <! for|about|it> ... [that|:] <{{text}}>": "saying",
    "[that|which] (explains|explaining|describes|describing|shows|showing|on) how to": "about",
    "(that|which) (moves|transfers) <{money}>": "for",
    "across (all [of] [my|the]|the [whole]) {word}": "",
    "within {value} (second|seconds)": "",
    "(for (delivery|shipping)|delivered|shipped) to {text}": ", with the delivery address {text}",
    "(submitted|raised|placed|requested) <by {name}>": "",
    "and conditions": "",
    "between {measure} and {measure2}": "from {measure} to {measure2}",
    "(valid|running|effective) <(from|between|on) {date}>": "",
    "(giving|citing|entering|choosing|selecting|specifying) <the {field} {value}>": ", with",
    "without <! an account> [a|any|the|my] {field} <! of>": ", with no {field}",
    "(with|and) a (empty|blank) {field}": ", with no {field}",
    "(with|and|leaving) [the|my|its] {field} [field] [left] (empty|blank)": ", with no {field}",
}
_STARTS = frozenset(filler.split()[0] for filler in _FILLERS | _LAST_FILLERS) | REFLEXIVES
_STARTS_IN_PASSING = listed(
    """privately, publicly, visible, viewable, that, which, across, within, describing, showing, on, between, valid,
    running, effective, giving, citing, entering, choosing, selecting, specifying, without, with, and, leaving, for,
    delivered, shipped, submitted, raised, placed, requested"""
)
_STARTS_IN_PASSING |= _SPEECH


def without_fillers(tokens: Tokens) -> Tokens:
    kept: Tokens = ()
    while tokens:
        length, meaning = _filler(kept, tokens)
        kept += meaning if length else tokens[:1]
        tokens = tokens[length or 1 :]
    return kept


def _filler(before: Tokens, ahead: Tokens) -> tuple[int, Tokens]:
    """The length of the filler that comes next, and what it means."""
    word = "" if ahead[0].capital else ahead[0].word
    may_pass = word in _STARTS_IN_PASSING and not (before and before[-1].word in DETERMINERS)
    if may_pass and (passing := _in_passing(ahead)):
        return passing
    if before and _is_a_bare_day(before[-1], ahead[0]):
        return 1, worded("on") + ahead[:1]
    if word == "of" and before and before[-1].quoted and starts("of {money}", ahead):
        return 1, worded("for")  # a payment to "Gas" of $40
    if word == "of" and before and before[-1].quoted and starts("of [the] (type|kind|priority) {name}", ahead):
        return 1, worded("with")
    if word == "per" and before and before[-1].shape == "money":
        return starts("per {word}", ahead), ()
    if word not in _STARTS or outline(ahead[:3]).startswith(_LINKS_THAT_LOOK_ALIKE):
        return 0, ()
    if word in REFLEXIVES:  # "I close it myself"
        return bool(before) and before[-1].word not in ("to", "for", "including"), ()
    for length in range(min(_LONGEST_FILLER, len(ahead)), 0, -1):
        words, is_last = outline(ahead[:length]), outline(ahead[length : length + 1]) in ("", ",")
        if words in _FILLERS or (words in _LAST_FILLERS and is_last):
            return length, ()
    return 0, ()


def _is_a_bare_day(last: Token, token: Token) -> bool:
    """`a meeting with "Kim" tomorrow`."""
    is_relative = token.shape == "date" and not token.quoted and RELATIVE.match(token.text)
    return bool(is_relative) and (
        last.quoted or last.capital or (among(last.word, THINGS) and not among(last.word, FIELDS))
    )


def _in_passing(ahead: Tokens) -> tuple[int, Tokens] | None:
    for pattern, meaning in _IN_PASSING.items():
        if (pattern[0] == "[" or ahead[0].word in pattern) and (length := starts(pattern, ahead)):
            return length, worded(meaning, **(match(pattern, ahead[:length]) or {}))
    return None
