"""One frame as evidence: which of its text counts, and which place it shows."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import parse_qsl, unquote, urlsplit

from behave_vdd.evidence.events import Frame
from behave_vdd.evidence.looking import is_incidental
from behave_vdd.evidence.page import RECORD_KINDS, Control, Page, Region, Text
from behave_vdd.language.lexicon import KINDRED, begins_with, mentions, opposed, says
from behave_vdd.language.words import listed, normal, singular, tokens
from behave_vdd.verdict.checks.matching import EMPTY_WORDS, contains, equals
from behave_vdd.verdict.finding import Citation

_ECHO = re.compile(
    r"\b(?:results?|match(?:es|ing|ed)?|search\w*|found|hits?|quer(?:y|ied)|filter\w*|did you mean|looking for"
    r"|create)\b"
)
_MISSING = re.compile(
    r"^missing\b|\b(?:does not|doesn't|no longer)(?: yet)? exists?\b|\b(?:page|item|record) (?:was )?not found\b"
    r"|\bclick .{0,20}to create\b|\bno such (?:page|item|record)\b|\bhas not been created\b|\bno text in this page\b"
)
_UNSAVED = re.compile(r"^(?:draft|copy) of\b")
_PASSING = re.compile(r"q|s|query|search\w*|p|page|o|sort\w*|order\w*|_\w*|.*(?:message|msg|notice|flash)")
_CLOCK = re.compile(r"\d:\d\d|\bago\b|\d ?(?:ms|s|secs?|seconds)\b")
# "the document library" is wherever the documents are.
_ANY_PLACE = listed(
    "list, listing, table, grid, page, screen, section, area, library, overview, index, view, panel, tab, column,"
    "region, tree, collection, directory, step, all, site, shared, history"
)
_SAME_PLACES = ("open active unresolved outstanding current", "front home main start", "archive archived")


@dataclass(eq=False)
class View:
    frame: Frame
    query: str = ""  # what had just been searched for
    has_results: bool = False  # the search changed more than a menu
    via: str = ""  # the label of the link or tab that led here
    arrived: bool = False  # this is what its address shows by itself

    @property
    def page(self) -> Page:
        return self.frame.page

    @cached_property
    def address(self) -> str:
        """Where it is, whatever it was searched, sorted or paged by."""
        return address(self.page.url)

    @property
    def screen(self) -> tuple[str, str, str]:
        """The same for two views of the same thing, reached in the same way."""
        return self.page.url, "" if self.arrived else self.via, self.query

    @cached_property
    def texts(self) -> list[Text]:
        """What the product states as fact: no banners, logs, previews, search echoes or names of what is missing."""
        facts = _facts(_Same(self.page))
        return [text for text in facts if not self._echoes(text)] if self.query else facts

    @cached_property
    def fields(self) -> list[Text]:
        """What the fields hold, each under its label. On a page that the customer typed into, this proves nothing."""
        held = ((control, _held(control)) for control in self.page.controls if control.visibility != "hidden")
        return [
            Text(
                text=value,
                column=f"{c.name} {c.column}".strip() or c.hints,
                heading=c.heading,
                region=c.region,
                order=c.order,
                box=c.box,
            )
            for c, value in held
            if value and not is_search(c)
        ]

    @cached_property
    def messages(self) -> list[Text]:
        return [text for text in self.page.texts if text.kind == "message" or self.page.enclosing(text, "message")]

    @cached_property
    def wording(self) -> frozenset[str]:
        """All that it says, for telling whether anything changed. Clocks change by themselves."""
        said = [text.text for text in self.page.texts if text.kind != "message"]
        said += [control.name for control in self.page.controls if control.role in ("button", "link")]
        return frozenset(words for words in said if not _CLOCK.search(words))

    @cached_property
    def content(self) -> list[Text]:
        """Its facts, without the menus that surround every page."""
        return [text for text in self.texts if not self.page.enclosing(text, "nav", "menu", "footer")]

    @cached_property
    def headings(self) -> list[Text]:
        return [text for text in self.content if text.kind == "heading"]

    @cached_property
    def heading_records(self) -> dict[str, Region | None]:
        """The row, item or card that holds each heading."""
        return {heading.text: self.page.enclosing(heading, *RECORD_KINDS) for heading in self.headings}

    @property
    def proves_absence(self) -> bool:
        page = self.page
        return not (self.frame.unreliable or page.partial or (page.status or 0) >= 400) and bool(page.texts)

    @cached_property
    def headline(self) -> str:
        """The page's title and first heading."""
        headings = [text for text in self.page.texts if text.kind == "heading" and not self._is_chrome(text)]
        top = min((text.level for text in headings), default=0)
        return " | ".join([self.page.title, *[text.text for text in headings if text.level == top][:2]])

    def is_place(self, place: str, text: Text | None = None) -> bool:
        """The page goes by these words, or the part of it around `text` does."""
        return names_place(self.names_around(text) if text else self.names(), place)

    def names_around(self, text: Text, *, beside: bool = True) -> str:
        regions = (f"{region.name} {region.hints}" for region in self.page.around(text) if region.kind != "form")
        record = self.page.enclosing(text, *RECORD_KINDS)
        near = self.page.texts_in(record)[:12] if record else [text]
        # "Add to basket" beside a product does not put it in the basket.
        said = (other.text[:80] for other in near if beside and (other is text or not is_command(other)))
        return " | ".join([self.names(), *regions, text.heading, text.column, *said])

    def has_place(self, place: str) -> bool:
        """The page is that place, or has a section for it."""
        headings = (text.text for text in self.page.texts if text.kind == "heading" and not self._is_chrome(text))
        sections = (
            region.name for region in self.page.regions if region.kind in ("table", "list", "section", "dialog")
        )
        return self.is_place(place) or any(names_place(name, place) for name in {*headings, *sections} if name)

    def cite(self, *texts: Text | Control, quote: str = "") -> Citation:
        said = " | ".join(dict.fromkeys(item.text if isinstance(item, Text) else item.name for item in texts))
        return Citation(
            quote=(quote or said or self.headline.strip(" |"))[:300], frame=self.frame.id, url=self.page.url,
            screenshot=self.frame.screenshot, box=texts[-1].box if texts else None,
        )  # fmt: skip

    def names(self, *, via: bool = True) -> str:
        """All that the page goes by."""
        return f"{self._names} | {self.via}" if via else self._names

    @cached_property
    def _names(self) -> str:
        current = [control.name for control in self.page.controls if control.selected and control.role != "option"]
        parts = urlsplit(self.page.url)
        tail = " ".join(re.findall(r"[^\W\d_]+", unquote(f"{parts.path} {parts.fragment}"))[-3:])
        home = "home" if not parts.path.strip("/") and not parts.fragment.strip("/") else ""
        return " | ".join([self.headline, tail, home, *current[:6]])

    def _is_chrome(self, text: Text) -> bool:
        return self.page.enclosing(text, "nav", "aside", "footer", "menu") is not None

    def _echoes(self, text: Text) -> bool:
        if not self.query or not contains(text.text, self.query):
            return False
        rest = normal(text.text).replace(normal(self.query), " ")
        if self.page.enclosing(text, *RECORD_KINDS) or text.kind == "link":
            return len(rest) < 60 and (_ECHO.search(rest) is not None or re.search(r"[\"'] [\"']", rest) is not None)
        return True


