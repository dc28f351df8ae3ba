"""Criteria about what the product says to the customer. Only here is a banner evidence."""

import re
from dataclasses import dataclass

from behave_vdd.contract.expectation import NoError, Reference, Told
from behave_vdd.language.lexicon import mentions, says
from behave_vdd.language.words import listed, normal
from behave_vdd.verdict.checks.findings import met, seen, undecided, unmet, where
from behave_vdd.verdict.checks.matching import NEGATION, contains, content_words, found, says_all, sentences
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.trouble import FAILED, is_content, only_cautions, plain_errors, says_no_page
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.checks.whereabouts import GONE, says_empty
from behave_vdd.verdict.finding import Citation, Finding

_WELCOME = re.compile(r"\b(?:welcome|hello|hi|thanks|thank you|congratulations|glad)\b", re.IGNORECASE)
_DONE = re.compile(
    r"\b(?:ha(?:s|ve) been|was|were) \w+(?:ed|nt)\b|\b(?:confirmed|complete|received|done|all set)\b", re.I
)
_BROKE = re.compile(
    r"\b(?:something went wrong|an? (?:\w+ )?error (?:has )?occurred|server error|traceback|(?<!\d )failed)\b", re.I
)
_IN_VAIN = re.compile(r"^\W*(?:nothing|no changes)\b|\b(?:could|was|were|has|have) ?n[o']t\b", re.IGNORECASE)
_NONE_DONE = re.compile(
    r"(?!.*\b[1-9]\d* (?:\w+ )?(?:added|created|imported|updated))"
    r"\W*(?:(?:0|no) (?!errors?|problems?)(?:\w+ ){0,3}\w+(?:ed|nt)\b|(?:successfully )?\w+ed:? 0 )",
    re.IGNORECASE,
)
_OWN_SUBJECT = re.compile(
    r"(?!(?:it|this|that|they|please)\b)(?:[\w'-]+ ){1,4}(?:is|are|was|were|must|has|have|can(?:not|'t)?)\b", re.I
)
_OF_AN_ERROR = re.compile(r"\b(?:error|trace|correlation)(?: \w+){0,2}\W*$", re.IGNORECASE)
_SUCCESS_WORDS = listed(
    "saved, created, added, updated, changed, deleted, removed, sent, placed, submitted, received, succeeded, worked,"
    "successful, applied, edited"
)
# A careful site does not say which of the two was wrong.
_BAD_SIGN_IN = re.compile(
    r"(?=.*\b(?:password|credentials|details|log ?in|sign ?in|username))"
    r"(?=.*\b(?:wrong|incorrect|invalid|failed|bad|correct|match|recogni[sz]ed))",
    re.IGNORECASE,
)
FEW_LINES = 6  # a page with no more has no content that an error could be a part of
_CODE = re.compile(r"(?<![\w$£€.,:/-])#?(?=[\w-]*\d)[A-Za-z\d][\w-]*(?![\w%]|[.,:/]\d)")
_BEFORE_CODE = re.compile(
    r"(?:\b(?:reference|ref|number|no|id|code|confirmation|ticket|order|booking|invoice)\b(?: is)?\W{0,3}|#)$", re.I
)


@dataclass(frozen=True)
class Message:
    text: str
    tone: str
    cited: Citation
    marked: bool = True  # as a message, rather than being a new line of the page


def messages(story: Story) -> list[Message]:
    """What was said in answer to the last commit or, with none, to the last action. The latest first."""
    asked = story.asked
    shown = [view for view in story.passed if asked is None or view.frame.id > asked.frame.id]
    said = [
        Message(event.text, _tone(event.text, event.tone), Citation(quote=event.text, event=event.seq, url=event.url))
        for event in story.announced(asked.frame.seq if asked else -1)
        if not (event.channel == "dialog" and says(event.text, "question"))
    ]
    old = {text.text for text in asked.page.texts} if asked else set()
    for view in dict.fromkeys([*shown, *filter(None, [story.current])]):
        marked = {id(text) for text in view.messages}
        for text in view.page.texts:
            is_marked = id(text) in marked
            if is_marked or (
                text.text not in old
                and text.kind in ("body", "heading")
                and not view.page.enclosing(text, "row", "nav", "footer")
            ):
                tone = _tone(text.text, text.tone, is_marked)
                if tone == "error" and not (is_marked or text.tone) and is_content(text, view, story):
                    tone = ""
                said.append(Message(text.text, tone, view.cite(text), is_marked))
        said += [
            Message(f"{c.name}: {c.error}", "error", view.cite(c, quote=c.error)) for c in view.page.controls if c.error
        ]
    said.reverse()
    return sorted(said, key=lambda message: not message.marked)


