"""Mail and downloads."""

import re

from behave_vdd.contract.expectation import Mailed, Saved, Term
from behave_vdd.evidence.events import Downloaded, Mail
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.findings import met, undecided, unmet
from behave_vdd.verdict.checks.matching import contains, found, says_all, sentences
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.trouble import FAILED
from behave_vdd.verdict.finding import Citation, Finding

_GOOD_NEWS = re.compile(r"confirm|receipt|success|welcome", re.IGNORECASE)
_SMALL_PRINT = re.compile(r"unsubscribe|privacy|terms|preferences", re.IGNORECASE)
_UNFILLED = re.compile(r"[/=](?:undefined|null|None)(?:$|[/&?#])")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_ERROR_REPLY = re.compile(r'\s*\{\s*"errors?"\s*:\s*(?:"[^"]|\{\s*"|\[\s*[{"]|true)')
_NEVER_TEXT = ("pdf", "zip", "gz", "xlsx", "docx", "pptx", "ods", "odt", "epub", "png", "jpg", "jpeg", "gif")
_NEVER_A_PAGE = ("csv", "tsv", "json", "ics", "vcf")


def judge_mailed(check: Mailed, story: Story) -> Finding:
    first_goal = min((goal.index for goal in story.contract.having("goal")), default=0)
    since = story.recent[0].before.frame.seq if story.recent and check.negated else -1
    mails = [mail for mail in story.pack.all(Mail) if mail.step >= first_goal and mail.seq > since]
    addresses = recipients(check, story)
    theirs = [mail for mail in mails if _is_for(mail, check.to, addresses)]
    if fitting := next((mail for mail in reversed(theirs) if _fits(check, mail, story)), None):
        cited = _cite(fitting)
        return unmet(f"{cited.quote} arrived.", cited) if check.negated else met(cited, f"{cited.quote} arrived.")
    if trouble := next((look.trouble for look in story.looks if look.request.mail and look.trouble), ""):
        return undecided(trouble, final=True)
    if not story.current or not any(look.request.mail for look in story.looks):
        return undecided("No mail was waited for.")
    if theirs and any(term.kind == "words" for term in (check.subject, *check.holding) if term):
        cited = _cite(theirs[-1])
        return undecided(
            f"{cited.quote} arrived, but it does not use the criterion's words. Quote what it should say.", cited
        )
    if mails and not theirs and not addresses and check.to:
        return undecided(
            f'Mail arrived, but the scenario gives no address for "{check.to}". Name the address.', _cite(mails[-1])
        )
    saw = f"{_cite(mails[-1]).quote} arrived instead." if mails else "No mail arrived."
    cited = _cite(mails[-1]) if mails else story.current.cite() if story.current else Citation()
    return met(cited, saw) if check.negated else unmet(saw, cited)


def recipients(check: Mailed, story: Story) -> list[str]:
    """The addresses that the criterion may mean."""
    if "@" in check.to:
        return [check.to]
    clauses = story.contract.clauses
    given = [
        value.text for clause in clauses for value in clause.facts if "@" in value.text and value.kind != "password"
    ]
    typed = [entry.text for commit in story.commits for entry in commit.entries if "@" in entry.text]
    if check.to:
        named = [address for address in given + typed if set(tokens(check.to)) & set(tokens(address.partition("@")[0]))]
        return named or typed
    return given + typed


def judge_saved(check: Saved, story: Story) -> Finding:
    files = story.pack.all(Downloaded)
    named = [file for file in files if file.size and (not check.name or _is_called(file.name, check.name))]
    if named and not check.negated and all(map(_is_not_what_it_says, named)):
        cited = Citation(quote=named[-1].text[:120], event=named[-1].seq)
        return unmet(f'"{named[-1].name}" was downloaded, but is no such file. It begins "{cited.quote}".', cited)
    for file in reversed(named):
        if all(_holds(term, file.text, story) for term in check.holding):
            cited, saw = Citation(quote=file.name, event=file.seq), f'"{file.name}" was downloaded ({file.size} bytes).'
            return unmet(saw, cited) if check.negated else met(cited, saw)
    if not story.current:
        return undecided("No page was seen.")
    if named and (len(named[-1].text.encode()) < named[-1].size - 3 or any(t.kind == "words" for t in check.holding)):
        return undecided(
            f'"{named[-1].name}" was downloaded, but its text could not be checked in full.',
            Citation(event=named[-1].seq),
        )
    cited = Citation(quote=files[-1].name, event=files[-1].seq) if files else story.current.cite()
    saw = (
        f'"{files[-1].name}" was downloaded ({files[-1].size} bytes), which is not that.'
        if files
        else "Nothing was downloaded."
    )
    return met(cited, saw) if check.negated else unmet(saw, cited)


def _is_for(mail: Mail, to: str, addresses: list[str]) -> bool:
    if not addresses:
        return not to or any(set(tokens(to)) & set(tokens(address)) for address in mail.to)
    return any(contains(address, wanted) for address in mail.to for wanted in addresses)


def _fits(check: Mailed, mail: Mail, story: Story) -> bool:
    whole = "\n".join([mail.subject, mail.text, *mail.links, *mail.links.values()])
    subject = not check.subject or found(check.subject, mail.subject, story.today)
    if not check.negated and any(_is_bad_news(term, mail) for term in check.holding):
        return False
    return (
        subject and (not check.link or _has_link(check, mail)) and all(_holds(t, whole, story) for t in check.holding)
    )


def _is_bad_news(term: Term, mail: Mail) -> bool:
    """ "We could not confirm your order" has the words of a confirmation, and is none."""
    if term.kind != "words" or not _GOOD_NEWS.search(term.text) or FAILED.search(term.text):
        return False
    lines = [line for line in (mail.subject, *sentences(mail.text)) if _GOOD_NEWS.search(line)]
    return FAILED.search(mail.subject) is not None or (bool(lines) and all(map(FAILED.search, lines)))


def _has_link(check: Mailed, mail: Mail) -> bool:
    """A link for some purpose is not the one in every mail's small print, nor one with a hole in its address."""
    purpose = " ".join(term.text for term in check.holding)
    if not purpose or check.negated or _SMALL_PRINT.search(purpose):
        return bool(mail.links)
    return any(
        not (_SMALL_PRINT.search(f"{url} {label}") or _UNFILLED.search(url)) for url, label in mail.links.items()
    )


def _is_not_what_it_says(file: Downloaded) -> bool:
    """A server's error, saved under the name that was asked for. Only a text file has `text`."""
    kind = file.name.rpartition(".")[2].lower()
    if kind in _NEVER_TEXT:
        return bool(file.text.strip()) and "%PDF" not in file.text[:1024] and "\ufffd" not in file.text
    return bool(_ERROR_REPLY.match(file.text) or (kind in _NEVER_A_PAGE and _WEB_PAGE.match(file.text)))


def _holds(term: Term, text: str, story: Story) -> bool:
    return says_all(term.text, text, any_polarity=True) if term.kind == "words" else found(term, text, story.today)


def _is_called(file: str, name: str) -> bool:
    return (
        normal(file) == normal(name)
        or normal(file).endswith(f".{normal(name)}")
        or ("." not in name and contains(file.rpartition(".")[0], name))
    )


def _cite(mail: Mail) -> Citation:
    return Citation(quote=f'"{mail.subject}" to {", ".join(mail.to)}', event=mail.seq)
