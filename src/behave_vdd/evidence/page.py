"""A page as a customer perceives it: controls, text, and the regions that group them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

RegionKind = Literal[
    "main", "nav", "header", "footer", "aside", "menu", "dialog", "form", "search", "fieldset",
    "table", "row", "list", "item", "card", "section", "message",
]  # fmt: skip
RECORD_KINDS = ("row", "item", "card")


class Region(BaseModel):
    """A container. `card` is an article, a panel, or one of several look-alike siblings."""

    id: int  # its position in Page.regions
    kind: RegionKind
    name: str = ""  # its label, legend, caption or first heading
    parent: int | None = None
    hints: str = ""  # words from its id and classes, such as "recent actions" or "alert success"


class Box(BaseModel):
    """CSS pixels from the top left of the screenshot."""

    x: int
    y: int
    width: int
    height: int


class Control(BaseModel):
    ref: str  # stays the same for as long as the element lives
    role: str  # ARIA role; `file` for uploads. Editors are `textbox`; script-driven clickables are `button`
    name: str = ""  # the accessible name, else the label that a sighted person would pair with it
    hints: str = ""  # title, placeholder, name, id, autocomplete and icon-class words
    description: str = ""  # help text
    input_type: str = ""  # email, password, number, date, search, textarea, select, richtext, code …
    value: str = ""  # never a password's text
    options: list[str] = []
    multiple: bool = False
    href: str = ""  # absolute
    checked: bool | None = None
    expanded: bool | None = None
    selected: bool = False  # the current tab, page or option
    sorted: Literal["", "ascending", "descending"] = ""  # of a column's header, if the page says
    required: bool = False
    disabled: bool = False
    readonly: bool = False
    error: str = ""  # the validation message shown for it
    submits: Literal["", "get", "post"] = ""  # the method of the form that it submits
    visibility: Literal["visible", "hidden", "covered"] = "visible"  # below the fold is visible
    opener: str = ""  # for a hidden control: the menu, tab or summary that reveals it
    region: int | None = None  # innermost
    form: int | None = None  # the form that owns it
    heading: str = ""  # the nearest heading above it
    column: str = ""  # its table column's header
    order: int = 0  # reading order, shared with texts
    box: Box | None = None

    @property
    def editable(self) -> bool:
        return self.role in ("textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "file")


class Text(BaseModel):
    """One rendered block, such as a paragraph or a cell, inline links included. Never a field's content."""

    text: str
    kind: Literal["body", "heading", "link", "button", "label", "message"] = "body"  # link, button: nothing but that
    parts: list[str] = []  # of a short text whose lines or pieces stand apart, such as an address
    level: int = 0  # of a heading
    tone: Literal["", "success", "error", "warning", "info"] = ""  # of a message
    region: int | None = None
    heading: str = ""
    column: str = ""  # its column's header, or the term that it defines
    order: int = 0
    box: Box | None = None


class Page(BaseModel):
    url: str
    title: str = ""
    status: int | None = None  # of the document's response
    controls: list[Control] = []
    texts: list[Text] = []
    regions: list[Region] = []
    overlay: int | None = None  # the dialog region that covers the page, with or without a role
    partial: bool = False  # some of it was not read, so it proves no absence
    size: tuple[int, int] = (1280, 720)  # of the screenshot, in CSS pixels

    @cached_property
    def _by_ref(self) -> dict[str, Control]:
        return {control.ref: control for control in self.controls}

    def control(self, ref: str) -> Control | None:
        return self._by_ref.get(ref)

    def around(self, item: Control | Text) -> Iterator[Region]:
        """The regions that hold the item, innermost first."""
        index = item.region
        while index is not None:
            yield self.regions[index]
            index = self.regions[index].parent

    def enclosing(self, item: Control | Text, *kinds: str) -> Region | None:
        return next((region for region in self.around(item) if region.kind in kinds), None)

    @cached_property
    def _texts_by_region(self) -> dict[int, list[Text]]:
        grouped: dict[int, list[Text]] = {}
        for text in self.texts:
            for region in self.around(text):
                grouped.setdefault(region.id, []).append(text)
        return grouped

    def texts_in(self, region: Region) -> list[Text]:
        return self._texts_by_region.get(region.id, [])

    def controls_in(self, region: Region) -> list[Control]:
        return [control for control in self.controls if any(held.id == region.id for held in self.around(control))]

    def record_text(self, item: Control | Text) -> str:
        """All the text of the row, list item or card that holds the item."""
        record = self.enclosing(item, *RECORD_KINDS)
        return " ".join(text.text for text in self.texts_in(record)) if record else ""
