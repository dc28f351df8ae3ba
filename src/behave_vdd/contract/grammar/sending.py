"""Statements that send a message or move a file."""

from dataclasses import replace

from behave_vdd.contract.grammar.nouns import Noun
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.grammar.patterns import match
from behave_vdd.contract.grammar.phrases import Phrase
from behave_vdd.contract.grammar.values import take_text, take_times, take_values, value
from behave_vdd.contract.plan import Intent, Value
from behave_vdd.language.nouns import PEOPLE, REMARKS, among, ends_in
from behave_vdd.language.words import listed

_FORMATS = listed("csv, pdf, json, xml, excel, xlsx, html, zip, epub, markdown, text, ical, spreadsheet, sql, tsv")
_DESKS = listed("support, sales, customer service, customer support, helpdesk, help desk, staff, billing")
_TO_SOMEONE = listed("invite, message, contact, tell, notify, inform")


def send(parse: Parse) -> list[Intent]:
    """ "invite Kim", "send a message to Kim saying …", "share X with Kim"."""
    intent = parse.intent("send", thing="invitation" if parse.verb == "invite" else "message")
    _split_receiver(parse)
    is_to_someone = parse.verb in _TO_SOMEONE or parse.object.shape == "email"
    is_to_someone |= parse.verb in ("email", "e-mail") and ends_in(parse.object.kind, PEOPLE)
    if not is_to_someone:
        _take_what_is_sent(parse, intent)
    link = "" if is_to_someone and parse.peek("") else "with" if parse.verb == "share" else "to"
    intent.values += _take_receivers(parse, link)
    parse.take("by", where=lambda phrase: phrase.words in ("email", "mail", "e-mail"))
    parse.take("to", where=lambda phrase: phrase.words in ("join", "join us", "collaborate"))
    parse.phrases = [replace(p, link="with") if p.link == "at" and p.only else p for p in parse.phrases]
    parse.phrases = [replace(p, tokens=p.tokens[1:]) if p.words.startswith("join ") else p for p in parse.phrases]
    for link, field in (("called", "subject"), ("about", "subject"), ("saying", "message")):
        if (text := take_text(parse, link)) is not None:
            intent.values.append(value(text, field))
    if role := parse.take("as", where=lambda phrase: phrase.tokens):
        intent.values.append(value(role.noun.words, "role"))
    intent.values += take_values(parse, "with", "is") + parse.take_row()
    intent.values += [Value(text=parse.take_doc(), kind="body")] if parse.doc else []
    if amount := parse.take("for", where=lambda phrase: phrase.noun.shape == "money"):
        intent.values.append(value(amount.text, "amount"))
    for given in intent.values:
        given.kind = "body" if given.kind == "text" and not given.field else given.kind
    parse.take_places(intent, "to", "in", "on", "by", "from", "for")
    return [intent]


def upload(parse: Parse) -> list[Intent]:
    found = parse.take_noun("") or Noun()
    if source := parse.take("called", "from", where=lambda phrase: phrase.noun.shape == "file"):
        found = replace(found, name=source.noun.name, shape="file")
    known = parse.memory.fact("file")
    if not found.name and not known:
        raise Unread(f"{found.words or parse.verb}, which names no file")
    is_known = known is not None and found.shape != "file" and not found.quoted
    names = [known.text] if known and is_known else [each.name for each in parse.take_list(found)]
    intent = parse.intent("upload", thing=found.thing if found.thing != "file" else "")
    field = _take_file_field(parse, intent, is_a_file=found.kind == "file")
    parse.relink("called", "as")
    if (name := take_text(parse, "called")) is not None:
        intent.values.append(Value(text=name, kind="name"))
    intent.values += take_values(parse, "with") + parse.take_row()
    parse.take_places(intent, "to", "in", "on", "under", "for")
    if parse.verb == "attach" and not intent.place and not field and parse.memory.latest():
        parse.put(intent, Noun(pronoun="it"))
    files = [Value(text=name, kind="file", field=field) for name in names]
    return [intent.model_copy(update={"values": [file, *intent.values]}) for file in files]


