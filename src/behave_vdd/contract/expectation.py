"""A criterion as typed checks. It is met when all of them hold."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Comparison = Literal["=", "<", "<=", ">", ">="]


class Term(BaseModel):
    """Something to find in a page's text.

    exact   these words in this order. An amount or a date may be written in another way
    words   every one of these words, in one sentence: unquoted prose
    state   a condition such as "in stock" or "closed", or a plain synonym of it
    any     whatever stands under `label`, so long as something does
    me      the customer, by the name that they signed in with. A page may know them by another
    """

    text: str = ""
    kind: Literal["exact", "words", "state", "any", "me"] = "exact"
    label: str = ""  # what the value is to its subject: "email", "total", "owes"
    comparison: Comparison = "="
    negated: bool = False

    def __str__(self) -> str:
        value = {"exact": f'"{self.text}"', "any": "shown"}.get(self.kind, self.text)
        parts = (self.label, "not" if self.negated else "", self.comparison.strip("=") and self.comparison, value)
        return " ".join(part for part in parts if part)


class Shown(BaseModel):
    """A thing is there, with these values in its own row, card or page. Or, if `absent`, it is not."""

    kind: Literal["shown"] = "shown"
    subject: Term | None = None
    thing: str = ""  # the kind of thing: "user", "bill"
    values: list[Term] = []
    place: str = ""
    named_place: bool = False  # the place is the name of another thing, such as a column or a project
    absent: bool = False
    still: bool = False  # the goal should have left it alone
    listed: bool = False  # wherever such things are kept, rather than on the page that the customer is on
    query: str = ""  # only the results of a search for this count
    linked: bool = False  # its name is a link, as a file's is
    to_strangers: bool = False  # only what someone sees who is not signed in counts

    @property
    def terms(self) -> list[Term]:
        return [self.subject, *self.values] if self.subject else self.values

    def __str__(self) -> str:
        what = " ".join(str(part) for part in (self.thing, self.subject) if part)
        what = " with ".join(part for part in (what, ", ".join(map(str, self.values))) if part)
        how = f' on searching for "{self.query}"' * bool(self.query) + ", as a link" * self.linked
        how += ", for a visitor" * self.to_strangers
        return f"{'no ' if self.absent else 'still ' if self.still else ''}{what}{_in(self.place)}{how}"


class Count(BaseModel):
    kind: Literal["count"] = "count"
    number: int
    comparison: Comparison = "="
    thing: str = ""
    about: Term | None = None  # only those that hold this
    cells: list[Term] = []  # and have these values. One with no text is an empty cell
    place: str = ""
    gained: bool = False  # `number` is how many more there are than before the goal

    def __str__(self) -> str:
        about = f" holding {', '.join(map(str, [self.about, *self.cells]))}" if self.about else ""
        count = "change in the count" if self.gained else "count"
        return f"{count} of {self.thing or 'item'}{about}{_in(self.place)} {self.comparison} {self.number}"


class Each(BaseModel):
    """The list has records, and every one of them holds the term."""

    kind: Literal["each"] = "each"
    thing: str = ""
    holds: Term

    def __str__(self) -> str:
        return f"{self.holds} in each {self.thing or 'item'}"


class Others(BaseModel):
    """The records that the goal was not about are still there."""

    kind: Literal["others"] = "others"
    thing: str = ""

    def __str__(self) -> str:
        return f"every other {self.thing or 'item'}, as before"


class Ordered(BaseModel):
    """One thing comes before another in a list. With either left out, it is the first or the last."""

    kind: Literal["ordered"] = "ordered"
    first: Term | None = None
    second: Term | None = None

    def __str__(self) -> str:
        return f"{self.first or 'the rest'} before {self.second or 'the rest'}"


class Unchanged(BaseModel):
    kind: Literal["unchanged"] = "unchanged"
    about: Term
    label: str = ""  # only this value of it

    def __str__(self) -> str:
        return f"the same {self.label or 'text'} as before about {self.about}"


class Sorted(BaseModel):
    kind: Literal["sorted"] = "sorted"
    thing: str = ""
    by: str = ""  # a column. Empty for the records' names
    descending: bool | None = None  # None if the criterion does not say

    def __str__(self) -> str:
        way = {True: ", descending", False: ", ascending", None: ""}[self.descending]
        return f"each {self.thing or 'item'} in order of {self.by or 'name'}{way}"


class Answered(BaseModel):
    """The page answers a question: "I learn where the key is kept"."""

    kind: Literal["answered"] = "answered"
    asks: str = ""  # where, when, how much, how many, who, what
    about: str
    answer: str = ""  # instead of a question, its quoted answer: `I see that it ships on "Fridays"`

    def __str__(self) -> str:
        said = f'"{self.answer}", about:' if self.answer else self.asks
        return f"a sentence that says {said} {self.about}"


class SignedIn(BaseModel):
    kind: Literal["signed-in"] = "signed-in"
    who: str = ""
    negated: bool = False
    new_password: bool = False  # the one that a goal chose

    def __str__(self) -> str:
        how = f' as "{self.who}"' * bool(self.who) + " with the new password" * self.new_password
        return ("not signed in" if self.negated else "signed in") + how


class At(BaseModel):
    """Where the customer is. `page` goes by title, heading and address; `editor` is any form for long text."""

    kind: Literal["page", "address", "title", "editor", "dialog"]
    name: str = ""
    partly: bool = False  # "contains"
    negated: bool = False

    def __str__(self) -> str:
        return f"{'not ' if self.negated else ''}at the {self.kind}" + (f' "{self.name}"' if self.name else "")


class NoError(BaseModel):
    kind: Literal["no-error"] = "no-error"

    def __str__(self) -> str:
        return "no error message"


class Told(BaseModel):
    """The criterion is about a message, so a banner or toast is evidence."""

    kind: Literal["told"] = "told"
    tone: Literal["", "success", "error", "warning", "welcome"] = ""
    saying: Term | None = None
    negated: bool = False

    def __str__(self) -> str:
        message = f"{'no' if self.negated else 'a'} message" + (f" of {self.tone}" if self.tone else "")
        return message + (f" that says {self.saying}" if self.saying else "")


class Reference(BaseModel):
    kind: Literal["reference"] = "reference"
    thing: str = ""

    def __str__(self) -> str:
        return f"a new {self.thing} reference".replace("  ", " ")


class Mailed(BaseModel):
    kind: Literal["mailed"] = "mailed"
    to: str = ""  # an address or a name. Empty for the customer
    subject: Term | None = None
    holding: list[Term] = []
    link: bool = False
    negated: bool = False

    def __str__(self) -> str:
        parts = [f"subject {self.subject}"] * bool(self.subject) + [*map(str, self.holding)] + ["a link"] * self.link
        mail = f"{'no' if self.negated else 'an'} email" + (f" to {self.to}" if self.to else "")
        return mail + (f" with {', '.join(parts)}" if parts else "")


class Saved(BaseModel):
    """A file was downloaded."""

    kind: Literal["download"] = "download"
    name: str = ""  # a file name, or a type such as "csv"
    holding: list[Term] = []
    negated: bool = False

    def __str__(self) -> str:
        holding = f" holding {', '.join(map(str, self.holding))}" if self.holding else ""
        return f"{'no' if self.negated else 'a'} downloaded file {self.name}".strip() + holding


class Offered(BaseModel):
    """A control is there, or is in a state."""

    kind: Literal["control"] = "control"
    name: str
    role: str = ""  # button, link, field, checkbox, tab, option, form
    state: str = "present"  # or enabled, checked, selected, empty, holds, offers
    value: str = ""  # what it holds or offers
    negated: bool = False

    def __str__(self) -> str:
        state = f"{'not ' if self.negated else ''}{self.state}" + (f' "{self.value}"' if self.value else "")
        return f'the {self.role or "control"} "{self.name}": {state}'


class Refused(BaseModel):
    """The product did not let the customer do it."""

    kind: Literal["refused"] = "refused"
    action: str = ""  # the verb, as a control would carry it. Empty for whatever the last goal tried
    target: str = ""
    thing: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in ("a refusal", self.action and f"to {self.action}", self.target) if part)


class Kept(BaseModel):
    """Whatever the last goal did has lasted: "my changes are saved"."""

    kind: Literal["kept"] = "kept"

    def __str__(self) -> str:
        return "what was entered, on a fresh look"


Check = Annotated[
    Shown | Count | Each | Others | Ordered | Sorted | Unchanged | Answered | SignedIn | At | NoError
    | Told | Reference | Mailed | Saved | Offered | Refused | Kept,
    Field(discriminator="kind"),
]  # fmt: skip


class Expectation(BaseModel):
    text: str  # the criterion without its label, "ideally" or "within …"
    optional: bool = False
    within_seconds: float = 0
    after_reload: bool = False
    checks: list[Check] = []
    unread: str = ""  # the words that no check accounts for. Code then leaves the criterion undecided
    problem: str = ""  # for people: what could not be read, and a wording that can be
    today: str = ""  # the ISO date on which it was read, if it names a day such as "tomorrow"

    @property
    def reading(self) -> str:
        parts = [str(check) for check in self.checks]
        parts += [f"not read: {self.unread}"] * bool(self.unread) + ["after a reload"] * self.after_reload
        parts += [f"within {self.within_seconds:g} s"] * bool(self.within_seconds) + ["optional"] * self.optional
        return "; ".join(parts)


def _in(place: str) -> str:
    return f" in {place}" if place else ""
