"""One statement being read: the phrases not yet accounted for, and what the scenario has spoken of so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.statements import Statement
from behave_vdd.contract.model import Mention
from behave_vdd.contract.plan import Intent, Value, Verb
from behave_vdd.language.nouns import (
    DOCUMENTS,
    FIELDS,
    MEETINGS,
    NAME_FIELDS,
    PEOPLE,
    PRODUCT,
    REMARKS,
    SAME_KINDS,
    SCREENS,
    THINGS,
    USERNAME_FIELDS,
    WHOLES,
    among,
    ends_in,
)
from behave_vdd.language.scanning import outline
from behave_vdd.language.words import listed, singular

_IDENTIFYING = NAME_FIELDS | USERNAME_FIELDS | listed("email, email address, id, number, code, reference, url, sku")
_ITSELF = listed(
    """account, user account, profile, record, entry, detail, row, card, contact detail, metadata, information"""
)
_SIGNED = REMARKS | listed("post, request, invitation, application, claim, expense, order, timesheet, submission")
_KNOWN_BY_THEIR_TEXT = REMARKS | listed("post, note, task, item, entry, row, line, link, button, card, reminder")
_ADDRESSED = listed("invitation, invite")
_PERSONAL = listed("him, her")
_SELF = listed("me, myself, herself, himself, themselves, us")
PLACE_LINKS = ("in", "on", "to", "under", "from", "at", "inside")


class Unread(Exception):
    """Carries the words that stopped the reading."""


@dataclass
class Memory:
    mentions: list[Mention] = field(default_factory=list)
    facts: list[Value] = field(default_factory=list)
    intents: list[Intent] = field(default_factory=list)
    speaker: str = ""  # the last subject, which a statement without one shares

    def fact(self, *kinds: str) -> Value | None:
        return next((fact for kind in kinds for fact in reversed(self.facts) if fact.kind == kind), None)

    def latest(self, wanted: Callable[[Mention], bool] = lambda _: True) -> Mention | None:
        return next((mention for mention in reversed(self.mentions) if wanted(mention)), None)

    @property
    def passwords(self) -> list[str]:
        told = self.facts + [given for intent in self.intents for given in intent.values]
        return [given.text for given in told if given.kind == "password"]

    @property
    def signed_in(self) -> bool:
        sessions = [intent.verb for intent in self.intents if intent.verb in ("sign-in", "sign-out")]
        return sessions[-1:] == ["sign-in"]


@dataclass
class Parse:
    statement: Statement
    phrases: list[Phrase]
    memory: Memory
    doc: str = ""
    rows: list[list[Value]] = field(default_factory=list)  # the table: the values of one thing in each

    @property
    def verb(self) -> str:
        return self.statement.verb

    @property
    def is_about_another(self) -> bool:
        """ "I change her email" is not about the speaker's own."""
        rest = self.statement.rest
        return self.memory.speaker in ("i", "we") and bool(rest) and rest[0].word in ("his", "her", "their")

    def intent(self, verb: Verb, **parts: str | list[Value]) -> Intent:
        return Intent.model_validate(
            {"verb": verb, "words": self.verb, "expects_refusal": self.statement.attempt, **parts}
        )

    def peek(self, *links: str, where: Callable[[Phrase], Any] = lambda _: True) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.link in links and where(phrase)), None)

    def take(self, *links: str, where: Callable[[Phrase], Any] = lambda _: True) -> Phrase | None:
        if found := self.peek(*links, where=where):
            self.phrases.remove(found)
        return found

    def take_next(self, *links: str, where: Callable[[Phrase], Any] = lambda _: True) -> Phrase | None:
        fits = self.phrases and self.phrases[0].link in links and where(self.phrases[0])
        return self.phrases.pop(0) if fits else None

    def relink(self, link: str, *links: str) -> None:
        """Read the phrases on any of the links as if they hung on the first."""
        self.phrases = [replace(phrase, link=link) if phrase.link in links else phrase for phrase in self.phrases]

    def take_row(self) -> list[Value]:
        """The table, if it holds the values of one thing."""
        return self.rows.pop() if len(self.rows) == 1 else []

    def take_doc(self) -> str:
        doc, self.doc = self.doc, ""
        return doc

    @property
    def object(self) -> Noun:
        """The direct object, still untaken."""
        phrase = self.peek("")
        return noun(phrase.tokens) if phrase else Noun()

    def take_noun(
        self, *links: str, where: Callable[[Noun], Any] = lambda _: True, by_field: bool = True
    ) -> Noun | None:
        """A noun with the phrases that say which one is meant: "the note / about the garden"."""
        phrase = self.peek(*links, where=lambda phrase: phrase.tokens and where(noun(phrase.tokens)))
        if phrase is None:
            return None
        at = self.phrases.index(phrase)
        del self.phrases[at]
        found = noun(phrase.tokens)
        if found.vague:
            raise Unread(phrase.written)
        if found.owner and phrase.words.count(" of "):
            return replace(found, owner=self._identified(found.owner, at, by_field))
        return self._identified(found, at, by_field)

    def take_list(self, first: Noun) -> list[Noun]:
        """The first noun and those that follow it in a list. Bare names share the first one's kind."""
        nouns = [first]
        while first.name and (more := self.take_next(",", "and", where=lambda phrase: _is_like(first, phrase))):
            found = noun(more.tokens)
            nouns.append(replace(found, kind=found.kind or first.kind))
        if len(nouns) > 1 and not first.kind and nouns[-1].plural:
            return [replace(each, kind=nouns[-1].kind) for each in nouns]
        return nouns

    def refer(self, found: Noun, *, past_remarks: bool = True) -> Mention:
        """What the noun stands for, with "it" and "that note" looked up."""
        if found.vague:
            raise Unread(found.words or found.name)
        if found.name:
            earlier = self.memory.latest(lambda mention: mention.name == found.name)
            if earlier and not found.kind:
                return Mention(thing=earlier.thing, name=found.name, quoted=found.quoted or earlier.quoted)
            return Mention(thing=found.thing, name=found.name, quoted=found.quoted)
        if found.pronoun in _SELF:
            return Mention(thing="account")
        if found.pronoun:
            return self._antecedent(found.pronoun, past_remarks)
        if found.plural or found.new or not found.kind:
            return Mention(thing=found.thing)
        head = found.thing.split()[-1]
        alike = next((kinds for kinds in SAME_KINDS if head in kinds), frozenset())
        earlier = self.memory.latest(lambda mention: head in mention.thing.split())
        if not earlier and found.article != "my" and (other := self.memory.latest(lambda each: each.thing in alike)):
            return other
        if not earlier and found.article == "my" and self.is_about_another and head in ("contact", "account", "record"):
            earlier = self.memory.latest(lambda mention: ends_in(mention.thing, PEOPLE))
        if not earlier and not among(head, PRODUCT) and found.article != "my":
            latest = self.memory.latest()
            earlier = latest if latest and not latest.thing else None
        return earlier.model_copy(update={"thing": found.thing}) if earlier else Mention(thing=found.thing)

    def aim(self, intent: Intent, found: Noun, *, past_remarks: bool = True) -> Intent:
        """Make the noun the intent's target, and its owner the place."""
        meant = self.refer(found, past_remarks=past_remarks)
        intent.thing, intent.target, intent.quoted = meant.thing, meant.name, meant.quoted
        owner = found.owner
        if owner and not found.proper and owner.proper and (not owner.kind or among(found.words, _ITSELF)):
            # "Kim's comment", "the account of the user "kim""
            is_itself = among(found.words, _ITSELF)
            intent.thing = owner.thing or ("" if is_itself and not found.kind else singular(found.words))
            intent.target, intent.quoted = owner.name, owner.quoted and is_itself
        elif owner:
            self.put(intent, owner)
        return intent

    def put(self, intent: Intent, found: Noun) -> None:
        """Make the noun the intent's place."""
        if is_product(found) or (not found.proper and found.words in WHOLES):
            return
        if found.owner and found.proper and found.owner.quoted:  # the column "name" of the table "pets"
            intent.values.append(Value(text=found.name, field=found.thing))
        owner = found.owner
        if (
            owner
            and (owner.proper or owner.kind or owner.pronoun)
            and (not found.name or not found.kind or owner.quoted)
        ):
            found = owner  # "the comments of the post X"
        meant = self.refer(found)
        is_screen = bool(found.name) and not found.quoted and found.name.islower() and among(found.kind, SCREENS)
        place, kind = (meant.name, meant.thing) if meant.name and not is_screen else (found.words or meant.thing, "")
        if not intent.place or (kind and not intent.place_kind and intent.place.islower()):
            intent.place, intent.place_kind = place, kind
        elif kind and intent.verb in ("create", "upload"):
            intent.values.append(Value(text=place, field=kind))
        elif meant.name and not is_screen and place != intent.place:
            raise Unread(found.words or place)

    def take_places(self, intent: Intent, *links: str) -> None:
        while found := self.take_noun(*(links or PLACE_LINKS), where=_is_place, by_field=False):
            self.put(intent, found)

    def _antecedent(self, pronoun: str, past_remarks: bool) -> Mention:
        if pronoun in _PERSONAL:
            found = self.memory.latest(
                lambda mention: not mention.thing or ends_in(mention.thing, PEOPLE | {"account", "contact"})
            )
        else:
            found = self.memory.latest(lambda mention: not (past_remarks and ends_in(mention.thing, REMARKS)))
        if found := found or (None if pronoun in _PERSONAL else self.memory.latest()):
            return found
        raise Unread(f"{pronoun}, which no earlier step has named")

    def _identified(self, found: Noun, at: int, by_field: bool) -> Noun:
        """The noun with the name that the phrases after it give, if they give one."""
        if at >= len(self.phrases) or found.new or found.proper or found.pronoun or not self.phrases[at].tokens:
            return found
        phrase, following = self.phrases[at], [*self.phrases[at + 1 :], Phrase("", ())][0]
        if found.name or not found.kind:  # its kind is not a known one, or has describing words: "the blue gizmo"
            if phrase.link not in ("called", "about"):
                return found
            found = replace(found, kind=found.kind or found.name * (found.name not in ("one", "ones")), name="")
        if outline(phrase.lead) in ("where", "whose") and following.link == "is" and following.only:
            del self.phrases[at : at + 2]  # the row where the name is "Kim"
            return replace(found, name=following.text, quoted=True)
        earlier = self.refer(found).name if phrase.link == "saying" else ""
        if earlier and earlier != phrase.text:
            return found  # `close the ticket, saying "Done"`
        if (name := _name_in(phrase, found, by_field)) is None:
            return found
        del self.phrases[at]
        return replace(found, name=name.name, quoted=name.quoted)