def download(parse: Parse) -> list[Intent]:
    intent = parse.intent("download")
    parse.phrases = [replace(p, tokens=tuple(t for t in p.tokens if t.word != "all")) for p in parse.phrases]
    found = parse.take_noun("") or Noun(pronoun="it")
    if found.owner and ends_in(found.words.lower(), _FORMATS | {"export", "copy", "backup"}):
        intent.values += _formats(found.words)
        found = found.owner
    if found.owner and found.plural and found.owner.proper:  # the rows of X
        parse.put(intent, found.owner)
        found = replace(found, owner=None)
    parse.aim(intent, found)
    if form := parse.take("as", "to", "in", where=lambda phrase: _formats(phrase.text)):
        intent.values += _formats(form.text)
    intent.values += take_times(parse, "from", "to")
    parse.take_places(intent, "from", "in", "on", "for")
    return [intent]


def _formats(words: str) -> list[Value]:
    return [value(word, "format") for word in words.split() if word.lower() in _FORMATS]


def _take_file_field(parse: Parse, intent: Intent, is_a_file: bool) -> str:
    """ "as the cover of X", or Mink's `attach the file "cv.pdf" to "Resume"`."""
    if role := parse.take("as", where=lambda phrase: not phrase.only):
        if role.noun.owner:
            parse.put(intent, role.noun.owner)
        return role.noun.words
    is_attached = parse.verb == "attach"
    control = parse.take("to", where=lambda p: is_attached and ((p.only and is_a_file) or p.words.endswith(" field")))
    return control.noun.name if control else ""


def _take_what_is_sent(parse: Parse, intent: Intent) -> None:
    found = parse.object
    is_a_message = found.new or among(found.kind, REMARKS | {"invitation", "invite"})
    if is_a_message or (found.quoted and not found.kind and parse.verb == "send"):
        parse.take("")
        intent.thing = found.thing or intent.thing
        intent.values += [Value(text=found.name, kind="body")] * bool(found.name)
    elif sent := parse.take_noun("", by_field=False):
        parse.aim(intent, sent)


def _take_receivers(parse: Parse, link: str) -> list[Value]:
    """No value for "contact support", whose form knows where it goes."""
    if (phrase := parse.peek(link)) is None:
        return []
    if phrase.noun.vague:
        raise Unread(phrase.written)
    at = parse.phrases.index(phrase)
    before, parse.phrases = parse.phrases[:at], parse.phrases[at + 1 :]
    receivers = parse.take_list(phrase.noun)
    parse.phrases[:0] = before
    names = [parse.refer(each).name for each in receivers if each.pronoun or (each.name and not _is_a_desk(each))]
    is_mail = all("@" in name for name in names)
    return [Value(text=", ".join(names), field="to", kind="email" if is_mail else "people")] if any(names) else []


def _is_a_desk(found: Noun) -> bool:
    return not found.proper and (bool(found.article) or found.words in _DESKS)


def _split_receiver(parse: Parse) -> None:
    """ "send Kim a message" as "send a message to Kim", and `tell Kim "Hi"` as `tell Kim, saying "Hi"`."""
    if (phrase := parse.peek("")) is None or parse.verb == "invite":
        return
    slots = match("{person} {text}", phrase.tokens)
    if slots and (slots["person"][-1].named or parse.verb in ("tell", "inform")):
        link = "to" if parse.verb == "send" else ""
        parse.phrases[:1] = [Phrase(link, slots["person"]), Phrase("saying", slots["text"])]
    elif (slots := match("{it} <a|the> {other}", phrase.tokens)) and slots["it"][-1].word != "of":
        parse.phrases[:1] = [replace(phrase, tokens=slots["other"]), Phrase("to", slots["it"])]