@dataclass(frozen=True, eq=False)
class _Same:
    """A cache key for this very page. The evidence is read anew for each question, and a page may be huge."""

    page: Page

    def __hash__(self) -> int:
        return id(self.page)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.page is self.page


@lru_cache(maxsize=64)
def _facts(same: _Same) -> list[Text]:
    page = same.page
    if (page.status or 0) >= 400:
        return []
    voids = [text for text in page.texts if len(text.text) < 200 and _MISSING.search(normal(text.text))]
    hollow = {record.id if (record := page.enclosing(text, "card")) else None for text in voids}
    return [
        text
        for text in page.texts
        if not (is_incidental(page, text) or _UNSAVED.match(text.text[:9].lower()))
        and not any("preview" in region.hints.split() or region.id in hollow for region in page.around(text))
        and not (None in hollow and (text in voids or not page.enclosing(text, *RECORD_KINDS)))
    ]


def record_of(view: View, text: Text) -> Region | None:
    """Its row, item or card. A layout's columns look like cards too, and then the record is the one around them."""
    records = [region for region in view.page.around(text) if region.kind in RECORD_KINDS]
    if records and _is_the_name_in_a_sheet(view, text, records[0]):
        return view.page.enclosing(text, "table") or records[0]
    if len(records) > 1 and records[0].kind == "card" and len(view.page.texts_in(records[1])) <= 12:
        return records[1] if len(view.page.texts_in(records[0])) <= 2 else records[0]
    return records[0] if records else None


def _is_the_name_in_a_sheet(view: View, text: Text, row: Region) -> bool:
    """A table with a label at the start of each row describes one thing, and its "Name" row says which."""
    cells = view.page.texts_in(row)
    if row.kind != "row" or [cell.text for cell in cells] != [text.column, text.text]:
        return False
    names = [other for other in view.content if other.column == text.column]
    return len(names) == 1 and any(equals(text.column, label) for label in ("name", "full name", "title", "subject"))


def address(url: str) -> str:
    parts = urlsplit(url)
    kept = sorted(f"{key}={value}" for key, value in parse_qsl(parts.query) if not _PASSING.fullmatch(key))
    kept += [word for word in parts.query.split("&") if word and "=" not in word]  # as in "?edit"
    route = parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!")) else ""
    return f"{parts.netloc}{parts.path.rstrip('/')}?{'&'.join(kept)}#{route.strip('/')}"


def place_words(place: str) -> list[str]:
    words = [singular(word) for word in tokens(place) if word not in EMPTY_WORDS]
    return [word for word in words if word not in _ANY_PLACE] or words[-1:]


@lru_cache(maxsize=8192)
def names_place(names: str, place: str) -> bool:
    words = place_words(place)
    if not words or (opposed(" ".join(words), names) and not all(contains(names, word) for word in words)):
        return False
    names += "".join(f" {same}" for same in _SAME_PLACES if set(same.split()) & set(tokens(names)))
    return mentions(names, " ".join(words)) >= 0.8 or (len(words) == 1 and mentions(names, words[0]) > KINDRED)


def is_command(text: Text) -> bool:
    return text.kind == "button" or begins_with(text.text[:80], "consequential", "create", "view", "move")


def is_search(control: Control) -> bool:
    labelled = control.role in ("textbox", "combobox") and says(f"{control.name} {control.hints}", "search")
    return control.role == "searchbox" or control.input_type == "search" or labelled


def _held(control: Control) -> str:
    if control.checked is not None:
        return control.name if control.checked else f"not {control.name}"
    idle_choice = control.disabled and bool(control.options)  # it shows a default, which nobody chose
    return control.value if control.editable and control.input_type != "password" and not idle_choice else ""