def errors(story: Story) -> list[Message]:
    """An error that stood on the page before the goal began is no answer to it."""
    standing = {text.text for view in story.views if view.frame.seq <= story.began for text in view.messages}
    said = [
        message
        for message in messages(story)
        if message.tone == "error" and (message.text not in standing or not story.goals)
    ]
    view = story.current
    if view and (view.page.status or 0) >= 400:
        said.append(
            Message(f"HTTP {view.page.status} {view.headline}", "error", view.cite(quote=f"HTTP {view.page.status}"))
        )
    return said


def judge_no_error(check: NoError, story: Story) -> Finding:
    if shown := errors(story):
        return unmet(f"Saw {seen(shown[0].cited)}.", shown[0].cited)
    view = story.current
    if not view or view.page.partial or not view.page.texts:
        return undecided("The page was blank or not read in full, so an error could have been missed.", final=True)
    if says_no_page(view.headline):
        return unmet(f"Saw {seen(view.cite())}.", view.cite())
    if lines := plain_errors(view, story):
        cited = view.cite(lines[0])
        answered = story.recent and story.asked and lines[0].text not in story.asked.wording
        may_be_a_title = lines[0].kind == "heading" and lines[0].level > 1 and view.page.enclosing(lines[0], "card")
        if (len(view.content) <= FEW_LINES and not may_be_a_title) or (
            answered and story.asked and story.asked.address == view.address
        ):
            return unmet(f"Saw {seen(cited)}.", cited)
        advice = 'Quote the error that must not show: `I should not see "…"`.'
        return undecided(f"Saw {seen(cited)}, which may be an error or the page's content. {advice}", cited)
    return met(view.cite(), f"No error is shown at {where(view.page.url)}.")


def judge_told(check: Told, story: Story) -> Finding:
    said = messages(story)
    if check.tone == "welcome" and (page := story.current):  # a greeting may stand in the header
        before = story.asked.wording if story.asked else frozenset()
        said += [Message(t.text, "", page.cite(t), marked=False) for t in page.page.texts if t.text not in before]
    if fitting := next((message for message in said if _fits(check, message, story)), None):
        if check.negated:
            return unmet(f"Saw {seen(fitting.cited)}.", fitting.cited)
        any_will_do = check.tone == "success" and not check.saying
        if any_will_do and (failure := next((m for m in errors(story) if m.marked and FAILED.search(m.text)), None)):
            both = f"Saw {seen(fitting.cited)}, but also {seen(failure.cited)}."
            return undecided(f"{both} Quote the confirmation, or say what should be kept.", failure.cited)
        return met(fitting.cited)
    view = story.current
    if not view or not view.page.texts or view.page.partial:
        return undecided("The page was blank or not read in full, so a message could have been missed.", final=True)
    if story.was_never_tried:
        return undecided("The customer found no way to try it, so there was nothing to answer. Name the control.")
    others = [message for message in said if message.marked]
    quoted = check.saying is not None and check.saying.kind == "exact"
    wanted = check.tone or (_tone_of_claim(check.saying.text) if check.saying else "")
    contrary = bool(others and wanted) and all(m.tone and (m.tone == "error") != (wanted == "error") for m in others)
    certain = (
        quoted or contrary or not said or (check.tone == "error" and not check.saying and not others and check.negated)
    )
    cited = others[0].cited if others else view.cite()
    if not certain and not (check.negated and not check.saying):
        return undecided(f"Saw {seen(cited)}, which does not use the criterion's words. Quote the message.", cited)
    saw = f"Saw {seen(cited)}." if others else f"No such message was shown at {where(view.page.url)}."
    return met(cited, saw) if check.negated else unmet(saw, cited)


def judge_reference(check: Reference, story: Story) -> Finding:
    given = reference(check, story)
    if not given:
        view = story.current
        failed = view and (errors(story) or plain_errors(view, story))
        if view and story.recent and (failed or view.wording <= story.recent[-1].before.wording):
            return unmet(f"None was given at {where(view.page.url)}.", view.cite())
        return undecided("Found no new number or code marked as a reference. Quote the words that introduce it.")
    code, was, cited = given
    for view in story.fresh:
        if kept := next((text for text in view.texts if contains(text.text, code)), None):
            return met(view.cite(kept))
    for view in story.fresh:
        gone = view.page.url == was.page.url and view.page.status in GONE and was.frame.fresh
        empty = says_empty(view) if check.thing and view.proves_absence and view.has_place(check.thing) else None
        unlisted = empty and "cart" not in normal(view.headline) and mentions(empty.text, check.thing) > 0.5
        if gone or unlisted:
            return unmet(
                f"{seen(cited)} was shown once, but {where(view.page.url)} no longer knows it.",
                cited,
                view.cite(),
            )
    return undecided(
        f"{seen(cited)} was shown once, and no page showed it again. Add a step that looks it up.", cited, final=True
    )


