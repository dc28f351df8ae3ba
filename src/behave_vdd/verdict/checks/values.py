"""Whether the text about one thing gives it a value, and what stands in that value's place if not."""

import re
from datetime import date

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import Text
from behave_vdd.language.amounts import amount, amounts
from behave_vdd.language.conditions import is_state
from behave_vdd.language.dates import dates, day_of
from behave_vdd.language.lexicon import KINDRED, mentions, same_meaning
from behave_vdd.language.words import listed, normal, tokens
from behave_vdd.verdict.checks.figures import figures_of, has_two_prices, is_in_force
from behave_vdd.verdict.checks.labels import (
    Slot,
    is_of_its_shape,
    is_plural,
    is_whole_value,
    lists_them_all,
    role_of,
    slots_for,
)
from behave_vdd.verdict.checks.matching import (
    EMPTY_WORDS,
    Sought,
    abbreviates,
    equals,
    found,
    holders,
    is_number,
    is_qualified,
    pieces,
    rival,
)
from behave_vdd.verdict.checks.scopes import Scope, speaks_of_subject, without_other_things
from behave_vdd.verdict.checks.states import about_now, state_in
from behave_vdd.verdict.checks.views import View

NAMES_USER = re.compile(r"\b(?:(?:signed|logged) in as|welcome|hello|hi)\b", re.IGNORECASE)
_PROSE = re.compile(r"\b(?:description|body|text|content|note|comment|message|summary|address|detail|bio|reason)s?$")
_PERSON = re.compile(r"\b(?:assignee|author|owner|reporter|creator|manager|by|to|owes)$")
_REVOKED = re.compile(r"^ \((?:cancell?ed|expired|revoked|removed|ended|pending)\)", re.IGNORECASE)
_CHOSEN = re.compile(r"\b(?:priority|severity|role|plan|type|level|category|size|colou?r|status|stage)$")
_EVERYONES = re.compile(r"\b(?:status|state|stage|assignee|owner|priority|severity)$")
_TOOLS = listed("edit, change, remove, delete, view, copy, me, you")  # links that share a cell with its value
_ORDINARY = listed("each, per, only, now, x")


def value_in(term: Term, scope: Scope, view: View, today: date) -> tuple[Text | None, list[Text]]:
    """The text that holds the value; else, the texts that speak against it. With neither, the page does not say."""
    everyones = term.kind == "state" or is_number(term)  # other things on the page have such values too
    texts = [text for text in scope.texts if speaks_of_subject(text, scope, view, cards=not everyones)]
    if is_number(term):
        texts = [text for text in texts if is_in_force(text, term)]
    if term.kind == "me":  # the site's own header names the customer on every page
        texts = [text for text in texts if not NAMES_USER.search(text.text)]
    if term.kind == "state" or _EVERYONES.search(term.label):
        texts = without_other_things(texts, term, scope, view)
    if term.kind == "state":
        return state_in(term, texts, scope, view, today)
    if scope.anchor and not term.label and is_state(term.text):
        texts = about_now(texts, scope, view)
    slots = slots_for(term, texts, scope, view) if term.label else []
    fitting = [
        slot for slot in slots if found(term, figures_of(term, slot[1]), today) and not is_qualified(term, slot[1])
    ]
    if fitting:
        return next((slot[0] for slot in fitting if not _says_more(slot, term, today)), None), []
    if term.kind == "any" or any(abbreviates(term, words) for _, words in slots):
        return None, []
    if term.label in ("heading", "title", "name") and (
        headings := holders(term, [t for t in texts if t.kind == "heading"], today)
    ):
        return headings[0], []
    taken = [s[0] for s in slots if rival(term, figures_of(term, s[1]), today) or is_of_its_shape(s, term)]
    return (None, taken * (term.kind != "me")) if taken else _unlabelled(term, texts, scope, view, today)


def _unlabelled(term: Term, texts: list[Text], scope: Scope, view: View, today: date) -> tuple[Text | None, list[Text]]:
    """No text goes by the term's label, so the value has to speak for itself."""
    if is_number(term):
        # "Room 12" does not have 12 seats, and an account's name in a payment's row does not give it a balance.
        texts = [text for text in texts if text is not scope.anchor or len(texts) == 1 or len(text.text) > 30]
        texts = texts if scope.is_its_own or term.label in ("", "amount", "price", "cost", "total") else []
    if scope.own_page and scope.anchor and term.label:  # a side bar may list every tag that there is
        texts = [
            t
            for t in texts
            if not view.page.enclosing(t, "aside") or (same_meaning(t.heading, term.label) and not lists_them_all(t))
        ]
    if scope.anchor:  # "Make default" does not say that it is the default
        texts = [text for text in texts if text.kind != "button" or equals(text.text, term.text) or is_number(term)]
    matches = holders(term, texts, today) if scope.anchor or not term.label else []
    if matches and all(is_qualified(term, text.text) for text in matches):
        return None, matches
    if matches or term.kind == "me":
        plain = (text for text in matches if not is_qualified(term, text.text))
        return next((text for text in plain if not _means_something_else(text, term, scope, today)), None), []
    comparable = scope.anchor or not (term.label or is_number(term))
    return None, [text for text in texts if rival(term, text.text, today)] if comparable else []


