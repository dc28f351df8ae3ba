"""A goal as typed data: what to do, to what, where, and with which values.

Pronouns and references to earlier steps are already resolved. A list or table of things gives one intent each.

sign-in        I sign in as "kim" with password "x"         values username, password. Facts and roles supply the rest
               I log in to the team "red" with password "x" thing team; "red" is a username whose field is "team"
sign-up        I register as kim, email kim@example.com     values username, email
recover        I ask for a password reset                   no password value: stop once the request is sent
               I regain access with the new password "x"    a password value: go all the way, through the mail
create         I add a tag called "Red"                     thing tag; value name
               I publish a post titled "Hi" in "News"       words publish, thing post, place News; value name
               I reply to the topic "Hi" with "Thanks"      thing reply, place Hi, place_kind topic; value body
               I add Kim and Lee to the team "Red"          two intents without a thing, place Red; value name
               I book the room "A" for "Kim"                thing booking, place A; value with field for
               I pay £5 towards the invoice "I"             words pay, thing payment, place I; value amount
               I create a tag without a name                value name, whose text is empty: leave that field blank
change         I set the price of the item "Mug" to 9       thing item, target Mug; value 9 with field price
               I rename "A" to "B"                          words rename, target A; value name
               I assign "A" to Kim / mark "A" as done       words assign / mark; value with field assignee / status
               I tag "A" with "red"                         value with field tags and mode add
               I change my email to "x"                     thing account, no target: the customer's own
delete         I remove "A" from my list                    target A, place list
open           I open the order "A" / go to the settings    thing order, target A / target settings
search         I search the shop for "mug"                  target mug (the query), place shop
               I filter the orders by the status "Open"     words filter, thing order, target Open; a value for each
                                                            condition. A range has the fields "price from", "price to"
               I sort the orders by date, newest first      words sort, thing order; values "sort by" and direction
find-out       I find out what the blue mug costs           target "blue mug". Reaching its page is enough
add-to-basket  I put 2 "Mug" in the cart                    target Mug, quantity 2
buy            I buy one "Mug" / I check out                target Mug / no target: what is in the basket
upload         I upload "a.txt" to the library              value file, place library
download       I export the orders as CSV                   words export, thing order; value with field format
send           I invite kim@example.com                     words invite, thing invitation; value email
follow-mail    I follow the link in the email               target holds any words that describe the link
return         I come back later
operate        I archive the project "A"                    words archive, thing project, target A
               I apply the coupon "X"                       words apply, thing coupon; value with field coupon code
               I transfer 2 of "A" from "B" to "C"          words transfer, target A; values quantity, from and to
click          I press the "Save" button in "Row 1"         thing button, target Save, place "Row 1"
fill           I fill in "City" with "Oslo"                 target City; one value
select         I select "Red" from "Colour" / choose "Red"  target Colour / no target (a radio button too); one value
check          I check "Agree" (uncheck, hover alike)       target Agree
press-key      I press Enter                                target Enter, in Playwright's spelling
drag           I drag "A" to "Done"                         target A, place Done
visit          I go to "/about"                             target /about; the home page is /
wait           I wait 3 seconds / until I see "Done"        thing second, quantity 3 / target Done
               I scroll down / I open my inbox              nothing else: the deed needs no action of its own
submit         I submit the form / I submit it              nothing / thing and target, if "it" has a name
sign-out, reload and back carry nothing.
"""

from typing import Literal

from pydantic import BaseModel

Verb = Literal[
    # Outcomes
    "sign-in", "sign-out", "sign-up", "recover", "create", "change", "delete", "open", "search", "find-out",
    "add-to-basket", "buy", "upload", "download", "send", "follow-mail", "return",
    "operate",  # any other verb that a control is likely to carry: publish, archive, approve, connect, close …
    # Literal steps, one action long
    "click", "fill", "select", "check", "uncheck", "press-key", "hover", "drag", "visit", "reload", "back", "submit",
    "wait",
]  # fmt: skip
READ_ONLY: frozenset[Verb] = frozenset(
    {"open", "search", "find-out", "return", "visit", "reload", "back", "hover", "wait"}
)

ValueKind = Literal[
    "text", "name", "body", "username", "email", "password", "totp", "number", "money", "date", "url", "file", "people",
    "choice",  # describes an option that the page offers ("saved address", "express delivery"). Never typed
    "flag",  # `field` is a property to switch ("private", "staff"), and `text` is "yes" or "no"
]  # fmt: skip


class Value(BaseModel):
    text: str  # verbatim, so money keeps its symbol. People and tags are joined by ", "
    field: str = ""  # the sentence's word for where it goes: "email", "street", "daily allowance"
    kind: ValueKind = "text"  # name: what the thing is called. body: its long text
    old: str = ""  # the value that it replaces, when the sentence says
    mode: Literal["set", "add", "remove"] = "set"  # add and remove keep the rest of what the field holds
    mailed: bool = False  # `text` is empty: the value comes by mail ("the password that the site emails me")


class Intent(BaseModel):
    verb: Verb
    words: str = ""  # the verb as written, in its base form: "publish", "get rid of"
    thing: str = ""  # the kind of thing, singular: "group", "bill"
    target: str = ""  # which existing one, or the named control, address or key. A new thing's name is a value
    quoted: bool = False  # the target is an exact name. Otherwise it is a description: "the note about the garden"
    place: str = ""  # where it is or goes: "documents", "home page", or the name of what holds it
    place_kind: str = ""  # the kind of thing that `place` names: "topic", "project"
    values: list[Value] = []
    quantity: int = 1
    expects_refusal: bool = False  # "I try to …"


class Plan(BaseModel):
    intents: list[Intent] = []
    unread: str = ""  # the words that were not understood. The built-in customer then does nothing

    @property
    def understood(self) -> bool:
        return bool(self.intents) and not self.unread
