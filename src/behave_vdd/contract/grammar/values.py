"""The values that a statement gives, each with the word for its field."""

import re
from dataclasses import replace

from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import fits
from behave_vdd.contract.grammar.phrases import FIELD_LINKS, Phrase
from behave_vdd.contract.plan import Value, ValueKind
from behave_vdd.language.function_words import DETERMINERS, OBJECT_PRONOUNS, REFLEXIVES
from behave_vdd.language.nouns import (
    BODY_FIELDS,
    CHOSEN_FIELDS,
    FIELDS,
    LABELS,
    NAME_FIELDS,
    NUMBER_WORDS,
    PASSAGES,
    PASSWORD_FIELDS,
    PEOPLE_FIELDS,
    SELECTORS,
    STATES,
    THINGS,
    USERNAME_FIELDS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import Shape, Tokens, outline, shape_of, spell
from behave_vdd.language.words import listed, normal, singular

_KINDS: dict[Shape | None, ValueKind] = {
    "email": "email", "url": "url", "number": "number", "money": "money", "date": "date", "file": "file",
}  # fmt: skip
_PADDING = DETERMINERS | listed("""following, given, correct, right, valid, usual, same, short, brief, initial, just,
    wrong, own""")
_POINTER = re.compile(
    r"(?:(?:the|these|this|those|following) )+(?:details?|values?|data|info\w*|fields?|one|ones)|(?:the )?following"
    r"|this|these"
)
_RIGHTS = re.compile(r"(.+) (?:rights|privileges|access|permissions|status|flag)")
_TOTP = re.compile(r"totp|authenticator|two-factor|2fa|one-time")
_CLOCK = re.compile(r"\d{1,2}(?::\d\d)? ?(?:[ap]m)?", re.IGNORECASE)
_PERIODS = listed("minute, hour, day, night, week, month, year")
_LISTS = LABELS | PEOPLE_FIELDS | {"option", "choice", "group"}


def value(text: str, field: str = "", shape: Shape | None = None) -> Value:
    """A value whose kind follows from its field, else from its look."""
    return Value(text=text, field=field, kind=_kind(normal(field), shape or shape_of(text)))


def _kind(field: str, shape: Shape | None) -> ValueKind:
    if _TOTP.search(field):
        return "totp"
    if ends_in(field, PASSWORD_FIELDS):
        return "password"
    if among(field.removeprefix("new "), USERNAME_FIELDS):
        return "username"
    if among(field.removeprefix("new "), NAME_FIELDS):
        return "name"
    if among(field.removeprefix("new "), BODY_FIELDS):
        return "body"
    if among(field, PEOPLE_FIELDS) and shape != "email":
        return "people"
    return _KINDS.get(shape, "text")


def flag(state: str, on: bool = True) -> Value:
    """ "private" is a switch. "urgent" and "high priority" are values of a field."""
    level, _, field = state.rpartition(" ")
    if STATES.get(state) or field in ("priority", "severity", "duration", "amount", "rating", "method"):
        return value(level or state, STATES.get(state) or field)
    return Value(text="yes" if on else "no", field=state, kind="flag")


def field_words(tokens: Tokens) -> str:
    """The name of a field, without "the" and "following"."""
    while len(tokens) > 1 and tokens[0].word in _PADDING:
        tokens = tokens[1:]
    if len(tokens) == 2 and tokens[0].quoted and tokens[1].word in ("field", "box", "column", "setting"):
        tokens = tokens[:1]
    if len(tokens) > 1 and tokens[0].word == "new" and tokens[-1].word != "password":
        tokens = tokens[1:]
    return tokens[0].text if len(tokens) == 1 and tokens[0].quoted else spell(tokens).lower().removesuffix(" field")


def plain_value(parse: Parse, phrase: Phrase, field: str = "") -> Value:
    """A phrase that is all value: what follows "to" in "set the price to 9"."""
    tokens = phrase.tokens
    if (not tokens or _POINTER.fullmatch(phrase.words) or _is_field(tokens)) and parse.doc:
        return value(parse.take_doc(), field or field_words(tokens) * _is_field(tokens) or "text", "text")
    if phrase.words in REFLEXIVES | {"me"}:
        own = parse.memory.fact("username", "email")
        return Value(text=own.text if own else "me", field=field, kind="people")
    if len(tokens) == 2 and field and tokens[-1].word in (field, "star", "stars"):  # "to high priority", "of 4 stars"
        return plain_value(parse, replace(phrase, tokens=tokens[:1]), field)
    if phrase.words in ("nothing", "blank", "empty"):
        return value("", field)
    if len(tokens) == 1 and tokens[0].word in NUMBER_WORDS:
        return value(str(NUMBER_WORDS[tokens[0].word]), field)
    if not field and len(tokens) > 1 and not tokens[0].quoted and (pair := _field_beside_value(phrase)):
        return pair
    found = noun(tokens) if tokens else None
    if found and (found.pronoun in ("him", "her") or (found.quoted and found.kind and found.shape != "number")):
        return value(parse.refer(found).name, field or found.thing)
    if not found or found.pronoun or found.new or found.owner or (found.vague and not _is_level(tokens)):
        raise Unread(phrase.written)
    if found.article and found.name and found.kind and not found.name.islower():
        return value(found.name, field or found.thing)  # "the user Kim"
    if found.article and not tokens[1].capital:
        if not found.name or not found.kind:
            raise Unread(phrase.written)  # "the usual one" describes a value and does not give it
        return value(found.name, field or found.thing)
    if len(tokens) > 1 and (_kind(field, None) == "password" or any(token.quoted for token in tokens)):
        raise Unread(phrase.written)
    return value(spell(tokens[bool(found.article) :]), field, tokens[0].shape if len(tokens) == 1 else None)


def _field_beside_value(phrase: Phrase) -> Value | None:
    """ "high priority", "milestone 2.0", "4 guests"."""
    first, *middle, last = phrase.tokens
    if not middle and last.word in CHOSEN_FIELDS and not last.capital and first.word not in DETERMINERS:
        return value(first.text, last.word)
    if not middle and first.shape == "number" and not last.capital and singular(last.word) != last.word:
        return value(first.text, last.word)
    if among(first.word, FIELDS) and not first.capital and all(token.named for token in (*middle, last)):
        return value(spell(phrase.tokens[1:]), first.word)
    return None


def take_values(parse: Parse, *links: str) -> list[Value]:
    """Every value hung on one of the links, or on a link that names its field, and the lists that they start."""
    found: list[Value] = []
    at, listing = 0, False
    while at < len(parse.phrases):
        phrase = parse.phrases[at]
        continues = phrase.link in (",", "and")
        if continues and listing and _is_list_item(phrase, found[-1]):
            found[-1].text += ", " + plain_value(parse, parse.phrases.pop(at)).text
        elif (continues or phrase.link in links or phrase.link in FIELD_LINKS or _names_its_field(phrase)) and (
            taken := _take_value(parse, at)
        ) is not None:
            found += taken
            listing = bool(taken)
        else:
            at, listing = at + 1, False
    return found


def counted_item(found: Noun) -> list[Value]:
    """`3 of "Bolts"`, as a line of an order."""
    return [Value(text=found.name, field=found.thing or "item"), value(str(found.count), "quantity")]


def take_ends(parse: Parse, *links: str) -> list[Value]:
    """Where something comes from and goes to, each with its link as its field."""
    ends = []
    for link in links:
        if phrase := parse.take(link, where=lambda phrase: phrase.tokens and phrase.noun.shape != "date"):
            found, tokens = phrase.noun, phrase.tokens
            if found.vague or found.pronoun or found.owner or found.new:
                raise Unread(phrase.written)
            words = spell(tokens[tokens[0].word in DETERMINERS and len(tokens) > 1 :]).removesuffix(" account")
            ends.append(Value(text=found.name if found.proper else words, field=link))
    return ends


def take_times(parse: Parse, *links: str) -> list[Value]:
    """Days, times of day and lengths of time: "on 3 May", "from 10:00 to 11:00", "for 2 weeks"."""
    times: list[Value] = []
    while phrase := parse.take(*links, where=lambda phrase: phrase.words == "§" and phrase.noun.shape == "date"):
        times.append(dated(phrase, is_range=any(given.field.startswith("start") for given in times)))
    if length := parse.take("for", "by", where=lambda phrase: phrase.noun.count and among(phrase.noun.words, _PERIODS)):
        times.append(value(str(length.noun.count), length.noun.words))
    return times


def dated(phrase: Phrase, is_range: bool) -> Value:
    field = {"from": "start", "to": "end" if is_range else "date", "by": "due date"}.get(phrase.link, "date")
    if _CLOCK.fullmatch(phrase.noun.name):
        field = f"{field} time" if field in ("start", "end") else "time"
    return value(phrase.noun.name, field, "date")


def _names_its_field(phrase: Phrase) -> bool:
    """`from the address "kim@example.com"`: whatever its link, it is a value."""
    found = phrase.noun
    is_a_value = (
        found.quoted and ends_in(found.kind, FIELDS) and (found.shape == "email" or not ends_in(found.kind, THINGS))
    )
    return is_a_value and phrase.link in ("from", "under", "at", "by")


def take_text(parse: Parse, link: str) -> str | None:
    """The name after "called", or the words after "saying". Unquoted, they may run over several phrases."""
    if (phrase := parse.peek(link)) is None:
        return None
    at = parse.phrases.index(phrase)
    del parse.phrases[at]
    if not phrase.tokens or (_POINTER.fullmatch(phrase.words) and parse.doc):
        if not parse.doc:
            raise Unread(phrase.written)
        return parse.take_doc()
    if phrase.only:
        return phrase.text
    if link == "saying" and (said := noun(phrase.tokens)).quoted and ends_in(said.kind, BODY_FIELDS | PASSAGES):
        return said.name
    following = parse.phrases[at] if at < len(parse.phrases) else None
    is_described = link == "called" and not phrase.tokens[0].capital and (phrase.noun.vague or phrase.noun.new)
    if is_described or any(token.quoted for token in phrase.tokens) or (following and not _ends_a_name(following)):
        raise Unread(phrase.written + (f" {following.written}" if following else ""))
    return phrase.text


def _ends_a_name(phrase: Phrase) -> bool:
    """Whether the phrase cannot be more of an unquoted name, as "in Paris" can after "called Lunch"."""
    if phrase.link in FIELD_LINKS or phrase.link in ("saying", "is", "under", "instead of"):
        return True
    found = noun(phrase.tokens) if phrase.tokens else None
    has_field = any(among(token.word, FIELDS) for token in phrase.tokens)
    is_placed = found is not None and bool(found.kind and found.article)
    return has_field or is_placed or any(token.literal for token in phrase.tokens)


def _take_value(parse: Parse, at: int) -> list[Value] | None:
    """The value that starts at this phrase; None if there is none. It may take the next phrase too."""
    phrase = parse.phrases[at]
    if phrase.link in FIELD_LINKS:
        return [plain_value(parse, parse.phrases.pop(at), FIELD_LINKS[phrase.link])]
    if not phrase.tokens or _POINTER.fullmatch(phrase.words):
        del parse.phrases[at]
        return [value(parse.take_doc(), "text", "text")] if parse.doc else []
    if at + 1 < len(parse.phrases) and (found := _across(parse, phrase, parse.phrases[at + 1])):
        del parse.phrases[at : at + 2]
        return [found]
    if _is_field(phrase.tokens) and parse.doc:
        del parse.phrases[at]
        return [value(parse.take_doc(), field_words(phrase.tokens), "text")]
    if phrase.noun.count and phrase.noun.quoted and not phrase.noun.kind:
        del parse.phrases[at]
        return counted_item(phrase.noun)
    if found := _paired(parse, phrase):
        del parse.phrases[at]
        return [found]
    return None


def _across(parse: Parse, first: Phrase, second: Phrase) -> Value | None:
    """A field and its value with a link between them, in either order."""
    link, names_field = second.link, _is_field(first.tokens)
    if link == "as" and fits("(the|my) (current|old|new) one", second.tokens):
        return plain_value(parse, first, f"{second.tokens[1].word} password")
    is_a_column = link == "in" and fits("{it} (column|field|box)", second.tokens)
    is_a_role = link == "as" and fits("(the|its|my) ... {word}", second.tokens)
    is_a_field = link in ("as", "for", "in") and _is_field(second.tokens) and not names_field
    if is_a_field or (first.only and (is_a_column or is_a_role)):
        return plain_value(parse, first, field_words(second.tokens).removesuffix(" column").removesuffix(" box"))
    if (link == "is" and second.tokens) or (names_field and link in ("as", "to", "at", "saying", "called", "on")):
        return plain_value(parse, second, field_words(first.tokens))
    is_one_more_change = parse.statement.sense in ("change", "set") and first.link in (",", "and") and link == "to"
    if is_one_more_change and (first.only or not any(token.named for token in first.tokens)) and not first.noun.vague:
        return plain_value(parse, second, field_words(first.tokens))
    if names_field and (second.adds or (outline(second.lead) == "with" and second.only)):
        given = plain_value(parse, second, field_words(first.tokens))
        return given.model_copy(update={"mode": "add" if second.adds else "set"})
    return None


def _paired(parse: Parse, phrase: Phrase) -> Value | None:
    """A field and its value side by side, in either order."""
    tokens = phrase.tokens
    while len(tokens) > 1 and tokens[0].word in _PADDING and not tokens[0].capital:
        tokens = tokens[1:]
    first, last = tokens[0], tokens[-1]
    literals = [at for at, token in enumerate(tokens) if token.literal]
    if found := _set_phrase(parse, tokens):
        return found
    is_plain = literals == [len(tokens) - 1] and last.quoted and phrase.tokens[0].word == "the"  # the first account "A"
    if not is_plain and not _has_field_name(tokens) and any(t.word in SELECTORS | OBJECT_PRONOUNS for t in tokens):
        return None
    if len(tokens) == 1:
        is_value = first.literal and (phrase.link == "with" or not first.quoted or first.shape != "text")
        return value(first.text, "", first.shape) if is_value else None
    if literals == [0] and (first.quoted or first.shape in ("number", "money")):
        return value(first.text, field_words(tokens[1:]).removeprefix("of "), first.shape)
    if len(literals) == 2 and len(tokens) == 2 and first.quoted:
        return value(last.text, first.text)
    if start := _value_start(tokens):
        rest = replace(phrase, tokens=tokens[start + (tokens[start].word == "of") :])
        return plain_value(parse, rest, field_words(tokens[:start]))
    size = next((size for size in (2, 1) if len(tokens) > size and among(outline(tokens[-size:]), FIELDS)), 0)
    is_choice = size and (first.capital or last.word in CHOSEN_FIELDS)
    return value(spell(tokens[:-size]), outline(tokens[-size:])) if is_choice else None


def _set_phrase(parse: Parse, tokens: Tokens) -> Value | None:
    """ "private", "no admin rights", "highest priority", "five stars"."""
    words = [token.word for token in tokens]
    if len(words) == 1 and words[0] in STATES:
        return flag(words[0])
    if all(words) and (rights := _RIGHTS.fullmatch(outline(tokens))) and (words[-1] != "status" or words[-2] in STATES):
        return flag(rights[1].removeprefix("no "), on=words[0] != "no")
    if fits("no {field}", tokens):
        return value("", field_words(tokens[1:]))
    if len(words) == 2 and _is_level(tokens[:1]) and words[1] in CHOSEN_FIELDS and words[0] != "no":
        return value(tokens[0].text, words[1])
    if len(words) == 2 and words[1] in ("star", "stars") and (tokens[0].literal or words[0] in NUMBER_WORDS):
        return plain_value(parse, Phrase("", tokens[:1]), "rating")
    return None


def _value_start(tokens: Tokens) -> int:
    """Where the value starts when its field comes first; 0 if it does not."""
    words = [token.word for token in tokens]
    quoted = next((at for at, token in enumerate(tokens) if token.quoted), 0)
    named = quoted or next((at for at, token in enumerate(tokens) if token.named), 0)
    if named and (tokens[named].literal or ends_in(outline(tokens[:named]).removesuffix(" of"), FIELDS)):
        return named - (words[named - 1] == "of" and named > 1)
    sizes = (size for size in (3, 2, 1) if len(tokens) > size and among(outline(tokens[:size]), FIELDS))
    size = next(sizes, 0)
    if _is_field(tokens) and not (size and len(tokens) == size + 1 and words[0] in CHOSEN_FIELDS):
        return 0
    return size or (named if named and not _is_field(tokens) else 0)


def _has_field_name(tokens: Tokens) -> bool:
    return any(among(outline(tokens[at : at + 2]), FIELDS) for at in range(len(tokens) - 1)) or _is_level(tokens[-1:])


def _is_level(tokens: Tokens) -> bool:
    return len(tokens) == 1 and tokens[0].word in ("highest", "lowest", "duplicate", "invalid", "no", "other", "all")


def _is_field(tokens: Tokens) -> bool:
    """The words name a field and give it no value."""
    if not tokens or any(token.named for token in tokens) or not ends_in(outline(tokens), FIELDS):
        return False
    words = field_words(tokens).split()
    return not (len(words) == 2 and words[1] in CHOSEN_FIELDS and not among(words[0], FIELDS) and words[0] != "new")


def _is_list_item(phrase: Phrase, last: Value) -> bool:
    field = normal(last.field)
    is_list = singular(field) != field or field in _LISTS or (not field and last.kind == "email")
    if not is_list or not phrase.tokens or last.kind in ("body", "number"):
        return False
    if phrase.only:
        return phrase.only.quoted or _KINDS.get(phrase.only.shape, last.kind) == last.kind
    is_one_word = len(phrase.tokens) == 1 and phrase.words not in STATES
    return is_one_word or all(token.capital for token in phrase.tokens)
