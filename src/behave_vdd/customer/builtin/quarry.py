"""The existing thing that a goal is about: where a page shows it, and which controls act on it and no other."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from behave_vdd.customer.builtin.screen import (
    buttons,
    entry_title,
    headings,
    headlines,
    in_reach,
    is_about,
    is_furniture,
    is_repeated,
    records_around,
    shows_results,
    texts_in_view,
)
from behave_vdd.customer.scent import (
    among_page_numbers,
    clickable,
    is_search_box,
    label,
    leads_away,
    next_page,
    only_looks,
)
from behave_vdd.evidence.page import Control, Page, Region, Text
from behave_vdd.language.lexicon import LINKING, besides, mentions, phrase, says
from behave_vdd.language.words import normal, stem

NAMED = 0.7  # from here up, a text is taken for the thing's name, which can authorise a write
CONTAINED = 0.5  # the name is only part of a longer one: worth a look, no more
PAGES_COMPARED = 8
SHORTEST_CUT = 10  # letters of a name that a list shows with "…"
LONGEST_NAME = 14  # words
QUOTATION = 3  # words that are enough to pick out a comment
MOST_CONTROLS_OF_A_RECORD = 40
_BREAK = re.compile(r"""[:|()\[\]"“”<>·•»›/,#?!]|\s[-–—]\s|(?<!\w)'|'(?!\w)|\.(?:\s|$)""")


