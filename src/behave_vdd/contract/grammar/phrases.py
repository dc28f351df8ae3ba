"""What follows a verb, as phrases that each hang on one linking word."""

import re
from dataclasses import dataclass

from behave_vdd.contract.grammar.fillers import without_fillers
from behave_vdd.contract.grammar.nouns import Noun, noun
from behave_vdd.language.function_words import PREPOSITIONS, PRONOUNS
from behave_vdd.language.scanning import Token, Tokens, outline, quote, spell
from behave_vdd.language.words import listed

# Links that name the field which their value goes in.
FIELD_LINKS = {
    phrase: field
    for field, phrases in {
        "assignee": "assigned to",
        "owner": "owned by",
        "author": "written by, authored by",
        "due date": "due, due on, due by, due for, that is due, which is due, that is due on",
        "tags": "that is tagged, that are tagged, tagged, tagged with, tagged as, tagged under",
        "price": "priced, priced at, costing, that costs, which costs, selling for, selling at",
        "amount": "worth, amounting to, totalling, totaling",
        "date": "dated, scheduled for, scheduled on, taking place on, planned for",
        "start": "starting, starting on, starting at, beginning on, that starts on, that starts at",
        "end": "ending, ending on, ending at, until, expiring on, that expires on, valid until, that ends on",
        "duration": "lasting",
        "date of birth": "born, born on",
        "password": "protected by, protected with, secured by, secured with, identified by",
        "url": """which points to, which links to, pointing to, pointing at, linking to, that points to, that links to,
            leading to, that leads to""",
        "description": "described as, summarised as, summarized as",
        "address": "who lives at, who lives in, living at",
        "from": "paid from, paid out of, taken from",
        "to": "booked to, charged to, paid to, addressed to",
        "location": "located at, located in, based in, held in, held at, living in",
        "paid by": "paid by, paid for by",
        "for": "split between, split among, shared between, shared among, split with, shared with, shared by",
        "status": "marked, marked as, flagged as",
        "category": "categorised as, categorized as, categorised under",
        "capacity": "that seats, which seats, seating, that holds, that fits",
        "rating": "rated",
    }.items()
    for phrase in listed(phrases)
}
_SAME_LINKS = {
    "called": """called, named, titled, entitled, labelled, labeled, headed, headlined, that is called, which is called,
        to be called, known as, under the name, under the title, by the name of, by the name""",
    "saying": """saying, that says, which says, reading, that reads, which reads, stating, that states, containing,
        that contains, which contains, to say, to read, asking, explaining, that asks, noting, which explains,
        that explains, which states, that goes, announcing, that announces, telling them, telling everyone,
        that tells people""",
    "about": """about, regarding, concerning, mentioning, that mentions, that mention, matching, related to, describing,
        asking for, asking about, complaining about, reporting, requesting, that contain, covering""",
    "with": """with, using, having, that has, which has, whose, including, along with, together with, to have, and with,
        where, in which""",
    "is": """:, which should be, which should read, which should say, that should be, is, are, set to, being, to be,
        becomes, is now, are now, equal to, equals, is set to, reads, says""",
    "in": "in, inside, within, inside of, filed under, filed in, belonging to, over in",
    "to": "to, into, onto, over to, back to, up to, down to, towards, toward",
    "under": "under, beneath, below, underneath, as a child of, as a subpage of",
    "beside": "next to, beside, alongside",
    "from": "from, off, out of",
    "by": "by, via, through",
    "instead of": "instead of, rather than, in place of",
    "that": """that, which, who, when, if, unless, whether, but, except, or, after, before, while, once, though,
        although""",
    "and": "and, as well as, plus",
}
_LINKS = (
    {word: word for word in (*PREPOSITIONS, ",")}
    | {phrase: link for link, phrases in _SAME_LINKS.items() for phrase in listed(phrases)}
    | {phrase: phrase for phrase in FIELD_LINKS}
)
_LINK = re.compile("(?:" + "|".join(sorted(map(re.escape, _LINKS), key=len, reverse=True)) + ") ")
_FIRST_WORDS = frozenset(phrase.split()[0] for phrase in _LINKS)
_ARTICLES = listed("a, an, the, my, its, 's, his, their")
_AFTER_A_NOUN = ("list", "room", "group", "of", "", ",")


@dataclass(frozen=True, slots=True)
class Phrase:
    link: str  # empty for the verb's direct object
    tokens: Tokens
    lead: Tokens = ()  # the link as written

    @property
    def words(self) -> str:
        return outline(self.tokens)

    @property
    def noun(self) -> Noun:
        return noun(self.tokens)

    @property
    def adds(self) -> bool:
        """Its value joins those that a field already holds."""
        return outline(self.lead) == "including"

    @property
    def text(self) -> str:
        return spell(self.tokens)

    @property
    def written(self) -> str:
        return quote(self.lead + self.tokens)

    @property
    def only(self) -> Token | None:
        """Its one literal, if that is all it holds."""
        return self.tokens[0] if len(self.tokens) == 1 and self.tokens[0].literal else None


def phrases(tokens: Tokens) -> list[Phrase]:
    tokens = without_fillers(tokens)
    found: list[Phrase] = []
    link, lead, start, at = "", tokens[:0], 0, 0
    while at < len(tokens):
        # A clause runs to the end of the statement, whatever links it holds.
        if link == "that" or not (written := _link_at(tokens, at, start)):
            at += 1
            continue
        length = len(written.split())
        if at > start or link not in ("", ",", "and"):
            found.append(Phrase(link, tokens[start:at], lead))
        link, lead, start, at = _LINKS[written], tokens[at : at + length], at + length, at + length
    if start < len(tokens) or link not in ("", ",", "and", "is"):
        found.append(Phrase(link, tokens[start:], lead))
    return found


def _link_at(tokens: Tokens, at: int, start: int) -> str:
    """The link that starts at this token, in a phrase that began at `start`."""
    token, so_far = tokens[at], tokens[start:at]
    if token.word not in _FIRST_WORDS or token.capital:
        return ""
    found = _LINK.match(outline(tokens[at : at + 6]) + " ")
    written = found[0].strip() if found else ""
    follower = outline(tokens[at + 1 : at + 2])
    if so_far and so_far[-1].word in _ARTICLES and token.shape == "word":
        return ""  # "the reading list", "the about page"
    if any(each.word in PRONOUNS for each in so_far) and token.word != ",":
        return written if any(each.named for each in tokens[at:]) else ""  # "for the books I want to read on holiday"
    if written == "that" and not so_far:
        is_a_clause = (
            follower in ("i", "the", "it", "we", "", "§")
            if at
            else len(tokens) == 1 or follower == "i" or tokens[1].capital
        )
        return written if is_a_clause else ""  # "that note"
    is_a_noun = (
        written in ("reading", "reporting", "seating")
        and so_far
        and not so_far[-1].literal
        and follower in _AFTER_A_NOUN
    )
    return "" if is_a_noun or (written, follower) == ("due", "date") else written
