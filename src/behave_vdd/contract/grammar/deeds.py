"""Reads the statements of one sentence in turn, and accounts for every word of each."""

import re
from dataclasses import dataclass, field, replace

from behave_vdd.contract.grammar.doubts import check_sense
from behave_vdd.contract.grammar.fillers import without_fillers
from behave_vdd.contract.grammar.frames import frame_for
from behave_vdd.contract.grammar.idioms import CONTENTS, FOLLOW_ONS, LAST_RESORTS, NEW_PASSWORD, WISHES
from behave_vdd.contract.grammar.joining import joined, mentions_of
from behave_vdd.contract.grammar.mentions import read_mentions
from behave_vdd.contract.grammar.parse import Memory, Parse, Unread
from behave_vdd.contract.grammar.patterns import fits, reworded
from behave_vdd.contract.grammar.phrases import Phrase, phrases
from behave_vdd.contract.grammar.statements import Statement, plainly
from behave_vdd.contract.grammar.tables import table_rows
from behave_vdd.contract.plan import READ_ONLY, Intent
from behave_vdd.language.function_words import CONDITIONS
from behave_vdd.language.nouns import CONTROLS, PRODUCT, REMARKS, SCREENS, WHOLES, among, ends_in
from behave_vdd.language.scanning import Tokens, outline, quote
from behave_vdd.language.words import listed

_WITH_A_FORM = ("create", "change", "sign-up", "sign-in", "recover", "send", "upload", "buy", "operate", "delete")
_WITH_A_SECRET = ("ask", "recover", "sign-up")
_MAKES = ("create", "upload", "send")
# A reason may be skipped, unless it hides a demand: "so that only the team can see it".
_DEMAND = re.compile(r"\b(?:only|nobody|no one|private\w*|hidden|public\w*|instead|without|not|every \w+day)\b")
_ROUTES = SCREENS | CONTROLS | listed("dashboard, admin, setting, preference, default, sidebar, toolbar, wizard, hand")
_CREDENTIALS = ("username", "email", "password", "totp", "name")


@dataclass
class Reading:
    memory: Memory
    table: list[list[str]]
    doc: str
    intents: list[Intent] = field(default_factory=list)

    def read(self, waiting: list[Statement]) -> None:
        while waiting:
            statement, intents, waiting = self._next(waiting[0], waiting[1:])
            if statement.joint == "to" and self._only_explains(statement, intents):
                continue
            self.intents = joined(self.intents, intents)
            self.memory.intents += intents
            self.memory.mentions += mentions_of(intents)
        for intent in self.intents:
            check_sense(intent)
        if self.table or self.doc:
            raise Unread("the table" if self.table else "the doc string")

    def _next(self, statement: Statement, later: list[Statement]) -> tuple[Statement, list[Intent], list[Statement]]:
        """The intents of the statement, with any that only go on describing it, and the statements that remain."""
        statement = plainly(statement)
        self.memory.speaker = statement.subject or self.memory.speaker
        while later and (longer := self._with_follow_on(statement, later[0])):
            statement, later = longer, later[1:]
        takes_data = not any(map(_can_take_data, later))
        try:
            intents = self._intents(statement, takes_data)
        except Unread:
            if plain := reworded(statement.wording, LAST_RESORTS):
                return self._next(replace(statement, verb="create", sense="create", rest=plain[1:]), later)
            if statement.joint == "to" and not any(token.literal for token in statement.rest) and self.intents:
                return statement, [], later
            if not later or not _is_carried_out_by(statement, later[0]):
                raise
            intents = []
        if later and _is_carried_out_by(statement, later[0]) and not _needs_both(intents, later[0]):
            self.memory.mentions += read_mentions(statement.rest)
            found = self._next(replace(later[0], joint=statement.joint), later[1:])
            _check_literals(statement.rest, found[1])
            return found
        if takes_data:
            self.table, self.doc = [], ""
        return statement, intents, later

    def _with_follow_on(self, statement: Statement, following: Statement) -> Statement | None:
        is_a_choice = fits("(choose|pick|select) {text}", following.wording) and statement.sense not in _WITH_A_SECRET
        if is_a_choice or fits("{word} [in] [the] {text} (from|in|into|for|with) [the] {text2} ...", following.wording):
            return None  # a literal step, which joins the form as it is
        more = reworded(following.wording, FOLLOW_ONS)
        if more is None and statement.sense in ("create", "add", "make") and not _is_a_remark(statement):
            more = reworded(following.wording, CONTENTS)
        if more is None and (password := plainly(following)).verb and statement.sense in ("ask", "recover"):
            more = reworded(password.wording, NEW_PASSWORD)
        if more is None or statement.sense in ("fill", "type", "select", "click", "check", "uncheck"):
            return None
        longer = replace(statement, rest=statement.rest + more, reason=statement.reason or following.reason)
        try:
            intents = self._intents(longer, takes_data=False)
        except Unread:
            return None
        return longer if _may_follow_on(intents[-1], following, more) else None

    def _intents(self, statement: Statement, takes_data: bool) -> list[Intent]:
        """With its reason skipped, unless that says what the thing should hold."""
        wish = reworded(statement.reason, WISHES)
        try:
            intents = self._framed(statement, takes_data)
            if _is_only_a_reason(statement.reason, intents, self.memory):
                return intents
            if wish is None:
                raise Unread(quote(statement.reason))
        except Unread:
            if wish is None:
                raise
        return self._framed(replace(statement, rest=statement.rest + wish), takes_data)

    def _framed(self, statement: Statement, takes_data: bool) -> list[Intent]:
        if not statement.verb:
            raise Unread(quote(statement.rest))
        rows = table_rows(self.table if takes_data else [], one_thing=statement.sense in ("fill", "type"))
        parse = Parse(statement, phrases(statement.rest), self.memory, self.doc if takes_data else "", rows)
        intents = frame_for(parse)(parse)
        left = [phrase.written for phrase in parse.phrases if not _is_only_colour(phrase, intents[-1])]
        left += ["the doc string"] * bool(parse.doc) + ["the table"] * bool(parse.rows)
        if left:
            raise Unread(" ".join(left))
        _check_literals(without_fillers(statement.rest), intents)
        return intents

    def _only_explains(self, statement: Statement, intents: list[Intent]) -> bool:
        """ "press Save to finish" does one thing. "open the note to delete it" does two."""
        if not self.intents or any(token.literal for token in statement.rest):
            return False
        is_on_the_way = self.intents[-1].verb in READ_ONLY | {"sign-in", "follow-mail"}
        return not is_on_the_way or all(intent.verb in READ_ONLY or _changes_nothing(intent) for intent in intents)


