"""How a product words its own trouble, whether or not it marks the words as an error."""

import re

from behave_vdd.contract.written import written
from behave_vdd.evidence.page import Text
from behave_vdd.language.lexicon import says
from behave_vdd.language.words import normal
from behave_vdd.verdict.checks.matching import contains
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View

# What a program prints when it breaks. Nobody wrote it for the customer.
CRASH = re.compile(
    r"^(?:Uncaught )?(?:Type|Reference|Syntax|Range|Key|Attribute|Name|NoMethod|Operational|Integrity|\w+\.\w+)Error\b"
    r"|^[\w.]+Exception(?::|$)|\bSQLSTATE\b|^Traceback \(most|\b[Ii]nternal [Ss]erver [Ee]rror\b"
    r"|^(?:Application|Fatal|Parse|Database) error\b|^(?:Warning|Notice|Deprecated): .{1,200} on line \d"
)
FAILED = re.compile(r"\b(?:could ?n[o'’]t|unable to|failed|unsuccessful|went wrong)\b", re.IGNORECASE)
_APOLOGY = re.compile(
    r"^(?:(?:sorry|oops|unfortunately)\W+)?(?:(?:we )?(?:could ?n[o']t|(?:were |are )?unable to|failed to) \w+"
    r"|there was (?:an error|a problem)\b|error (?:loading|saving|fetching)\b|error: "
    r"|(?:that|this|it) did ?n[o']t work\W*(?:$|please|try))"
)
_OUTAGE = re.compile(
    r"(?:(?:error|http) )?(?:[45]\d\d\W+)?(?:(?:network|connection|unknown|unexpected|system) error"
    r"|bad (?:gateway|request)|gateway time-?out|service (?:temporarily )?unavailable"
    r"|too many requests|(?:request|connection) timed out)"
    r"(?:\W+(?:please )?try again.*|\W*)"
)
_ADVISES = re.compile(
    r"^(?:how|what|why|when|if)\b|\b(?:if|when|in case) (?:\w+ ){0,3}(?:went|failed|error)|\b(?:failed|wrong)\?"
)
_FOUND_NOTHING = re.compile(r"\bfind (?:any|results|matches|a match)")
_COMPLAINT = re.compile(
    r"(?:this field|(?!.*\b(?:no|each|every|marked|if)\b)[a-z]+(?: [a-z]+){0,2}?) "
    r"(?:is (?:required|invalid|incorrect|not valid|too (?:short|long)(?: \(.*)?|already (?:taken|in use|registered))"
    r"|has already been taken|already exists|can(?:'t|not) be (?:blank|empty)|do(?:es)? ?n[o']t match(?: \w+)?)\W*"
)
_NO_PAGE = re.compile(
    r"(?:(?:oops|sorry|error|404)\W*)*(?:404|(?:(?:this|that|the) )?(?:\w+ )?(?:was )?not found"
    r"|(?:this|that|the) page (?:does ?n[o']t exist|(?:could|can) ?n?[o']t be found))\W*(?:404\W*)?"
)
_CAUTION = re.compile(
    r"\b(?:can(?:not|'t| not) be undone|irreversible|no going back|danger zone|are you sure|be careful"
    r"|will (?:be )?permanently)\b"
)
TITLE_BREAK = r"\s[|·•»›/–—-]\s|:+\s"


def only_cautions(words: str) -> bool:
    """It is red because of what would happen. Nothing has gone wrong."""
    return _CAUTION.search(normal(words)) is not None and not says(words, "failure")


def is_content(text: Text, view: View, story: Story) -> bool:
    """It only speaks of trouble: it is advice, or the title of one of a list's things."""
    page, words = view.page, normal(text.text[:300])
    if _ADVISES.search(re.split(r"[.!] ", words)[0]):
        return True
    record = page.enclosing(text, "item", "card")
    if not record or story.recent or page.texts_in(record)[0] is not text:
        return False
    is_a_title = text.kind == "heading" or record.kind == "item"
    neighbours = page.regions[max(record.id - 20, 0) : record.id + 20]
    return is_a_title and sum((other.kind, other.parent) == (record.kind, record.parent) for other in neighbours) > 1


def says_no_page(words: str) -> bool:
    return any(len(part) < 80 and _NO_PAGE.fullmatch(normal(part)) for part in re.split(TITLE_BREAK, words))


def plain_errors(view: View, story: Story) -> list[Text]:
    """Lines that read as errors. Those in a list, or that a link or the scenario named, are somebody's content."""
    page = view.page
    lines = [
        text
        for text in page.texts
        if text.kind in ("body", "heading")
        and not text.column
        and _reads_as_error(text.text[:300], view)
        and not page.enclosing(text, "row", "item", "nav", "aside", "footer")
        and not is_content(text, view, story)
    ]
    if not lines:
        return []
    links = {control.name for seen in story.views for control in seen.page.controls if control.role == "link"}
    script = " ".join(written(goal.sentence) for goal in story.contract.having("goal"))
    return [text for text in lines if text.text not in links and not contains(script, text.text)]


def _reads_as_error(line: str, view: View) -> bool:
    words = normal(line)
    if CRASH.search(line) or _OUTAGE.fullmatch(words) or (_APOLOGY.match(words) and not _FOUND_NOTHING.search(words)):
        return True
    return _COMPLAINT.fullmatch(words) is not None and any(control.editable for control in view.page.controls)
