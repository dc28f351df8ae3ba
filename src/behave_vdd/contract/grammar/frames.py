"""Which frame reads a statement. The verb proposes one, and its object may overrule it."""

from dataclasses import replace

from behave_vdd.contract.grammar import (
    access,
    browsing,
    changing,
    creating,
    listing,
    literal,
    marking,
    operating,
    sending,
    shopping,
)
from behave_vdd.contract.grammar.overruling import Frame, overruled
from behave_vdd.contract.grammar.parse import Parse, Unread
from behave_vdd.contract.plan import Intent
from behave_vdd.language.scanning import quote


def frame_for(parse: Parse) -> Frame:
    return overruled(parse) or _FRAMES.get(parse.statement.sense, operating.operate)


def _unreadable(parse: Parse) -> list[Intent]:
    raise Unread(quote(parse.statement.wording))


def _ask(parse: Parse) -> list[Intent]:
    if wanted := parse.take("for"):
        parse.phrases.insert(0, replace(wanted, link=""))
    found = parse.object
    if found.quoted and not found.kind:
        return creating.create(parse)
    return operating.operate(parse) if found.kind else _unreadable(parse)


_FRAMES: dict[str, Frame] = {
    "sign-in": access.sign_in,
    "sign-out": access.sign_out,
    "sign-up": access.sign_up,
    "create": creating.create,
    "add": creating.create,
    "reply": creating.reply,
    "change": changing.change,
    "set": changing.change,
    "rename": marking.rename,
    "assign": marking.for_each(marking.assign),
    "give": marking.assign,
    "mark": marking.for_each(marking.mark),
    "make": marking.mark,
    "tag": marking.for_each(marking.tag),
    "move": marking.for_each(marking.move),
    "rate": marking.rate,
    "delete": operating.delete,
    "open": browsing.open_,
    "search": browsing.search,
    "filter": listing.filter_,
    "sort": listing.sort,
    "find-out": browsing.find_out,
    "return": browsing.return_,
    "buy": shopping.buy,
    "upload": sending.upload,
    "download": sending.download,
    "send": sending.send,
    "ask": _ask,
    "click": literal.click,
    "fill": literal.fill,
    "type": literal.type_,
    "select": literal.select,
    "check": literal.toggle,
    "uncheck": literal.toggle,
    "hover": literal.toggle,
    "drag": literal.drag,
    "wait": literal.wait,
    "reload": literal.reload,
    "use": _unreadable,
    "other": _unreadable,
}