def _says_more(slot: Slot, term: Term, today: date) -> bool:
    """The label's whole value only holds the term, as "New York" holds "York" and "Part paid" holds "Paid"."""
    text, words = slot
    if is_number(term):
        return has_two_prices(figures_of(term, words))
    if term.kind not in ("exact", "words") or not is_whole_value(text, words, term) or day_of(term.text, today):
        return False
    if (isinstance(term, Sought) and term.partly) or _PROSE.search(term.label) or is_plural(text.column or term.label):
        return False
    wanted, value = tokens(term.text), words if text.column else words.partition(": ")[2]
    value = re.sub(r" (?:\w+ \w+ ago|just now|today|yesterday)$", "", value)
    if _REVOKED.search(value.removeprefix(term.text)) or value in (f"{term.text}-", f"{term.text}+"):
        return True
    has_digits = any(map(str.isdigit, term.text))
    spare = {*tokens(term.label), *_TOOLS} - set(wanted)
    for part in (value, *text.parts, *re.split(r"[,;/|(→·•<]|: | [-–] (?!\d)", value)):
        said = [word for word in tokens(part) if word not in spare and (has_digits or not word[0].isdigit())]
        first_name = _PERSON.search(term.label) and said[: len(wanted)] == wanted
        if said == wanted or first_name or (term.kind == "words" and len(said) <= len(wanted)):
            return False
    return True


def _means_something_else(text: Text, term: Term, scope: Scope, today: date) -> bool:
    """The value is in the record, but not under its own label."""
    if term.label == "owes":  # who comes first pays, and a balance without a sign is in credit
        precedes = scope.anchor is not None and not is_number(term) and text.order < scope.anchor.order
        return precedes or (equals(text.column, "balance") and not re.search("[-−(]", text.text))
    if not term.label:
        return False
    if any(map(str.isdigit, term.text)) and not found(term, figures_of(term, text.text), today):
        return is_number(term) or day_of(term.text, today) is not None
    opens_a_sentence = re.match(rf"{re.escape(normal(term.text))}(?: [^\W\d]+){{3}}", normal(text.text))
    if opens_a_sentence and _CHOSEN.search(term.label) and not text.parts:  # "High CPU on the server"
        return True
    caption = text.column or _words_beside(term, text, today)
    ours, theirs = role_of(term.label), role_of(caption)
    if ours and theirs:  # "Reporter: Kim" does not make Kim the assignee
        return ours != theirs
    kindred = [other for other in scope.texts if other.column and mentions(other.column, term.label) >= KINDRED]
    if text.column and kindred:
        return text not in kindred
    if theirs == "email" or re.match(r"repl(?:y|ies|ied|ying) to\b", caption):
        return "@" not in term.text
    # With a caption of its own, and other figures of its sort beside it, nothing says that this is the one meant.
    foreign = bool(caption) and mentions(caption, term.label) < KINDRED and mentions(term.label, caption) < KINDRED
    return foreign and any(_is_of_its_sort(term, o.text, today) for o in scope.texts if o not in (text, scope.anchor))


def _words_beside(term: Term, text: Text, today: date) -> str:
    """What a short text calls its value: "Reported by", "spent"."""
    piece = next((piece for piece in pieces(text.text) if found(term, piece, today)), "")
    for written in sorted(dates(piece), key=lambda written: -written.start):
        piece = normal(piece)[: written.start] + normal(piece)[written.end :]
    words = [word for word in tokens(piece) if word.isalpha() and word not in {*tokens(term.text), *_ORDINARY}]
    says_something = any(word in ("from", "to") or word not in EMPTY_WORDS for word in words)
    return " ".join(words) if says_something and len(words) < 6 else ""


def _is_of_its_sort(term: Term, words: str, today: date) -> bool:
    if wanted := amount(term.text):
        shown = list(amounts(words)) if len(words) < 40 and not any(dates(words)) else []
        return any(bool(other.unit) == bool(wanted.unit) and other.value != wanted.value for other in shown)
    return day_of(term.text, today) is not None and any(dates(words)) and not found(term, words, today)