@dataclass
class Quarry:
    name: str
    kind: str = ""
    exact: bool = False  # otherwise the name is a description, whose words need only be there
    earlier_pages: Callable[[], list[Page]] = list
    _records: tuple[Page, list[Region]] | None = field(default=None, repr=False)
    _seen: tuple[Page, list[tuple[float, Control | Text]]] | None = field(default=None, repr=False)

    def named_by(self, text: str) -> float:
        """1 for the name alone; less with a number, a kind or a verb beside it; `CONTAINED` within another name."""
        wanted, said = normal(self.name), normal(text)
        if said == wanted:
            return 1
        if " " in wanted and said in (wanted.replace(" ", joint) for joint in ("", "_", "-")):  # as a wiki spells it
            return 0.9
        cut_short = said.removesuffix("...").strip()
        if cut_short != said and len(cut_short) >= SHORTEST_CUT and wanted.startswith(cut_short):
            return CONTAINED + 0.15
        if found := re.search(rf"(?<![\w@.-]){re.escape(wanted)}(?![\w@]|[.-]\w)", said):
            before, after = _BREAK.split(said[: found.start()])[-1], _BREAK.split(said[found.end() :])[0]
            if self._is_framing(re.sub(r"\d+", "", before)) and self._is_framing(after):
                return 0.9
        if not self.exact and (described := self._described_by(said)):
            return described
        is_quotation = found and says(self.kind, "remark", "post") and len(wanted.split()) >= QUOTATION
        return NAMED if is_quotation else CONTAINED if found else 0

    def sightings(self, page: Page) -> list[tuple[float, Control | Text]]:
        """The texts and links that name it, the best first. A message that speaks of it is not the thing."""
        if self._seen is None or self._seen[0] is not page:
            texts = [text for text in texts_in_view(page) if text.kind != "message" and not _echoes(page, text)]
            found: list[tuple[float, Control | Text]] = [(self._cell_names_it(page, text), text) for text in texts]
            found += [(self.named_by(c.name), c) for c in in_reach(page) if not c.editable and c.name]
            found += [(0.9, text) for text, after in pairwise(texts) if self._spans_cells(text, after)]
            found = [(score, item) for score, item in found if score and not self._is_a_mere_figure(page, item)]
            self._seen = page, sorted(found, key=lambda pair: -pair[0])
        return self._seen[1]

    def is_subject_of(self, page: Page) -> bool:
        """The page is the thing's own: it is the heading, the title, or what a name field holds."""
        best = max((self.named_by(text.text) for text in headings(page) if not self._is_listed(page, text)), default=0)
        if best == 1:
            return True
        if shows_results(page):
            return False
        fields = [c for c in in_reach(page) if c.role == "textbox" and c.value and not is_search_box(page, c)]
        in_fields = any(self.named_by(c.value) >= (1 if self.exact else NAMED) for c in fields[:3])
        return in_fields or best >= NAMED or (page.overlay is None and self.named_by(page.title) >= NAMED)

    def records(self, page: Page) -> list[Region]:
        """The rows, items and cards that name it best, each the innermost that offers something to do."""
        if self._records is None or self._records[0] is not page:
            self._records = page, self._find_records(page)
        return self._records[1]

    def _find_records(self, page: Page) -> list[Region]:
        found: dict[int, tuple[float, Region]] = {}
        for score, item in self.sightings(page):
            for region in records_around(page, item) if score >= NAMED and not self._is_a_mention(page, item) else []:
                held = page.controls_in(region)
                if len(held) > MOST_CONTROLS_OF_A_RECORD and not self._heads(item, region):
                    break
                found.setdefault(region.id, (score - 0.3 * is_furniture(page, item), region))
                if len(held) > 1 or region.kind == "row":
                    break
        best = max((score for score, _ in found.values()), default=0)
        return [region for score, region in found.values() if score >= best - 0.1 + 1e-6]

    def may_be_further_on(self, page: Page) -> bool:
        """The list goes on, and what it shows so far is not quite the name: "Red (old)", for "Red"."""
        best = max((score for score, _ in self.sightings(page)), default=0)
        return self.exact and best < 1 and next_page(page) is not None and not self.is_subject_of(page)

    def holds(self, page: Page, control: Control) -> bool:
        """The control is in the thing's own row or card, or carries its name."""
        if self.named_by(control.name) >= NAMED:
            return True
        around = list(page.around(control))
        for record in self.records(page):
            if record in around and not self._belongs_to_a_part(page, control, record):
                return not self._is_a_neighbours(page, control)
        return not self.records(page) and self._is_under_its_heading(page, control)

    def owns(self, page: Page, control: Control, on_its_page: bool) -> bool:
        """The control acts on this thing. On the thing's own page, that is any control that is not another row's."""
        if self.holds(page, control):
            return True
        if not on_its_page or self.is_sitewide(page, control) or self._is_anothers(page, control):
            return False
        if says(self.kind, "conversation") and is_repeated(page, control):  # a topic is its first post
            return not control.column and control is next(c for c in page.controls if label(c) == label(control))
        of_a_part = any(says(region.hints, "appendage") for region in records_around(page, control))
        if of_a_part and not says(self.kind, "appendage", "conversation", "post"):
            return False
        return not is_repeated(page, control) and not (control.column and self.records(page) == [])

    def is_sitewide(self, page: Page, control: Control) -> bool:
        """The same link is on pages about other things: "Change password" in the header is not this user's."""
        return leads_away(control) and any(
            other.url != page.url
            and (twins := [c for c in other.controls if c.href == control.href and c.name == control.name])
            and not self.is_subject_of(other)
            and not any(self.named_by(other.record_text(twin)) for twin in twins)
            for other in self.earlier_pages()[-PAGES_COMPARED:]
        )

    def ways_in(self, page: Page) -> list[tuple[float, Control]]:
        """Links to the thing's own page: its name, else the first plain link of its row."""
        found = [
            (score, item)
            for score, item in self.sightings(page)
            if isinstance(item, Control) and clickable(item) and item.submits != "post" and self._only_opens(item)
            if item.expanded is None or score == 1
        ]
        for record in self.records(page):
            links = [c for c in page.controls_in(record) if only_looks(c) and c.visibility == "visible"]
            if not any(score >= NAMED and item in links for score, item in found):
                views = [c for c in links if says(f"{c.name} {c.hints}", "view")]
                found += [(0.85, link) for link in (views or [c for c in links if leads_away(c)])[:1]]
        return found

    def _is_a_mention(self, page: Page, item: Control | Text) -> bool:
        """The name is a detail of something else: a bookmark's tag, or a ticket's owner."""
        if says(self.kind, "appendage", "post") or is_about(page, self.kind) >= 0.5:
            return False
        if self._is_anothers(page, item):
            return True
        row = page.enclosing(item, "row")
        if row is None or not self.kind:
            return False
        worded = [text for text in page.texts_in(row) if re.search(r"[^\W\d]{3}", text.text)]
        is_an_attribute = mentions(item.column, self.kind) >= 0.5 or says(self.kind, "person", "grouping")
        is_an_attribute &= any(says(line, "thing") for line in headlines(page)) or mentions(item.column, self.kind) == 1
        return is_an_attribute and bool(worded) and not self.named_by(worded[0].text)

    def _is_a_mere_figure(self, page: Page, item: Control | Text) -> bool:
        """Order 2 is not the row whose quantity is 2, nor the list's second page."""
        if not self.name.isdigit() or (item.text if isinstance(item, Text) else item.name) != self.name:
            return False
        if not item.column:
            return any(
                among_page_numbers(page, link)
                for link in buttons(page)
                if link.name == self.name and abs(link.order - item.order) <= 1
            )
        row = page.enclosing(item, "row")
        leads_its_row = row is not None and any(text.column == item.column for text in page.texts_in(row)[:1])
        return not (leads_its_row or says(item.column, "identifier") or mentions(item.column, self.kind) >= 0.8)

    def _is_anothers(self, page: Page, item: Control | Text) -> bool:
        title = entry_title(page, item)
        return bool(title) and not self.named_by(title) and not says(self.kind, "conversation")

    def _only_opens(self, control: Control) -> bool:
        """A link called "Buy milk" opens that note, but one called "Delete Buy milk" does not."""
        rest = normal(control.name).replace(normal(self.name), " ")
        return only_looks(control.model_copy(update={"name": rest.strip() or "open"}))

    def _is_framing(self, words: str) -> bool:
        rest = besides(words, "change", "delete", "view", "framing")
        return not rest or (bool(self.kind) and mentions(self.kind, rest) >= 0.55)

    def _described_by(self, said: str) -> float:
        words = {stem(word) for word in phrase(said) if word not in LINKING}
        wanted = {stem(word) for word in phrase(self.name) if word not in LINKING}
        if not wanted or len(words) > LONGEST_NAME:
            return 0
        needed = wanted - {stem(word) for word in phrase(self.kind)} or wanted
        if needed <= words:
            return NAMED + 0.25 * len(wanted & words) / len(words)
        shared = len(needed & words) / len(needed)
        return CONTAINED * shared if shared >= 0.5 else 0

    def _cell_names_it(self, page: Page, text: Text) -> float:
        """A cell's text includes its own links: "Water Edit Delete"."""
        score = self.named_by(text.text)
        if score != CONTAINED or text.region is None:
            return score
        if not shows_results(page) and any(self.named_by(part) == 1 for part in text.parts):
            return 0.8
        bare = text.text
        for control in page.controls:
            if control.region == text.region and control.name and not self.named_by(control.name):
                bare = bare.replace(control.name, " | ")
        return self.named_by(bare)

    def _spans_cells(self, text: Text, after: Text) -> bool:
        """A person's name may be in two columns."""
        if text.region != after.region or not text.column or " " not in self.name:
            return False
        return normal(self.name) in (normal(f"{text.text} {after.text}"), normal(f"{after.text} {text.text}"))

    def _is_under_its_heading(self, page: Page, control: Control) -> bool:
        """The only thing in a list has no siblings to mark it as a record."""
        if control.region is None or page.regions[control.region].kind == "main":
            return False
        seen = (item for score, item in self.sightings(page) if score >= NAMED)
        return self.named_by(control.heading) >= NAMED and any(item.region == control.region for item in seen)

    def _is_a_neighbours(self, page: Page, control: Control) -> bool:
        """It is in the row next to the thing's, and only the list round them both is shared."""
        own = self.records(page)
        return any(
            region not in own and any((region.kind, region.parent) == (row.kind, row.parent) for row in own)
            for region in records_around(page, control)
        )

    def _is_listed(self, page: Page, heading: Text) -> bool:
        """A heading of one card among several is not the page's."""
        return any(
            other.kind == record.kind and other.parent == record.parent and other.id != record.id
            for record in records_around(page, heading)[:1]
            for other in page.regions
        )

    @staticmethod
    def _heads(item: Control | Text, region: Region) -> bool:
        return isinstance(item, Text) and (item.kind == "heading" or item.text == region.name)

    @staticmethod
    def _belongs_to_a_part(page: Page, control: Control, record: Region) -> bool:
        """A card may list things of its own, each with the same control."""
        twins = [other for other in page.controls_in(record) if label(other) == label(control)]
        return len({(twin.region, twin.href) for twin in twins}) > 1 and records_around(page, control)[0] != record


def _echoes(page: Page, text: Text) -> bool:
    """A page of search results repeats the query, whether or not it found anything."""
    is_its_own = says(text.text, "results") or (text.level == 1 and '"' in normal(text.text))
    return shows_results(page) and is_its_own and text.kind != "link"