def is_product(found: Noun) -> bool:
    return not found.quoted and among(found.words, PRODUCT)


def _name_in(phrase: Phrase, found: Noun, by_field: bool) -> Mention | None:
    """What the phrase calls the noun before it, exactly or by description."""
    link, other = phrase.link, phrase.noun
    if link == "saying" and (phrase.lead[0].word == "to" or not ends_in(found.kind, _KNOWN_BY_THEIR_TEXT)):
        return None
    if link == "called" or (link in ("saying", "about") and phrase.only):
        return Mention(name=phrase.text, quoted=True)
    if other.vague or other.pronoun:
        return None
    if link == "with" and (by_field or other.kind == "id") and other.name and among(other.kind, _IDENTIFYING):
        return Mention(name=other.name, quoted=True)
    is_signed = ends_in(found.kind, _SIGNED) and not found.plural and (link, found.kind) != ("from", "post")
    if link in ("by", "from", "written by") and is_signed and other.proper and not other.kind:
        return Mention(name=other.name)  # "the comment by Kim"
    is_a_day = link in ("on", "at") and other.shape == "date" and not other.kind
    if ends_in(found.kind, MEETINGS | {"shift"}) and (is_a_day or (link == "with" and _is_someone(other))):
        return Mention(name=other.name if other.quoted else other.words)
    if link == "to" and among(found.kind, _ADDRESSED) and other.quoted and not other.kind and by_field:
        return Mention(name=other.name, quoted=True)
    if link == "about" or (link in ("for", "on") and _describes(found, link, other)):
        return Mention(name=other.name if other.quoted else other.words, quoted=other.quoted)
    return None


