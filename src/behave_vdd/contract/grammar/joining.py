"""How the intents of one sentence combine, and what they leave to refer to."""

from functools import reduce

from behave_vdd.contract.grammar.parse import Unread
from behave_vdd.contract.model import Mention
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import THINGS, among
from behave_vdd.language.words import listed, normal

_HAVE_A_TARGET = ("change", "delete", "operate", "search", "find-out", "add-to-basket", "buy", "download")
_ENTRIES = ("fill", "select", "check", "uncheck")
_TAKE_ANY_FIELD = ("create", "change", "sign-up", "send", "upload")
_COMMIT_LABELS = listed("save, submit, create, add, update, publish, apply, send, post, register, ok, confirm, done")
_COMMITS = ("create", "change", "delete", "sign-up", "sign-in", "send", "upload", "buy", "recover")


def joined(earlier: list[Intent], more: list[Intent]) -> list[Intent]:
    """ "create a task and assign it to Kim" is one form, sent once."""
    if earlier and _is_idle(earlier[-1]):
        return earlier[:-1] + more
    if earlier and all(map(_is_idle, more)):
        return earlier
    if earlier and more and all(_is_one_form(earlier[-1], each) and each.verb in _ENTRIES for each in more):
        return [*earlier[:-1], reduce(_merged, more, earlier[-1])]
    if not earlier or len(more) != 1:
        return earlier + more
    last, new = earlier[-1], more[0]
    if new.verb == "submit" and last.verb in _COMMITS:
        words = (
            "submit" if new.target and last.verb == "create" and last.words != "publish" else last.words
        )  # not the form's "Save as draft"
        return [*earlier[:-1], last.model_copy(update={"words": words, "expects_refusal": new.expects_refusal})]
    if (
        normal(new.target) in _COMMIT_LABELS
        and new.verb == "click"
        and last.verb in _TAKE_ANY_FIELD
        and last.values
        and not new.place
    ):
        return [
            *earlier[:-1],
            last.model_copy(update={"words": "publish" if normal(new.target) == "publish" else last.words}),
        ]
    if (
        last.verb == "sign-in"
        and new.verb == "check"
        and normal(new.target).startswith(("remember", "keep me", "stay"))
    ):
        raise Unread(f"{new.target}, which is gone once the customer has signed in")
    if last.verb == "follow-mail" and _sets_own_password(new) and earlier[-2:][0].verb == "recover":
        return joined(earlier[:-1], more)
    return [*earlier[:-1], _merged(last, new)] if _is_one_form(last, new) else earlier + more


def sends_a_form(intent: Intent) -> bool:
    is_a_commit = intent.verb == "click" and normal(intent.target).partition(" ")[0] in _COMMIT_LABELS
    return is_a_commit or intent.verb == "submit"


def _merged(last: Intent, new: Intent) -> Intent:
    values = [given.model_copy() for given in last.values + _entered(new)]
    is_named_now = last.words == "report" and any(given.kind == "name" for given in new.values)
    for at, given in enumerate(values if last.verb == "create" else []):
        given.mode = "set"
        if is_named_now and at < len(last.values) and given.kind == "name" and not given.field:
            given.kind = "body"  # "I report that it crashes, calling it X"
    words = "publish" if new.words == "publish" else last.words
    return last.model_copy(update={"words": words, "values": values, "expects_refusal": new.expects_refusal})


def _entered(intent: Intent) -> list[Value]:
    if intent.verb in ("check", "uncheck"):
        return [Value(text="yes" if intent.verb == "check" else "no", field=intent.target, kind="flag")]
    if intent.verb == "select" and not intent.target:
        return [given.model_copy(update={"kind": "choice"}) for given in intent.values]
    return intent.values


def _is_one_form(last: Intent, new: Intent) -> bool:
    if last.verb in ("recover", "sign-up") and (_sets_own_password(new) or new.verb == last.verb):
        return True
    if new.verb in _ENTRIES:  # one ticks a box before sending the form, though the sentence says it after
        takes_it = last.verb in _TAKE_ANY_FIELD or (new.verb == "fill" and last.verb in ("sign-in", "recover"))
        return takes_it and not new.place and (not new.target or new.target != _name(last))
    if new.verb == "buy":
        return last.verb == "buy" and not new.target
    if new.verb == "operate":
        is_sending = new.words in ("publish", "save", "submit", "post", "send")
        return is_sending and last.verb in ("create", "change") and _same_thing(last, new)
    if any(given.field in ("primary", "default") for given in new.values):
        return False  # chosen afterwards, among all of them
    is_more = new.verb == "change" and last.verb in ("create", "change", "upload")
    renames_it = last.verb == "create" and bool(_name(last)) and new.words == "rename"
    return is_more and _same_thing(last, new) and not renames_it


def _is_idle(intent: Intent) -> bool:
    return intent.verb == "wait" and intent.words not in ("wait", "pause for")


def _sets_own_password(intent: Intent) -> bool:
    is_own = intent.verb == "change" and intent.thing in ("account", "") and not intent.target
    return is_own and any(given.kind == "password" for given in intent.values)


def mentions_of(intents: list[Intent]) -> list[Mention]:
    found = []
    for intent in intents:
        if intent.place and (intent.place_kind or not intent.place.islower()):
            found.append(Mention(thing=intent.place_kind, name=intent.place, quoted=True))
        is_a_control = intent.verb == "click" and not among(intent.thing, THINGS - {"link"})
        if name := _name(intent):
            is_exact = intent.quoted or name != intent.target
            found.append(Mention(thing="" if is_a_control else intent.thing, name=name, quoted=is_exact))
        elif intent.verb == "create" or (intent.verb in ("change", "operate") and intent.thing not in ("", "account")):
            found.append(Mention(thing=intent.thing))
    return found


def _name(intent: Intent) -> str:
    """What the thing is called once the intent is carried out."""
    if intent.verb in ("create", "upload") or (intent.verb == "change" and intent.thing != "account"):
        kinds = ("name",) if intent.verb == "change" else ("name", "username", "email", "url", "file", "body")
        for kind in kinds:
            if names := [given.text for given in intent.values if given.kind == kind]:
                return names[0]
    if intent.verb == "sign-in":
        return next((given.text for given in intent.values if intent.thing and given.field == intent.thing), "")
    if intent.verb == "open":
        return intent.target if intent.thing or intent.quoted else ""
    if intent.verb == "click":
        return intent.target if intent.words == "follow" or among(intent.thing, THINGS) else ""
    return intent.target if intent.verb in _HAVE_A_TARGET and intent.words != "filter" else ""


def _same_thing(last: Intent, new: Intent) -> bool:
    if new.target:
        return new.target in (_name(last), last.target)
    return new.thing in ("", last.thing)
