"""Steps that are one action long, as users of Mink, Capybara and behaving write them."""

import re

from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.operating import operate
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import fits
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import plain_value, take_values, value
from behave_vdd.contract.plan import Intent, Value, Verb
from behave_vdd.language.nouns import CONTROLS, NUMBER_WORDS, among, ends_in
from behave_vdd.language.scanning import Tokens, outline, spell
from behave_vdd.language.words import listed, normal

_KEYS = {
    name.lower(): name for name in listed("Enter, Tab, Escape, Space, Backspace, Delete, Home, End, PageUp, PageDown")
}
_KEYS |= {
    "return": "Enter", "esc": "Escape", "spacebar": "Space", "ctrl": "Control", "control": "Control", "cmd": "Meta",
    "shift": "Shift", "alt": "Alt", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
}  # fmt: skip
_NEVER_LABELS = ("enter", "return", "tab", "escape", "esc")
_SELECTOR = re.compile(r"[.#\[][A-Za-z_-]|//|\w+[.#][a-z_-]+$|.*\[\w+[=\]]|.* > ")
_NO_ACTION = (
    "(scroll [down|up] [the page] [to the (bottom|top|end) [of the page]]"
    "|(accept|confirm) the [browser] [confirmation] (alert|dialog|prompt))"
)
_SECONDS = {"second": 1, "seconds": 1, "sec": 1, "secs": 1, "minute": 60, "minutes": 60}


def click(parse: Parse) -> list[Intent]:
    phrase = parse.take_next("", "on")
    if phrase is None or not phrase.tokens:
        raise Unread(parse.verb)
    if parse.verb in ("press", "hit") and (key := _key(phrase.tokens)):
        intent = parse.intent("press-key").model_copy(update={"target": key})
    else:
        intent = _control(parse, "click", phrase)
    return [_within(parse, intent)]


def fill(parse: Parse) -> list[Intent]:
    """ "fill in FIELD with VALUE", "fill in VALUE for FIELD", or a table."""
    if parse.rows or re.fullmatch(r"(?:the|this)(?: \S+){0,2} form", (parse.peek("") or Phrase("", ())).words):
        parse.take("")
        values = take_values(parse, "with", "is") + [cell for row in parse.rows[:1] for cell in row]
        del parse.rows[:1]
        if not values or not all(given.field for given in values):
            raise Unread("the form, whose fields are not named")
        return [_filled(parse, given.field, given) for given in values]
    return _pairs(parse, field_first=("with", "as"), value_first=("for", "in", "to"))


def fill_and_submit(parse: Parse) -> list[Intent]:
    return [*fill(parse), parse.intent("submit")]


def submit(parse: Parse) -> list[Intent]:
    """ "submit it" remembers what "it" is, which may turn out to have a Submit control of its own."""
    intent, latest = parse.intent("submit"), parse.memory.latest()
    if parse.verb == "submit" and parse.object.pronoun and latest and latest.name:
        parse.aim(intent, parse.object, past_remarks=False)
    parse.take("")
    return [intent]


def reload(parse: Parse) -> list[Intent]:
    if not fits("[it|the [current] (page|browser|tab|window|screen|site|app)] [again]", parse.statement.rest):
        return operate(parse)
    parse.phrases.clear()
    return [parse.intent("reload")]


def needs_no_action(parse: Parse) -> bool:
    """The customer sees a whole page at once, and answers the browser's own dialog as part of the click."""
    return fits(_NO_ACTION, parse.statement.wording)


def no_action(parse: Parse) -> list[Intent]:
    parse.phrases.clear()
    return [parse.intent("wait")]


def type_(parse: Parse) -> list[Intent]:
    """ "type VALUE into FIELD", "enter the FIELD VALUE"."""
    if parse.rows:
        return fill(parse)
    if parse.peek("to", "in", "for", "as", "on"):
        return _pairs(parse, field_first=(), value_first=("to", "in", "for", "as", "on"))
    if len(parse.phrases) == 1 and (known := _known(parse, parse.phrases[0])):
        return [_filled(parse, parse.phrases.pop().noun.words, known)]
    parse.relink("with", "")
    values = take_values(parse, "with")
    if not values or not all(given.field for given in values):
        raise Unread(f"{parse.verb}, which does not name both a field and a value")
    return [_filled(parse, given.field, given) for given in values]


def select(parse: Parse) -> list[Intent]:
    options = [parse.take_next("")]
    while more := parse.take_next(",", "and", where=lambda phrase: phrase.only):
        options.append(more)
    source = parse.take_next("from", "in", "as", "for", "on", "under")
    intents = []
    for option in options:
        if option is None or not option.tokens or (found := noun(option.tokens)).vague or found.pronoun:
            raise Unread(option.written if option else parse.verb)
        field = (
            _label(parse, source).name
            if source
            else ""
            if among(found.kind, CONTROLS) or not found.quoted
            else found.kind
        )
        text = found.name if found.quoted or among(found.kind, CONTROLS) else found.words
        intent = _filled(parse, field, value(text, field))
        intent.verb = "select"
        intents.append(intent)
    return [*intents[:-1], _within(parse, intents[-1])]


def toggle(parse: Parse) -> list[Intent]:
    sense = parse.statement.sense
    verb: Verb = "hover" if sense == "hover" else "uncheck" if sense == "uncheck" else "check"
    if (phrase := parse.take_next("", "over", "on")) is None or not phrase.tokens:
        raise Unread(parse.verb)
    intents = [_control(parse, verb, phrase)]
    while more := parse.take_next(",", "and", where=lambda phrase: noun(phrase.tokens).quoted):
        intents.append(_control(parse, verb, more))
    return [*intents[:-1], _within(parse, intents[-1])]