def _is_a_remark(statement: Statement) -> bool:
    return any(among(token.word, REMARKS) for token in statement.rest[:3])


def _can_take_data(statement: Statement) -> bool:
    is_short = statement.sense == "operate" and len(statement.rest) < 2
    return not is_short and statement.sense not in ("submit", "click", "reload", "sign-out")


def _is_carried_out_by(statement: Statement, following: Statement) -> bool:
    """In "I tidy up by deleting X" and "I use the form to add X", the second statement is the deed."""
    is_a_tool = statement.verb == "use" and not any(token.quoted for token in statement.rest)
    return following.joint == "by" or (following.joint == "to" and is_a_tool)


def _needs_both(intents: list[Intent], following: Statement) -> bool:
    """ "I create a task by typing…": the first statement is a deed too, and the second adds to it."""
    if not intents:
        return False
    has_content = bool(intents[-1].values) and intents[-1].verb in (*_MAKES, "sign-up", "recover")
    is_message = intents[-1].verb == "send" and following.sense not in ("fill", "type")
    return following.joint == "to" or (has_content and not is_message) or following.sense == "click"


def _may_follow_on(intent: Intent, following: Statement, more: Tokens) -> bool:
    if intent.verb not in _WITH_A_FORM:
        return False
    if not more or following.joint in ("ing", "by"):
        return True
    if intent.verb in ("sign-in", "sign-up"):  # what comes after "sign in and" is mostly a deed of its own
        return all(given.kind in _CREDENTIALS for given in intent.values) and following.sense != "add"
    is_remark = fits(", with the (comment|note) {rest}", more)
    return not (is_remark and intent.verb == "create")


def _changes_nothing(intent: Intent) -> bool:
    return intent.verb == "change" and not intent.values


def _is_only_a_reason(reason: Tokens, intents: list[Intent], memory: Memory) -> bool:
    if not reason:
        return True
    last = intents[-1]
    if _changes_nothing(last) or any(token.word in CONDITIONS - {"or", "whether"} for token in reason):
        return False
    if last.verb in ("operate", "create") and fits("because [of] {text}", reason):
        return False
    if reason[0].word not in ("so", "such", "to", "in") or last.verb not in (*_MAKES, "change", "recover"):
        return True
    known = {mention.name for mention in memory.mentions}
    if any(token.text not in known for token in _lost_literals(reason, intents)):
        return False
    has_a_switch = any(given.kind == "flag" for given in last.values)
    return last.verb not in _MAKES or has_a_switch or not _DEMAND.search(outline(reason))


def _is_only_colour(phrase: Phrase, intent: Intent) -> bool:
    """Whether words that no frame took can be left out with no change to what is done."""
    if not phrase.tokens:
        return phrase.link in ("with", "is", "as", "that")
    if phrase.link == "that":
        is_relative = phrase.lead[0].word in ("that", "which", "who") and "§" not in phrase.words
        return is_relative and intent.verb not in _MAKES and bool(intent.target) and intent.quoted
    if any(token.named for token in phrase.tokens):
        return False
    if phrase.link not in ("", "and", ",") and among(phrase.noun.words, PRODUCT | WHOLES | {"account"}):
        return True
    return phrase.link in ("from", "by", "with", "in", "on") and ends_in(phrase.words, _ROUTES)


def _check_literals(tokens: Tokens, intents: list[Intent]) -> None:
    """The last guard: every quoted text, address and number is in some intent."""
    if lost := _lost_literals(tokens, intents):
        raise Unread(quote(lost[:1]))


def _lost_literals(tokens: Tokens, intents: list[Intent]) -> Tokens:
    if any(intent.verb in ("find-out", "return", "wait", "press-key") for intent in intents):
        return ()
    held = ["/"]
    for intent in intents:
        held += [intent.target, intent.place, str(intent.quantity)]
        held += [text for given in intent.values for text in (given.text, given.field, given.old)]
        held += [f"{given.text}-star of 5" for given in intent.values if given.field == "rating"]
    return tuple(
        token for token in tokens if token.literal and not any(token.text.lower() in text.lower() for text in held)
    )