def reference(check: Reference, story: Story) -> tuple[str, View, Citation] | None:
    """A code that is introduced as one, and that no page showed before the commit."""
    if not story.recent:
        return None
    commit = story.recent[-1]
    old = " ".join(text.text for view in story.views[: commit.after.frame.id] for text in view.page.texts)
    for view in story.passed:
        texts = view.page.texts
        failed = any(text.text not in commit.before.wording for text in plain_errors(view, story))
        for earlier, text in zip([None, *texts], texts, strict=False):
            for code in _CODE.finditer(text.text):
                lead = text.text[: code.start()] or f"{text.column or (earlier.text if earlier else '')} "
                named = check.thing and normal(lead).rstrip(" :#").endswith(check.thing)
                introduced = code[0].startswith("#") or named or _BEFORE_CODE.search(lead)
                of_a_failure = (failed and not named) or _OF_AN_ERROR.search(lead)
                if introduced and not of_a_failure and not contains(old, code[0]):
                    return code[0].lstrip("#"), view, view.cite(text)
    return None


def _fits(check: Told, message: Message, story: Story) -> bool:
    if check.tone == "welcome":
        if message.tone == "error" or not _WELCOME.search(message.text):
            return False
    elif check.tone and check.tone != message.tone and not (check.tone == "warning" and message.tone == "error"):
        return False
    if not check.saying:
        in_vain = _IN_VAIN.search(message.text) or _NONE_DONE.match(message.text)
        return (bool(check.tone) or message.marked) and not (check.tone == "success" and in_vain)
    if check.saying.kind == "exact":
        return found(check.saying, message.text, story.today)
    statements = _statements(message.text)
    if any(found(check.saying, statement, story.today) for statement in statements):
        return True
    about_an_error = check.tone == "error" and not says(check.saying.text, "failure")  # "an error about the email"
    # "It is in use and cannot be deleted" denies only its second half.
    parts = [part for whole in statements for part in (whole, *re.split(r"[,;]? (?:and|but|so|because) ", whole))]
    claims = _statements(check.saying.text)
    if all(any(says_all(claim, part, any_polarity=about_an_error) for part in parts) for claim in claims):
        return True
    if message.tone == "error" and _BAD_SIGN_IN.search(check.saying.text):
        return _BAD_SIGN_IN.search(message.text) is not None and any(i.verb == "sign-in" for i in story.intents)
    # "The tag was created" is said by "Saved!", so long as the message names nothing else that was done.
    claim = content_words(check.saying.text)
    done = [word for word in claim if word in _SUCCESS_WORDS]
    ours = " ".join(f"{intent.thing} {intent.target} change" for intent in story.intents)
    about_the_goal = all(word in done or mentions(ours, word) > 0.5 for word in claim)
    if not done or not about_the_goal or message.tone != "success" or NEGATION.search(normal(check.saying.text)):
        return False
    named = [word for word in content_words(message.text) if word in _SUCCESS_WORDS - {"successful"}]
    return not named or done[0] in ("succeeded", "worked", "successful") or says_all(done[0], message.text)


def _statements(text: str) -> list[str]:
    """A new one begins with each new subject: "Email is invalid. Name is required." says two things."""
    statements: list[str] = []
    for sentence in sentences(text):
        for index, clause in enumerate(re.split(r"(?=[,;] | and )", sentence)):
            bare = re.sub(r"^[,;]? (?:and )?", "", clause)
            # In "Name and email are required", the first subject still waits for its verb.
            if not statements or (_OWN_SUBJECT.match(bare) and (not index or _OWN_SUBJECT.match(statements[-1]))):
                statements.append(bare)
            else:
                statements[-1] += clause if index else f" {clause}"
    return statements


def _tone_of_claim(claim: str) -> str:
    done = set(content_words(claim)) & _SUCCESS_WORDS and not NEGATION.search(normal(claim))
    return _tone(claim, "") or ("success" if done else "")


def _tone(text: str, tone: str, marked: bool = True) -> str:
    if tone == "warning" and re.search(r"\b(?:invalid|incorrect|failed|error|could not)\b", text, re.IGNORECASE):
        return "error"
    if tone == "error" and only_cautions(text):
        return "warning"
    if tone in ("error", "success", "warning"):
        return tone
    if (_BROKE.search(text[:120]) and (marked or len(text) < 60)) or (marked and not tone and says(text, "failure")):
        return "error"
    confirms = says(text, "success") or _DONE.search(text)
    sounds_done = re.search(r"success|thank|ha(?:s|ve) been|confirmed|\w+ed[.!]?$", text, re.IGNORECASE)
    short = marked or (len(text) < 160 and sounds_done is not None)
    return "success" if confirms and short and not NEGATION.search(normal(text)) else tone
