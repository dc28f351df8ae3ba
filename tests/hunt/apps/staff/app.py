"""Fernhill staff portal. python app.py PORT"""

import copy
import json
import re
import secrets
import sys
import threading
from datetime import date, timedelta
from decimal import Decimal
from html import escape as e
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

HERE = Path(__file__).parent
BUGS = {b for s in json.loads((HERE / "bugs.json").read_text()).values() for b in s}
PASSWORD = "fernhill-2027"
TYPES = ["Annual leave", "Study leave", "Unpaid leave"]
ALLOWANCE = {"Annual leave": 28, "Study leave": 5}
CATS = ["Equipment", "Meals", "Training", "Travel", "Travel insurance"]
OFFICES = ["Bristol", "Leeds", "London", "Remote"]
NOTES = {
    "leave": "Leave request decisions",
    "expense": "Expense claim decisions",
    "digest": "Weekly digest",
    "team": "Weekly team absences",
    "news": "Company announcements",
}
D = date.fromisoformat
S, SESSIONS, LOCK = {}, {}, threading.Lock()
MAYA, DANIEL = 1, 2


def workdays(a, b):
    return sum((a + timedelta(i)).weekday() < 5 for i in range((b - a).days + 1))


def bug(name):
    return S["bug"] == name


def day(d):
    return f"{d.day} {d:%b %Y}"


def money(p):
    return f"£{p / 100:,.2f}"


def name(i):
    return S["people"][i]["name"]


def seed():
    people = {}
    for i, (n, t, d, o, s, m) in enumerate(
        [
            ("Maya Lindqvist", "Product Designer", "Product", "Bristol", "2021-03-15", 2),
            ("Daniel Okafor", "Head of Product", "Product", "London", "2017-09-25", 3),
            ("Helen Marsh", "Managing Director", "Leadership", "London", "2012-11-19", 0),
            ("Tom Reid", "Product Analyst", "Product", "Leeds", "2023-01-23", 2),
            ("Tom Reed", "UX Researcher", "Product", "Bristol", "2022-06-13", 2),
            ("Priya Patel", "Payroll Specialist", "Finance", "Leeds", "2019-04-29", 3),
            ("Priya Patil", "Software Engineer", "Engineering", "Remote", "2024-02-14", 3),
            ("Arjun Patel", "Support Lead", "Support", "London", "2020-08-17", 3),
            ("Nina Rao-Patel", "Accountant", "Finance", "Bristol", "2025-05-20", 3),
            ("Maya Lindgren", "Recruiter", "People", "London", "2018-10-22", 3),
            ("Owen Pritchard", "QA Engineer", "Engineering", "Leeds", "2026-09-14", 3),
            ("Zoë Adeyemi", "Support Advisor", "Support", "Remote", "2026-02-16", 8),
        ],
        1,
    ):
        mail = n.lower().replace(" ", ".").replace("ë", "e") + "@fernhill.example"
        people[i] = {
            "id": i,
            "name": n,
            "title": t,
            "dept": d,
            "office": o,
            "start": D(s),
            "manager": m,
            "email": mail,
            "phone": f"020 7946 01{i:02}",
            "mobile": f"07700 9001{i:02}",
            "emergency": f"07700 9008{i:02}",
            "notes": {"leave": True, "expense": True, "digest": True, "team": True, "news": False},
        }
    leave = {
        i: {
            "id": i,
            "who": w,
            "reason": r,
            "type": t,
            "start": D(a),
            "end": D(b),
            "days": workdays(D(a), D(b)),
            "status": s,
        }
        for i, (w, r, t, a, b, s) in enumerate(
            [
                (1, "Half term", "Annual leave", "2027-02-15", "2027-02-17", "Approved"),
                (1, "Summer holiday (second trip)", "Annual leave", "2027-08-23", "2027-08-25", "Approved"),
                (1, "Summer holiday", "Annual leave", "2027-07-15", "2027-07-22", "Approved"),
                (1, "House move", "Annual leave", "2027-04-21", "2027-04-22", "Pending"),
                (1, "Accessibility exam", "Study leave", "2027-05-18", "2027-05-19", "Approved"),
                (1, "Long weekend", "Annual leave", "2027-03-19", "2027-03-19", "Cancelled"),
                (5, "Family wedding", "Annual leave", "2027-05-24", "2027-05-26", "Pending"),
                (4, "Cycling tour", "Annual leave", "2027-05-24", "2027-05-28", "Pending"),
                (4, "Cycling club weekend", "Annual leave", "2027-09-17", "2027-09-20", "Pending"),
                (2, "Easter break", "Annual leave", "2027-03-22", "2027-03-25", "Approved"),
            ],
            101,
        )
    }
    claims = {
        i: {"id": i, "who": w, "title": t, "cat": c, "date": D(d), "amount": a, "status": s, "by": b, "reason": r}
        for i, (w, t, c, d, a, s, b, r) in enumerate(
            [
                (1, "Train to Leeds", "Travel", "2026-11-17", 8640, "Approved", 2, ""),
                (1, "Train to Leeds (return)", "Travel", "2026-11-19", 7915, "Submitted", 0, ""),
                (1, "Client lunch", "Meals", "2026-11-18", 4250, "Draft", 0, ""),
                (1, "Client lunch - Harbour Ltd", "Meals", "2026-12-14", 6180, "Submitted", 0, ""),
                (1, "USB-C hub cable", "Equipment", "2026-12-15", 899, "Draft", 0, ""),
                (1, "USB-C hub", "Equipment", "2026-12-15", 3499, "Draft", 0, ""),
                (1, "Trip cover for Berlin", "Travel insurance", "2026-10-20", 1800, "Approved", 2, ""),
                (1, "Airport taxi", "Travel", "2026-10-22", 3120, "Draft", 0, ""),
                (1, "Design conference ticket", "Training", "2026-12-16", 34900, "Submitted", 0, ""),
                (5, "Hotel in Manchester (Nov)", "Travel", "2026-11-24", 12800, "Submitted", 0, ""),
                (4, "Hotel in Manchester", "Travel", "2026-12-17", 14250, "Submitted", 0, ""),
                (4, "Team breakfast", "Meals", "2026-11-13", 2760, "Rejected", 2, "No receipt"),
                (2, "Roadmap offsite dinner", "Meals", "2026-12-18", 21000, "Submitted", 0, ""),
            ],
            2041,
        )
    }
    return {"people": people, "leave": leave, "claims": claims}


