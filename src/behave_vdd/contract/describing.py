"""How a clause was read, and why it could not be, in words for people."""

from behave_vdd.contract.grammar import deeds_of
from behave_vdd.contract.grammar.subjects import verb_at
from behave_vdd.contract.model import Clause, Limit
from behave_vdd.contract.plan import Intent, Plan, Value
from behave_vdd.language.nouns import PASSWORD_FIELDS, THINGS, among
from behave_vdd.language.scanning import Tokens
from behave_vdd.language.verbs import SENSES
from behave_vdd.language.words import singular

_LONGEST_QUOTE = 60
_WORDINGS = {
    "sign-in": 'I sign in as "name" with password "${PASSWORD}"',
    "sign-up": 'I sign up with the email "…" and the password "…"',
    "sign-out": "I sign out",
    "recover": 'I reset my forgotten password to "…"',
    "create": 'I create a {thing} called "{name}" with the description "…"',
    "change": 'I change the description of the {thing} "{name}" to "…"',
    "delete": 'I delete the {thing} "{name}"',
    "operate": 'I archive the {thing} "{name}"',
    "open": 'I open the {thing} "{name}"',
    "search": 'I search for "{name}"',
    "sort": 'I sort the list by "{name}" in descending order',
    "filter": 'I filter the list by the status "{name}"',
    "buy": 'I buy 2 of "{name}"',
    "upload": 'I upload "file.pdf" to the documents',
    "send": 'I send a message to "…" saying "…"',
    "reply": 'I reply to the {thing} "{name}" with "…"',
    "click": 'I press "{name}" in the "…" row',
    "fill": 'I fill in "{name}" with "…"',
    "select": 'I select "{name}" from "…"',
    "check": 'I check "{name}"',
}
_NAMED_AS_WRITTEN = (("create", "publish"), ("search", "sort"), ("search", "filter"))
_LIKE = {
    "add": "create", "set": "change", "rename": "change", "assign": "change", "give": "change", "mark": "change",
    "make": "change", "tag": "change", "move": "change", "rate": "change", "type": "fill", "follow": "click",
    "uncheck": "check", "return": "open", "find-out": "search",
}  # fmt: skip


def reading_of(clause: Clause) -> str:
    parts = [f"{clause.lens} lens"] * bool(clause.lens)
    parts += [f"{key.replace('_', ' ')} {value}" for key, value in clause.surface.items()]
    if clause.plan:
        parts += [plan_reading(clause.plan)]
    elif clause.facts:
        parts += ["knows " + ", ".join(map(_value, clause.facts))]
    parts += [f"keeps away from {', '.join(ban.topics)}" for ban in clause.bans]
    if clause.expectation:
        parts += [clause.expectation.reading]
    if clause.limit:
        parts += [_limit(clause.limit)]
    if clause.rubric:
        parts += [f"{len(clause.rubric.rows)} weighted criteria, {clause.rubric.threshold:g}% needed"]
    plain = {"assumption": "assumed", "team": "the team's own step", "unreadable": "not read"}.get(clause.role, "noted")
    return (f"{clause.person}: " if clause.person else "") + ("; ".join(parts) or plain)


def plan_reading(plan: Plan) -> str:
    parts = [", then ".join(map(intent_reading, plan.intents)), plan.unread and f"not read: {_short(plan.unread)}"]
    return "; ".join(filter(None, parts))


def intent_reading(intent: Intent) -> str:
    if intent.verb == "wait" and intent.words not in ("wait", "pause for"):
        return f"{intent.words}, which needs no action"
    is_own_verb = intent.verb == "operate" or (intent.verb, intent.words) in _NAMED_AS_WRITTEN
    verb = intent.words if is_own_verb else intent.verb.replace("-", " ")
    target = _quoted(intent.target) if intent.quoted else intent.target
    place = intent.place and " ".join(filter(None, ["in", intent.place_kind, _quoted(intent.place)]))
    words = [
        "try to" * intent.expects_refusal,
        verb,
        str(intent.quantity) * (intent.quantity != 1),
        intent.thing,
        target,
        place,
    ]
    return ", ".join([" ".join(filter(None, words)), *map(_value, intent.values)])


def unread_problem(plan: Plan, tokens: Tokens, is_a_precondition: bool) -> str:
    """What stopped the reading, a wording that would work, and the way round."""
    words, which, why = plan.unread.partition(", which ")
    so_far = f" It was read as far as: {', then '.join(map(intent_reading, plan.intents))}." if plan.intents else ""
    return (
        f"This step is not fully understood: `{_short(words)}`{which}{_short(why)}.{so_far}"
        f" Write it like `{_wording(tokens, is_a_precondition)}`,"
        " or set `model` to let a language model follow any wording."
    )


def _wording(tokens: Tokens, is_a_precondition: bool) -> str:
    """The documented wording nearest to the sentence, with its kind of thing and its name."""
    senses = [deeds_of(tokens)[0].sense, *(SENSES.get(verb_at(tokens[at:])[0], "") for at in range(len(tokens)))]
    known = [sense for sense in (_LIKE.get(each, each) for each in senses) if sense in _WORDINGS]
    wording = _WORDINGS[known[0] if known else "sign-in" if is_a_precondition else "click"]
    thing = next((singular(token.word) for token in tokens[1:] if among(token.word, THINGS)), "page")
    has_a_secret = any(among(token.word, PASSWORD_FIELDS) for token in tokens)
    name = next((token.text for token in tokens if token.quoted and not has_a_secret), "")
    wording = wording.replace("a {thing}", "an {thing}") if thing[0] in "aeio" else wording
    return wording.replace("{thing}", thing).replace("{name}", _short(name) or "…")


def _value(given: Value) -> str:
    label = given.field or (given.kind if given.kind != "text" else "")
    if given.mailed:
        return f"{label} from the mail"
    # Readings are shown before any secret is known to the masking.
    text = "(hidden)" if given.kind in ("password", "totp") else _quoted(given.text)
    mode = "" if given.mode == "set" else given.mode
    return " ".join(filter(None, [mode, label, given.old and f"from {_quoted(given.old)} to", text]))


def _limit(limit: Limit) -> str:
    if limit.names:
        return f"{limit.measure} {', '.join(limit.names)}"
    if limit.measure == "cost":
        return f"at most ${limit.most:g} for models"
    return (
        limit.measure
        if limit.measure.endswith(("completed", "complete"))
        else f"at most {limit.most:g} {limit.measure}"
    )


def _quoted(text: str) -> str:
    return f'"{_short(text)}"'


def _short(text: str) -> str:
    text = " ".join(text.split())
    # Cut between words, so that no placeholder or secret is left in half.
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rpartition(" ")[0] + " …"
