"""Criteria about a control."""

import re

from behave_vdd.contract.expectation import Offered, Term
from behave_vdd.evidence.page import RECORD_KINDS, Control
from behave_vdd.language.lexicon import mentions, same_meaning
from behave_vdd.language.words import listed, normal
from behave_vdd.verdict.checks.findings import met, settled, undecided, unmet, where
from behave_vdd.verdict.checks.matching import NEGATION, contains, content_words, equals, found, is_number
from behave_vdd.verdict.checks.messages import errors
from behave_vdd.verdict.checks.sought import speaks_of_a_part
from behave_vdd.verdict.checks.story import Story
from behave_vdd.verdict.checks.views import View
from behave_vdd.verdict.finding import Finding

_ROLES = {
    "button": ("button", "link", "menuitem"), "link": ("link", "button", "menuitem", "tab"), "tab": ("tab", "link"),
    "checkbox": ("checkbox", "radio", "switch"),
}  # fmt: skip
_ADDS_NOTHING = listed("now, changes, new, here, item, selected, securely, free, form")


def judge_offered(check: Offered, story: Story) -> Finding:
    entered = (
        check.state in ("holds", "checked")
        and any(commit.means_to_keep for commit in story.recent)
        and not errors(story)
    )
    views = story.lasting if entered else [story.current] if story.current else []
    for view in views:
        if controls := _named(check, view):
            answers = [_has_state(check, control, story) for control in controls]
            if len(set(answers)) > 1 and check.state not in ("present", "enabled"):
                return undecided(
                    f'Several controls are called "{check.name}", and they differ.', view.cite(*controls[:2])
                )
            control = controls[answers.index(any(answers))]
            return settled(any(answers) != check.negated, view.cite(control, quote=_described(control)))
    if check.state in ("present", "enabled") and views and views[0].proves_absence:
        view = views[0]
        if any(
            mentions(f"{c.name} {c.hints}", check.name) >= 0.8
            for c in view.page.controls
            if (c.visibility != "hidden" or c.opener) and not _leads_to_what_was_done(c, check.name)
        ):
            return undecided(
                f'Something like "{check.name}" is at {where(view.page.url)}. Quote its exact label.', view.cite()
            )
        saw = f'There is no "{check.name}" at {where(view.page.url)}.'
        return met(view.cite(), saw) if check.negated else unmet(saw, view.cite())
    return undecided(f'Found no control called "{check.name}". Quote its label as the page shows it.')


def _leads_to_what_was_done(control: Control, name: str) -> bool:
    """A link to "Deleted items" deletes nothing."""
    done = re.match(rf"{re.escape(normal(name))}e?d \w", normal(control.name))
    return control.role == "link" and done is not None and not contains(control.name, name)


def _named(check: Offered, view: View) -> list[Control]:
    shown = [control for control in view.page.controls if control.visibility != "hidden"]
    if check.role == "form":
        return [
            c
            for c in shown
            if c.form is not None
            and c.role == "button"
            and (
                mentions(c.name, check.name) >= 0.8
                or mentions(f"{c.heading} {view.page.regions[c.form].name}", check.name) >= 0.8
            )
        ]
    lists = [c for c in shown if check.role == "option" and any(equals(option, check.name) for option in c.options)]
    if lists:
        return [c.model_copy(update={"selected": equals(c.value, check.name)}) for c in lists]
    fitting = [
        c for c in shown if (c.editable if check.role == "field" else c.role in _ROLES.get(check.role, (c.role,)))
    ]
    exact = [control for control in fitting if equals(control.name, check.name)]
    alike = (c for c in fitting if same_meaning(c.name, check.name) or contains(c.name, check.name))
    return exact or [c for c in alike if check.role != "button" or not _does_something_else(c, check.name, view)]


def _does_something_else(button: Control, name: str, view: View) -> bool:
    """ "Delete account" is no "Delete" button, except on the account's page or in its row."""
    if not contains(button.name, name):
        return False
    page = view.page
    record = page.enclosing(button, *RECORD_KINDS)
    beside = [text.text for text in page.texts_in(record) if text.text != button.name] if record else []
    subject = " ".join([name, view.names(via=False), button.heading, *beside])
    added = [word for word in content_words(button.name) if word.isalpha() and word not in _ADDS_NOTHING]
    is_another = any(mentions(subject, word) < 0.8 for word in added)
    in_the_frame = page.enclosing(button, "nav", "header", "footer", "aside") is not None
    leads = content_words(button.name)[:1] == content_words(name)[:1]
    denied = NEGATION.search(normal(button.name)) and not NEGATION.search(normal(name))
    # "Add to basket" and "Save and close" only say more of the same deed.
    goes_on = leads and not in_the_frame and re.search(r" (?:to|and|&|as|with|for) ", button.name)
    return bool(denied) or (is_another and not goes_on)


def _has_state(check: Offered, control: Control, story: Story) -> bool:
    return {
        "present": True,
        "enabled": not (control.disabled or control.readonly),
        "checked": bool(control.checked),
        "selected": control.selected or bool(control.checked),
        "empty": not control.value,
        "holds": _holds(control, check.value, story),
        "offers": any(equals(option, check.value) for option in control.options),
    }[check.state]


def _holds(control: Control, value: str, story: Story) -> bool:
    is_all = found(Term(text=control.value), value, story.today) or is_number(Term(text=value)) or control.multiple
    return found(Term(text=value), control.value, story.today) and (is_all or speaks_of_a_part(story))


def _described(control: Control) -> str:
    states = ["disabled"] * control.disabled + {True: ["checked"], False: ["not checked"], None: []}[control.checked]
    return " ".join(
        [control.name + (f": {control.value}" if control.value else ""), *(f"({state})" for state in states)]
    )