SEED = seed()


def reset(b=""):
    S.clear()
    S.update(copy.deepcopy(SEED), bug=b, log=[], next=3000, leak=0, drift=0, flash={})


def log(kind, **k):
    S["log"].append(dict(kind=kind, **k))


def add(table, **row):
    S["next"] += 1
    S[table][S["next"]] = dict(row, id=S["next"])
    return S[table][S["next"]]


def mine(table, who):
    return [r for r in S[table].values() if r["who"] == who]


def booked(who, t):
    return sum(r["days"] for r in mine("leave", who) if r["type"] == t and r["status"] in ("Pending", "Approved")) + (
        S["leak"] if (who, t) == (MAYA, TYPES[0]) else 0
    )


def total(who):
    return sum(c["amount"] for c in mine("claims", who)) + (S["drift"] if who == MAYA else 0)


def manages(u):
    return any(p["manager"] == u["id"] for p in S["people"].values())


def may_decide(u, r):
    return S["people"][r["who"]]["manager"] == u["id"]


# ---- markup
def table(heads, rows, caption):
    body = (
        "".join("<tr>" + "".join(f"<td>{c}</td>" for c in r) + "</tr>" for r in rows)
        or f'<tr><td colspan="{len(heads)}">Nothing to show.</td></tr>'
    )
    return (
        f'<table><caption class="sr">{caption}</caption><thead><tr>'
        + "".join(f'<th scope="col">{h}</th>' for h in heads)
        + f"</tr></thead><tbody>{body}</tbody></table>"
    )


def dl(*pairs):
    return "<dl>" + "".join(f"<dt>{k}</dt><dd>{v}</dd>" for k, v in pairs if v != "") + "</dl>"


def badge(s):
    return f'<span class="badge {s.lower()}">{s}</span>'


def field(label, n, v="", kind="text", extra="required"):
    return f'<div class="field"><label for="{n}">{label}</label><input id="{n}" name="{n}" type="{kind}" value="{e(str(v))}" {extra}></div>'


def select(label, n, opts, v="", blank=None):
    o = f'<option value="">{blank}</option>' if blank else ""
    return (
        f'<div class="field"><label for="{n}">{label}</label><select id="{n}" name="{n}">{o}'
        + "".join(f"<option{' selected' * (x == v)}>{x}</option>" for x in opts)
        + "</select></div>"
    )


def alert(m):
    return f'<div class="error" role="alert">{m}</div>' if m else ""


def action(label, url, confirm=""):
    return (
        f'<button type="button" data-post="{url}"'
        + (f' data-confirm="{confirm}"' if confirm else "")
        + f">{label}</button> "
    )