def _is_someone(found: Noun) -> bool:
    return found.proper and (not found.quoted or not found.kind or ends_in(found.kind, PEOPLE))


def _describes(found: Noun, link: str, other: Noun) -> bool:
    """ "the page on travel" and "the bill for water" say which one. "the comment on the post X" says where."""
    if other.owner or (other.kind and other.name and other.quoted) or among(other.words, PRODUCT):
        return False
    if link == "for":
        return among(found.kind, THINGS) and (bool(other.name) or not other.article)
    return ends_in(found.kind, DOCUMENTS | {"topic", "thread", "book", "talk"}) and (
        not other.article or not other.kind
    )


def _is_like(first: Noun, phrase: Phrase) -> bool:
    """Whether the phrase is the next item of a list that starts with the noun."""
    found = phrase.noun
    if not found.name or found.vague or any((found.shape == s) != (first.shape == s) for s in ("email", "url")):
        return False
    if not found.kind:
        return found.proper == first.proper
    is_a_value = among(found.kind, FIELDS) and found.thing != first.thing
    return among(found.kind, THINGS) and not is_a_value and (not first.kind or found.article == "the")


def _is_place(found: Noun) -> bool:
    return found.shape not in ("date", "money") and (bool(found.kind) or found.shape not in ("number", "email"))