def drag(parse: Parse) -> list[Intent]:
    intent = parse.aim(parse.intent("drag"), parse.take_noun("") or Noun(pronoun="it"))
    parse.take_places(intent, "to", "on", "over", "in")
    if not intent.place:
        raise Unread(f"{parse.verb}, which does not say where to")
    _refuse_a_selector(intent.target)
    return [intent]


def wait(parse: Parse) -> list[Intent]:
    intent, tokens = parse.intent("wait"), parse.statement.rest
    words = outline(tokens).split()
    quoted = [token for token in tokens if token.quoted and token.shape != "number"]
    if words[-1:] and words[-1] in _SECONDS and len(words) > 1 and not quoted:
        amount = tokens[-2]
        number = (
            NUMBER_WORDS.get(amount.word, 1)
            if amount.word
            else float(amount.text)
            if amount.text.replace(".", "", 1).isdecimal()
            else 0
        )
        intent.thing, intent.quantity = "second", max(1, round(number * _SECONDS[words[-1]]))
    elif len(quoted) == 1 and not re.search(r"\b(?:not|no|disappears?|gone|vanish\w*)\b", outline(tokens)):
        intent.target, intent.quoted = quoted[0].text, True
    elif not re.fullmatch(r"|(?:for )?a (?:moment|bit|while)|(?:for|until) (?:the page|it) .*load\w*", outline(tokens)):
        raise Unread(spell(tokens))
    parse.phrases.clear()
    return [intent]


def _key(tokens: Tokens) -> str:
    words = [token for token in tokens if token.word not in ("the", "key", "arrow")]
    names = normal(spell(words)).replace(" ", "").split("+")
    is_key = (
        tokens[-1].word in ("key", "arrow")
        or len(names) > 1
        or (names[0] in _NEVER_LABELS and not tokens[0].quoted)
        or names == ["enter"]
    )
    if not is_key or not all(name in _KEYS or (len(name) == 1 and name.isalnum()) for name in names):
        return ""
    return "+".join(_KEYS.get(name, name) for name in names)


def _label(parse: Parse, phrase: Phrase) -> Noun:
    """A control's name and kind: `the "Save" button`, `the search box`, `the link called "Help"`."""
    tokens = (
        phrase.tokens[phrase.tokens[0].word in ("the", "my", "a", "an") and len(phrase.tokens) > 1 :]
        if phrase.tokens
        else ()
    )
    quoted = [token for token in tokens if token.quoted]
    if len(quoted) == 1:
        kind = outline([token for token in tokens if not token.quoted])
        if "of" in kind.split() or noun(phrase.tokens).vague:
            raise Unread(phrase.written)
        return Noun(kind=kind, name=quoted[0].text, quoted=True)
    size = next((size for size in (2, 1) if len(tokens) >= size and outline(tokens[-size:]) in CONTROLS), 0)
    kind, name = outline(tokens[len(tokens) - size :]), tokens[: len(tokens) - size]
    if len(tokens) == 1 and (
        called := parse.take_next(
            "called",
            "saying",
            "about",
            "with",
            "to",
            "for",
            where=lambda other: not name or other.link in ("called", "about"),
        )
    ):
        found = noun(called.tokens)
        return Noun(kind=outline(tokens), name=found.name if found.quoted else found.words, quoted=found.quoted)
    if quoted or not tokens or noun(phrase.tokens).vague or noun(phrase.tokens).owner:
        raise Unread(phrase.written)
    if noun(tokens).pronoun:
        meant = parse.refer(noun(tokens))
        return Noun(name=meant.name, quoted=meant.quoted)
    return Noun(kind=kind, name=spell(name or tokens))


def _control(parse: Parse, verb: Verb, phrase: Phrase) -> Intent:
    found = _label(parse, phrase)
    if found.kind == "element":
        _refuse_a_selector(found.name)
    return parse.intent(verb).model_copy(update={"thing": found.kind, "target": found.name, "quoted": found.quoted})


def _within(parse: Parse, intent: Intent) -> Intent:
    if where := parse.take_noun("in", "on", "for", "beside", "under", "from"):
        _refuse_a_selector(where.name)
        parse.put(intent, where)
    return intent


def _pairs(parse: Parse, field_first: tuple[str, ...], value_first: tuple[str, ...]) -> list[Intent]:
    intents: list[Intent] = []
    while first := parse.take_next(*((",", "and") if intents else ("",))):
        second = parse.take_next(*field_first, *value_first)
        if second is None and parse.doc:
            second = Phrase("with", ())
        if second is None:
            raise Unread(first.written)
        is_field_first = second.link in field_first or (second.link == "as" and not first.tokens[-1].named)
        label, given = (first, second) if is_field_first else (second, first)
        field = _label(parse, label).name
        intents.append(_within(parse, _filled(parse, field, _known(parse, given) or plain_value(parse, given, field))))
    if not intents:
        raise Unread(parse.verb)
    return intents


def _known(parse: Parse, phrase: Phrase) -> Value | None:
    """ "my password", when a Given has told it."""
    found = noun(phrase.tokens) if phrase.tokens else Noun()
    if found.article != "my":
        return None
    return next(
        (fact for fact in reversed(parse.memory.facts) if ends_in(found.words, frozenset({fact.field, fact.kind}))),
        None,
    )


def _filled(parse: Parse, field: str, given: Value) -> Intent:
    if re.match(r"[#.][A-Za-z]", field):
        _refuse_a_selector(field)
    given = given.model_copy(update={"field": field})
    return parse.intent("fill").model_copy(update={"target": field, "quoted": True, "values": [given]})


def _refuse_a_selector(name: str) -> None:
    if _SELECTOR.match(name):
        raise Unread(f'"{name}", which is a selector and not what a customer sees')