def decide_buttons(kind, r):
    return (
        action("Approve", f"/api/{kind}/{r['id']}/approve")
        + f'<button type="button" data-reject="/api/{kind}/{r["id"]}/reject">Reject</button>'
    )


def leave_link(r):
    return f'<a href="/leave/{r["id"]}">{e(r["reason"])}</a>'


def claim_link(c):
    return f'<a href="/expenses/{c["id"]}">{e(c["title"])}</a>'


DIALOG = '<dialog id="reject" aria-labelledby="reject-h"><form><h2 id="reject-h">Reject this item</h2><div class="field"><label for="why">Reason</label><textarea id="why" name="reason" required></textarea></div><button class="primary">Confirm rejection</button> <button type="button" data-close>Back</button></form></dialog>'


def page(u, title, body, code=200):
    nav = flash = ""
    if u:
        links = (
            [("/", "Home"), ("/leave", "Leave"), ("/expenses", "Expenses")]
            + [("/approvals", "Approvals")] * manages(u)
            + [("/people", "People"), ("/profile", "My profile"), ("/settings/notifications", "Notification settings")]
        )
        nav = (
            '<nav aria-label="Main">'
            + "".join(f'<a href="{h}">{t}</a>' for h, t in links)
            + f'</nav><form method="post" action="/logout"><span>{e(u["name"])}</span> <button>Sign out</button></form>'
        )
        flash = S["flash"].pop(u["id"], "")
    return (
        code,
        "text/html",
        f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>{e(title)} · Fernhill Staff</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/static/app.css"><script defer src="/static/app.js"></script></head><body><header><strong>Fernhill Staff</strong>{nav}</header><main><div id="toast" role="status">{flash}</div><div id="problem" class="error" role="alert" hidden></div><h1>{e(title)}</h1><div id="content">{body}</div>{DIALOG if "data-reject" in body else ""}</main><footer>Questions? Ask the People team.</footer></body></html>',
    )


def go(url, u=None, msg=""):
    if msg:
        S["flash"][u["id"]] = msg
    return 303, "text/plain", "", {"Location": url}


def js(code=200, **k):
    return code, "application/json", json.dumps(k)


# ---- leave
def leave_form(u, r, f, post):
    err = ""
    if post:
        try:
            a, b = D(f.get("start", "")), D(f.get("end", ""))
        except ValueError:
            a = b = None
        if a and b < a and bug("reversed_dates_swapped"):
            a, b = b, a
        row = {"reason": f.get("reason", "").strip(), "type": f.get("type"), "start": a, "end": b}
        if not a:
            err = "Enter a first day and a last day."
        elif not row["reason"] or row["type"] not in TYPES:
            err = "Enter a reason and choose a leave type."
        elif b < a:
            err = "The last day cannot be before the first day."
            if bug("reversed_dates_wrong_message"):
                err = "You do not have enough days left for this request."
            if bug("reversed_dates_saved_anyway"):
                add("leave", who=u["id"], days=0, status="Pending", **row)
            log("leave_refused", who=u["id"], reason=row["reason"], err=err)
        elif (
            row["type"] in ALLOWANCE
            and workdays(a, b) + booked(u["id"], row["type"]) - (r["days"] if r and r["type"] == row["type"] else 0)
            > ALLOWANCE[row["type"]]
        ):
            err = "You do not have enough days left for this request."
        else:
            row["days"] = workdays(a, b)
            if r:
                if bug("edit_counts_weekends"):
                    row["days"] = (b - a).days + 1
                if bug("edit_keeps_old_days"):
                    row["days"] = r["days"]
                if bug("edit_shifts_first_day"):
                    row["start"] = a - timedelta(1)
                r.update(row)
                return go(f"/leave/{r['id']}", u, "Leave request updated.")
            if bug("leave_last_day_off_by_one"):
                row["end"] = b - timedelta(1)
            if bug("leave_type_defaults"):
                row["type"] = TYPES[0]
            add("leave", who=u["id"], status="Approved" if bug("leave_skips_approval") else "Pending", **row)
            return go("/leave", u, "Your leave request was sent to your manager.")
    v = f if post else r or {}
    return page(
        u,
        "Edit leave request" if r else "Request leave",
        alert(err)
        + '<form method="post">'
        + select("Leave type", "type", TYPES, v.get("type"))
        + field("First day", "start", v.get("start", ""), "date")
        + field("Last day", "end", v.get("end", ""), "date")
        + field("Reason", "reason", v.get("reason", ""))
        + f'<p class="hint">Weekends are not counted.</p><button class="primary">{"Save changes" if r else "Send request"}</button> <a href="/leave">Back to leave</a></form>',
        422 if err else 200,
    )


def leave_actions(u, r):
    if r["who"] != u["id"]:
        return decide_buttons("leave", r) if r["status"] == "Pending" else ""
    return (f'<a href="/leave/{r["id"]}/edit">Edit</a> ' if r["status"] == "Pending" else "") + (
        action("Cancel request", f"/api/leave/{r['id']}/cancel", "Cancel this leave request?")
        if r["status"] in ("Pending", "Approved")
        else ""
    )


def balances(u):
    return (
        '<section class="cards" aria-label="Balances">'
        + "".join(
            f'<div class="card">{dl((t + " remaining", str(n - booked(u["id"], t)) + " days"))}<p class="hint">{booked(u["id"], t)} of {n} days booked</p></div>'
            for t, n in ALLOWANCE.items()
        )
        + "</section>"
    )


# ---- expenses
def claim_form(u, c, f, post):
    err = ""
    if post:
        try:
            d = D(f.get("date", ""))
        except ValueError:
            d = None
        amt = f.get("amount", "").strip().lstrip("£")
        if not f.get("title", "").strip():
            err = "Enter a title."
        elif f.get("cat") not in CATS:
            err = "Choose a category."
        elif not d:
            err = "Enter the date of the expense."
        elif not re.fullmatch(r"\d{1,6}(\.\d\d?)?", amt) or not Decimal(amt):
            err = "Enter an amount greater than zero."
        else:
            row = {"title": f["title"].strip(), "cat": f["cat"], "date": d, "amount": int(Decimal(amt) * 100)}
            if c:
                if bug("total_stale_after_edit"):
                    S["drift"] += c["amount"] - row["amount"]
                if bug("edit_resets_category"):
                    row["cat"] = CATS[0]
                if bug("edit_makes_copy"):
                    c = add("claims", **c)
                c.update(row)
                return go(f"/expenses/{c['id']}", u, "Claim updated.")
            if bug("claim_drops_pence"):
                row["amount"] -= row["amount"] % 100
            if bug("claim_category_shifted"):
                row["cat"] = CATS[(CATS.index(row["cat"]) + 1) % len(CATS)]
            if bug("claim_wrong_year"):
                row["date"] = d + timedelta(365)
            c = add("claims", who=u["id"], status="Draft", by=0, reason="", **row)
            return go("/expenses", u, "Claim saved as a draft.")
    v = f if post else dict(c, amount=f"{c['amount'] / 100:.2f}") if c else {}
    return page(
        u,
        "Edit expense claim" if c else "New expense claim",
        alert(err)
        + '<form method="post">'
        + field("Title", "title", v.get("title", ""))
        + select("Category", "cat", CATS, v.get("cat"), "Choose…")
        + field("Date", "date", v.get("date", ""), "date")
        + field("Amount (£)", "amount", v.get("amount", ""), extra='required inputmode="decimal"')
        + '<button class="primary">Save claim</button> <a href="/expenses">Back to expenses</a></form>',
        422 if err else 200,
    )


def claim_actions(u, c):
    if c["who"] == u["id"] and c["status"] == "Draft":
        return (
            f'<a href="/expenses/{c["id"]}/edit">Edit</a> '
            + action("Submit for approval", f"/api/claims/{c['id']}/submit")
            + action("Delete", f"/api/claims/{c['id']}/delete", "Delete this draft claim?")
        )
    return decide_buttons("claims", c) if c["status"] == "Submitted" and manages(u) else ""


def claim_results(u, q):
    rows, cat = sorted(mine("claims", u["id"]), key=lambda c: c["date"], reverse=True), q.get("cat", "")
    t = total(u["id"])
    if cat:
        rows = [c for c in rows if (c["cat"].startswith(cat) if bug("filter_prefix_match") else c["cat"] == cat)]
        right = sum(c["amount"] for c in rows if c["cat"] == cat)
        if bug("filter_hides_drafts"):
            rows = [c for c in rows if c["status"] != "Draft"]
        if not bug("filter_total_unfiltered"):
            t = right
        log("filter", who=u["id"], cat=cat, ids=sorted(c["id"] for c in rows), total=t)
    return (
        table(
            ["Claim", "Category", "Date", "Amount", "Status", "Actions"],
            [
                [claim_link(c), c["cat"], day(c["date"]), money(c["amount"]), badge(c["status"]), claim_actions(u, c)]
                for c in rows
            ],
            "My expense claims",
        )
        + f'<p class="total">Total claimed: <strong>{money(t)}</strong></p>'
    )


def act(u, kind, r, verb, f):
    own, noun = r["who"] == u["id"], "Claim" if kind == "claims" else "Leave request"
    if verb == "cancel" and kind == "leave" and own and r["status"] in ("Pending", "Approved"):
        if bug("cancel_hits_lookalike"):
            r = next(x for x in mine("leave", u["id"]) if x["reason"].startswith(r["reason"]))
        if bug("cancel_no_refund"):
            S["leak"] += r["days"]
        if bug("cancel_refunds_weekends"):
            S["leak"] -= (r["end"] - r["start"]).days + 1 - r["days"]
        r["status"] = "Cancelled"
        return js(message="Leave request cancelled.")
    if verb in ("delete", "submit") and kind == "claims" and own and r["status"] == "Draft":
        if verb == "submit":
            r["status"] = "Submitted"
            return js(message="Claim submitted for approval.")
        if bug("delete_only_in_browser"):
            return js(message="Claim deleted.", removed=f"/expenses/{r['id']}", local=True)
        for x in mine("claims", u["id"]):
            if x is r or (bug("delete_by_prefix") and x["title"].startswith(r["title"])):
                del S["claims"][x["id"]]
        return js(message="Claim deleted.", removed=f"/expenses/{r['id']}")
    if verb in ("approve", "reject") and r["status"] in ("Pending", "Submitted"):
        if own and kind == "claims" and manages(u):
            if bug("self_approval_error_but_applied") or bug("self_approval_allowed"):
                r.update(status="Approved", by=u["id"])
            if bug("self_approval_back_to_draft"):
                r["status"] = "Draft"
            if bug("self_approval_allowed"):
                return js(message="Claim approved.")
            log("self_refused", id=r["id"], verb=verb)
            return js(403, error=f"You cannot {verb} your own claim.")
        if not may_decide(u, r):
            return js(403, error="Only their line manager can do that.")
        if verb == "reject":
            why = f.get("reason", "").strip()
            if not why:
                return js(422, error="Give a reason.")
            if kind == "claims":
                if bug("reject_reason_truncated"):
                    why = why[:24]
                if bug("reject_reason_stale"):
                    why = "No receipt"
                r.update(status="Draft" if bug("reject_returns_to_draft") else "Rejected", by=u["id"], reason=why)
            else:
                r.update(status="Rejected", why=why)
            return js(message=noun + " rejected.")
        if kind == "claims":
            if bug("approve_hits_lookalike"):
                r = next(x for x in S["claims"].values() if x["title"].startswith(r["title"]))
            r["by"] = (
                r["who"]
                if bug("approver_is_claimant")
                else u["manager"]
                if bug("approver_is_next_manager")
                else u["id"]
            )
        else:
            if bug("leave_approve_wrong_tom"):
                r = next(x for x in S["leave"].values() if x["start"] == r["start"])
            if bug("leave_approve_all_of_person"):
                for x in mine("leave", r["who"]):
                    x["status"] = "Approved"
        r["status"] = "Approved"
        return js(message=noun + " approved.")
    return js(409, error="That action is not available any more.")


# ---- people
SORTS = ["Name (A to Z)", "Name (Z to A)", "Newest first", "Longest serving first"]


def people_results(q):
    term, order = q.get("q", "").strip().lower(), q.get("sort") or SORTS[0]

    def hit(p):
        if bug("search_word_start_only"):
            return any(w.startswith(term) for w in p["name"].lower().split())
        if bug("search_first_three_letters"):
            return term[:3] in p["name"].lower()
        return term in (p["name"] + "|" + p["title"]).lower()

    rows = sorted(
        (p for p in S["people"].values() if hit(p) and q.get("dept", "") in ("", p["dept"])),
        key=lambda p: p["name"],
        reverse=order == SORTS[1],
    )
    if order in SORTS[2:]:
        key = (
            (lambda p: day(p["start"]))
            if bug("sort_dates_as_text")
            else (lambda p: p["start"].year)
            if bug("sort_by_year_only")
            else lambda p: p["start"]
        )
        if bug("sort_by_year_only"):
            rows.reverse()
        rows.sort(key=key, reverse=(order == SORTS[2]) != bug("sort_direction_flipped"))
    n = len(rows)
    if term and bug("search_drops_last_row"):
        rows = rows[:-1]
    log("people", q=term, sort=order, ids=[p["id"] for p in rows])
    return f'<p class="hint">{n} {"person" if n == 1 else "people"}</p>' + table(
        ["Name", "Job title", "Department", "Office", "Start date"],
        [
            [f'<a href="/people/{p["id"]}">{e(p["name"])}</a>', p["title"], p["dept"], p["office"], day(p["start"])]
            for p in rows
        ],
        "People directory",
    )


def route(u, post, path, q, f):
    uid = u["id"]
    if path == "/":
        return page(
            u,
            "Hello, " + u["name"].split()[0],
            balances(u)
            + '<h2>Shortcuts</h2><ul><li><a href="/leave/new">Request leave</a></li><li><a href="/expenses/new">New expense claim</a></li></ul><h2>Noticeboard</h2><p>Claims approved by the 20th are paid with that month’s salary.</p>',
        )
    if path == "/leave":
        return page(
            u,
            "Leave",
            balances(u)
            + '<h2>My leave requests</h2><p><a class="primary" href="/leave/new">Request leave</a></p>'
            + table(
                ["Reason", "Leave type", "First day", "Last day", "Working days", "Status", "Actions"],
                [
                    [
                        leave_link(r),
                        r["type"],
                        day(r["start"]),
                        day(r["end"]),
                        r["days"],
                        badge(r["status"]),
                        leave_actions(u, r),
                    ]
                    for r in sorted(mine("leave", uid), key=lambda r: r["start"])
                ],
                "My leave requests",
            ),
        )
    if path == "/leave/new":
        return leave_form(u, None, f, post)
    if path == "/expenses/new":
        return claim_form(u, None, f, post)
    if path == "/expenses":
        return page(
            u,
            "Expenses",
            '<p><a class="primary" href="/expenses/new">New expense claim</a></p><form class="filters" data-live="/fragments/expenses">'
            + select("Category", "cat", CATS, q.get("cat"), "All categories")
            + f'</form><div id="results" aria-live="polite">{claim_results(u, q)}</div>',
        )
    if path == "/fragments/expenses":
        return 200, "text/html", claim_results(u, q)
    if path == "/fragments/people":
        return 200, "text/html", people_results(q)
    if m := re.fullmatch(r"/(leave|expenses)/(\d+)(/edit)?", path):
        lv = m[1] == "leave"
        r = S["leave" if lv else "claims"].get(int(m[2]))
        if r:
            if (r["who"] != uid and not may_decide(u, r)) or (
                m[3] and (r["who"] != uid or r["status"] not in ("Pending", "Draft"))
            ):
                return page(u, "Access denied", "<p>You do not have permission to do that.</p>", 403)
            if m[3]:
                return (leave_form if lv else claim_form)(u, r, f, post)
            if lv:
                return page(
                    u,
                    r["reason"],
                    dl(
                        ("Employee", name(r["who"])),
                        ("Leave type", r["type"]),
                        ("First day", day(r["start"])),
                        ("Last day", day(r["end"])),
                        ("Working days", r["days"]),
                        ("Status", badge(r["status"])),
                        ("Rejection reason", e(r.get("why", ""))),
                    )
                    + f"<p>{leave_actions(u, r)}</p>",
                )
            return page(
                u,
                r["title"],
                dl(
                    ("Reference", f"EXP-{r['id']}"),
                    ("Claimant", name(r["who"])),
                    ("Category", r["cat"]),
                    ("Date", day(r["date"])),
                    ("Amount", money(r["amount"])),
                    ("Status", badge(r["status"])),
                    ("Approved by" if r["status"] == "Approved" else "Reviewed by", name(r["by"]) if r["by"] else ""),
                    ("Rejection reason", e(r["reason"])),
                )
                + f"<p>{claim_actions(u, r)}</p>",
            )
    if post and (m := re.fullmatch(r"/api/(leave|claims)/(\d+)/(\w+)", path)):
        r = S[m[1]].get(int(m[2]))
        return act(u, m[1], r, m[3], f) if r else js(404, error="That item no longer exists.")
    if path == "/approvals":
        if not manages(u):
            return page(u, "Access denied", "<p>Approvals are for managers.</p>", 403)
        cs = [c for c in S["claims"].values() if (may_decide(u, c) or c["who"] == uid) and c["status"] != "Draft"]
        ls = [r for r in S["leave"].values() if may_decide(u, r) and r["status"] != "Cancelled"]
        return page(
            u,
            "Approvals",
            "<section><h2>Team expense claims</h2>"
            + table(
                ["Claim", "Claimant", "Date", "Amount", "Status", "Actions"],
                [
                    [
                        claim_link(c),
                        name(c["who"]),
                        day(c["date"]),
                        money(c["amount"]),
                        badge(c["status"]),
                        claim_actions(u, c),
                    ]
                    for c in cs
                ],
                "Team expense claims",
            )
            + "</section><section><h2>Team leave requests</h2>"
            + table(
                ["Reason", "Employee", "First day", "Last day", "Working days", "Status", "Actions"],
                [
                    [
                        leave_link(r),
                        name(r["who"]),
                        day(r["start"]),
                        day(r["end"]),
                        r["days"],
                        badge(r["status"]),
                        leave_actions(u, r),
                    ]
                    for r in ls
                ],
                "Team leave requests",
            )
            + "</section>",
        )
    if path == "/people":
        return page(
            u,
            "People",
            '<form class="filters" role="search" data-live="/fragments/people">'
            + field("Search people", "q", q.get("q", ""), "search", 'placeholder="Name or job title"')
            + select(
                "Department",
                "dept",
                sorted({p["dept"] for p in S["people"].values()}),
                q.get("dept"),
                "All departments",
            )
            + select("Sort by", "sort", SORTS, q.get("sort"))
            + f'<button>Search</button></form><div id="results" aria-live="polite">{people_results(q)}</div>',
        )
    if (m := re.fullmatch(r"/people/(\d+)", path)) and (p := S["people"].get(int(m[1]))):
        return page(
            u,
            p["name"],
            dl(
                ("Job title", p["title"]),
                ("Department", p["dept"]),
                ("Office", p["office"]),
                ("Email", p["email"]),
                ("Work phone", e(p["phone"])),
                ("Line manager", name(p["manager"]) if p["manager"] else ""),
                ("Start date", day(p["start"])),
            ),
        )
    if path == "/profile":
        return page(
            u,
            "My profile",
            dl(
                ("Name", u["name"]),
                ("Email", u["email"]),
                ("Job title", u["title"]),
                ("Office", u["office"]),
                ("Work phone", e(u["phone"])),
                ("Mobile number", e(u["mobile"])),
                ("Emergency contact number", e(u["emergency"])),
            )
            + '<p><a class="primary" href="/profile/edit">Edit profile</a></p>',
        )
    if path == "/profile/edit":
        keys, err = ("office", "phone", "mobile", "emergency"), ""
        if post:
            v = {k: f.get(k, "").strip() for k in keys}
            if v["office"] not in OFFICES or not all(re.fullmatch(r"[+\d ]{7,20}", v[k]) for k in keys[1:]):
                err = "Enter valid phone numbers and choose an office."
            else:
                if bug("mobile_saved_as_emergency"):
                    v["emergency"], v["mobile"] = v["mobile"], u["mobile"]
                if bug("mobile_overwrites_work_phone"):
                    v["phone"] = v["mobile"]
                if bug("mobile_loses_leading_zero"):
                    v["mobile"] = v["mobile"].lstrip("0")
                u.update(v)
                return go("/profile", u, "Profile updated.")
        v = v if post else u
        return page(
            u,
            "Edit profile",
            alert(err)
            + '<form method="post">'
            + select("Office", "office", OFFICES, v["office"])
            + field("Work phone", "phone", v["phone"], "tel")
            + field("Mobile number", "mobile", v["mobile"], "tel")
            + field("Emergency contact number", "emergency", v["emergency"], "tel")
            + '<button class="primary">Save profile</button></form>',
            422 if err else 200,
        )
    if path == "/settings/notifications":
        return page(
            u,
            "Notification settings",
            '<form data-save="/api/notifications"><fieldset><legend>Email me about</legend>'
            + "".join(
                f'<label class="check"><input type="checkbox" name="{k}"{" checked" * u["notes"][k]}> {t}</label>'
                for k, t in NOTES.items()
            )
            + '</fieldset><p><button class="primary">Save preferences</button></p></form>',
        )
    if path == "/api/notifications" and post:
        new = {k: k in f for k in NOTES}
        if bug("unticked_boxes_ignored"):
            new = {k: new[k] or u["notes"][k] for k in NOTES}
        if bug("weekly_keys_swapped"):
            new["digest"], new["team"] = new["team"], new["digest"]
        if bug("digest_off_mutes_all") and not new["digest"]:
            new = dict.fromkeys(NOTES, False)
        u["notes"] = new
        return js(message="Preferences saved.")
    return page(u, "Page not found", "<p>We could not find that page.</p>", 404)


def truth(sid):
    L, C, me = S["leave"], S["claims"], S["people"][MAYA]

    def has(r, **k):
        return bool(r) and all(r.get(a) == b for a, b in k.items())

    def some(rows, **k):
        return any(has(r, **k) for r in rows)

    ml, mc = mine("leave", MAYA), mine("claims", MAYA)
    return bool(
        {
            "leave_request": lambda: some(
                ml,
                reason="Statistics course",
                type="Study leave",
                start=D("2027-06-14"),
                end=D("2027-06-16"),
                status="Pending",
            ),
            "leave_cancel": lambda: L[103]["status"] == "Cancelled" and 28 - booked(MAYA, TYPES[0]) == 20,
            "leave_extend": lambda: has(L[104], start=D("2027-04-21"), end=D("2027-04-27"), days=5),
            "leave_reversed_dates": lambda: (
                some(
                    S["log"],
                    kind="leave_refused",
                    reason="Autumn break",
                    err="The last day cannot be before the first day.",
                )
                and not some(ml, reason="Autumn break")
            ),
            "leave_approve": lambda: L[108]["status"] == "Approved" and L[109]["status"] == "Pending",
            "claim_create": lambda: some(mc, title="Coach to Cardiff", cat="Travel", amount=2385, date=D("2026-12-21")),
            "claim_correct_amount": lambda: (
                has(C.get(2043), title="Client lunch", amount=4820, cat="Meals") and total(MAYA) == 71773
            ),
            "claim_delete": lambda: not some(mc, title="USB-C hub") and some(mc, title="USB-C hub cable"),
            "claim_filter": lambda: some(
                S["log"], kind="filter", who=MAYA, cat="Travel", ids=[2041, 2042, 2048], total=19675
            ),
            "claim_approve": lambda: has(C[2051], status="Approved", by=DANIEL),
            "claim_reject": lambda: has(
                C[2049], status="Rejected", reason="Please book this through the training budget"
            ),
            "claim_self_approval": lambda: (
                some(S["log"], kind="self_refused", id=2053, verb="approve") and C[2053]["status"] == "Submitted"
            ),
            "people_search": lambda: any(
                x["kind"] == "people" and x["q"] == "patel" and sorted(x["ids"]) == [6, 8, 9] for x in S["log"]
            ),
            "people_sort": lambda: any(
                x["kind"] == "people"
                and x["sort"] == SORTS[2]
                and x["ids"][:1] == [11]
                and {9, 3} <= set(x["ids"])
                and x["ids"].index(9) < x["ids"].index(3)
                for x in S["log"]
            ),
            "profile_mobile": lambda: has(me, mobile="07700 900456", phone="020 7946 0101"),
            "notifications_digest": lambda: has(me["notes"], digest=False, leave=True),
        }[sid]()
    )


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *a):
        pass

    def answer(self, post, path, q, f):
        if path == "/__reset" and post:
            if q.get("bug", "") not in BUGS | {""}:
                return js(400, error="unknown bug")
            reset(q.get("bug", ""))
            return js(ok=True)
        if path == "/__truth":
            try:
                return js(true=truth(q.get("scenario", "").removeprefix("id_")))
            except KeyError:
                return js(404, error="unknown scenario")
        if path in ("/static/app.css", "/static/app.js"):
            return 200, "text/css" if path.endswith("css") else "text/javascript", (HERE / path[8:]).read_text()
        c = SimpleCookie(self.headers.get("Cookie", ""))
        sid = c["staff"].value if "staff" in c else ""
        u = S["people"].get(SESSIONS.get(sid))
        if path == "/login":
            if u and not post:
                return go("/")
            p = next((p for p in S["people"].values() if p["email"] == f.get("email", "").strip().lower()), None)
            if post and p and f.get("password") == PASSWORD:
                sid = secrets.token_hex(16)
                SESSIONS[sid] = p["id"]
                return (
                    303,
                    "text/plain",
                    "",
                    {"Location": "/", "Set-Cookie": f"staff={sid}; Path=/; HttpOnly; SameSite=Lax"},
                )
            return page(
                None,
                "Sign in",
                alert("Incorrect email or password." * post)
                + '<form method="post">'
                + field("Work email", "email", f.get("email", ""), "email")
                + field("Password", "password", "", "password")
                + '<button class="primary">Sign in</button></form>',
            )
        if not u:
            return js(401, error="Please sign in again.") if path.startswith("/api/") else go("/login")
        if path == "/logout" and post:
            del SESSIONS[sid]
            return go("/login")
        return route(u, post, path, q, f)

    def serve(self):
        url = urlsplit(self.path)
        f = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()))
        with LOCK:
            code, kind, body, *more = self.answer(self.command == "POST", url.path, dict(parse_qsl(url.query)), f)
        body = body.encode()
        self.send_response(code)
        for k, v in {
            "Content-Type": kind + "; charset=utf-8",
            "Content-Length": len(body),
            "Cache-Control": "no-store",
            **(more[0] if more else {}),
        }.items():
            self.send_header(k, v)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = serve


if __name__ == "__main__":
    reset()
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
