"""Hiredesk: the back office of Northgate Plant Hire. Run: python app.py PORT"""

import json
import re
import secrets
import sys
import threading
from datetime import date, timedelta
from decimal import Decimal, InvalidOperation
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

LOCK, S, PER_PAGE = threading.Lock(), {}, 10
MANAGER, CLERK = "maya@northgate.example", "tom@northgate.example"


# ---------------------------------------------------------------- data (money is in pence)
def seed():
    customers = {}
    for i, row in enumerate(
        [
            "Harlow Builders Merchants|Denise Cole|Harlow",
            "Harlow Builders|Sam Okafor|Harlow",
            "Ashby Roofing|Paul Ashby|Leeds",
            "Ashby Roofing & Cladding|Paula Ashby|York",
            "Brightside Events|Nina Patel|Leeds",
            "Brightside Events (old account)|Nina Patel|Leeds",
            "Calder Groundworks|Owen Price|Halifax",
            "Dales Landscaping|Ruth Kerr|Skipton",
            "Eastfield Academy|Helen Marsh|Hull",
            "Fenwick Joinery|Ian Fenwick|York",
            "Greenway Landscapes|Aisha Noor|Leeds",
            "Kestrel Civils|Marek Nowak|Bradford",
            "Landmark Homes|Joy Adams|Ripon",
            "Moss & Daughters|Carol Moss|Otley",
            "Oakley Paving|Dev Shah|Wakefield",
            "Urban Landscaping|Leo Grant|Sheffield",
            "Whitby Marine|Ann Storr|Whitby",
        ],
        1,
    ):
        name, contact, town = row.split("|")
        customers[i] = {
            "name": name,
            "contact": contact,
            "town": town,
            "phone": f"0113 496 0{100 + i * 7}",
            "email": f"{contact.split()[0].lower()}@{name.split()[0].lower()}.example",
        }
    equipment = {
        i: {"name": n, "sku": s, "rate": r, "leeds": leeds, "york": y}
        for i, (n, s, r, leeds, y) in enumerate(
            [
                ("Mini digger 1.5t", "EX-015", 9500, 3, 2),
                ("Mini digger 3t", "EX-030", 14000, 2, 1),
                ("Plate compactor", "CP-400", 3200, 4, 2),
                ("Plate compactor (reversible)", "CP-600", 4800, 2, 3),
                ("Generator 3kVA", "GN-003", 2800, 6, 2),
                ("Generator 6kVA", "GN-006", 4500, 5, 3),
                ("Scissor lift 8m", "AC-008", 12000, 1, 0),
                ("Fence panel", "FN-035", 150, 120, 80),
                ("Fence panel foot", "FN-036", 50, 140, 90),
                ("Cement mixer", "MX-130", 1800, 7, 4),
                ("Dehumidifier", "DH-050", 1850, 5, 5),
                ("Telehandler 7m", "TH-007", 18500, 1, 1),
            ],
            1,
        )
    }
    bookings = {
        n: {
            "customer": c,
            "item": e,
            "start": date.fromisoformat("2030-" + a),
            "end": date.fromisoformat("2030-" + b),
            "status": st,
            "notes": "",
        }
        for n, c, e, a, b, st in [
            (1036, 7, 2, "04-15", "04-19", "Returned"),
            (1037, 3, 10, "04-22", "04-24", "Returned"),
            (1038, 5, 6, "04-26", "04-28", "Cancelled"),
            (1039, 15, 4, "05-13", "05-17", "On hire"),
            (1040, 15, 3, "05-13", "05-17", "On hire"),
            (1041, 8, 5, "05-20", "05-24", "Confirmed"),
            (1042, 7, 6, "05-20", "05-22", "Confirmed"),
            (1043, 12, 7, "07-15", "07-19", "Confirmed"),
            (1044, 5, 5, "06-21", "06-23", "Confirmed"),
            (1045, 5, 6, "06-21", "06-23", "Confirmed"),
            (1046, 1, 2, "06-14", "06-18", "Confirmed"),
            (1047, 13, 12, "06-24", "06-28", "Confirmed"),
            (1048, 9, 11, "08-13", "08-20", "Confirmed"),
        ]
    }
    for b in bookings.values():
        b["total"] = ((b["end"] - b["start"]).days + 1) * equipment[b["item"]]["rate"]
    invoices = {}
    for n, c, st, due, lines in [
        (2001, 7, "Paid", "04-19", [("Mini digger 3t hire", 5, 14000)]),
        (2002, 3, "Overdue", "04-24", [("Cement mixer hire", 3, 1800)]),
        (2003, 4, "Paid", "04-25", [("Cement mixer hire", 3, 1800)]),
        (2004, 10, "Void", "04-26", [("Dehumidifier hire", 4, 1850)]),
        (2005, 10, "Paid", "04-26", [("Dehumidifier hire", 3, 1850)]),
        (2006, 14, "Overdue", "04-29", [("Generator 3kVA hire", 5, 2800)]),
        (2007, 12, "Sent", "05-28", [("Scissor lift 8m hire", 5, 12000)]),
        (2008, 12, "Sent", "05-30", [("Scissor lift 8m hire", 2, 12000)]),
        (2009, 17, "Overdue", "04-30", [("Generator 6kVA hire", 2, 4500)]),
        (2010, 9, "Sent", "06-14", [("Fence panel hire", 200, 150)]),
        (2011, 11, "Draft", "06-20", [("Plate compactor hire", 5, 3200), ("Fuel", 1, 4000)]),
        (2012, 8, "Draft", "06-21", [("Mini digger 1.5t hire", 2, 9500)]),
    ]:
        inv = invoices[n] = {
            "customer": c,
            "status": st,
            "due": date.fromisoformat("2030-" + due),
            "lines": lines,
            "payments": [],
        }
        retotal(inv)
        if st == "Paid":
            inv["payments"].append((inv["total"], "Bank transfer"))
    users = {
        MANAGER: {"name": "Maya Lindqvist", "role": "Manager", "password": "Digger-Blue-42"},
        CLERK: {"name": "Tom Reilly", "role": "Clerk", "password": "Counter-Green-17"},
    }
    return {"customers": customers, "equipment": equipment, "bookings": bookings, "invoices": invoices, "users": users}


def retotal(inv):
    inv["subtotal"] = sum(q * p for _, q, p in inv["lines"])
    inv["vat"] = round(inv["subtotal"] / 5)
    inv["total"] = inv["subtotal"] + inv["vat"]


def reset(name=""):
    S.clear()
    S.update(seed(), bug=name, sessions={}, log=[])


def bug(name):
    return S["bug"] == name


def log(kind, **kw):
    S["log"].append(dict(kind=kind, **kw))


def balance(inv):
    return 0 if inv["status"] == "Void" else inv["total"] - sum(a for a, _ in inv["payments"])


def in_stock(e):
    return e.get("cached", e["leeds"] + e["york"])


def price(b):
    return ((b["end"] - b["start"]).days + 1) * S["equipment"][b["item"]]["rate"]


def pence(s):
    try:
        return int(Decimal(s.replace("£", "").replace(",", "")) * 100)
    except (InvalidOperation, ValueError, OverflowError):
        return None


def whole(s):
    return int(s) if re.fullmatch(r"[0-9]{1,6}", s or "") else None


def day(s):
    try:
        return date.fromisoformat(s)
    except ValueError:
        return None


# ---------------------------------------------------------------- markup
def h(x):
    return escape(str(x))


def gbp(p):
    return f"{'-' if p < 0 else ''}£{abs(p) / 100:,.2f}"


def when(d):
    return f'<time datetime="{d}">{d.day} {d:%b %Y}</time>'


def a(href, text, cls=""):
    return f'<a href="{h(href)}"' + (f' class="{cls}"' if cls else "") + f">{h(text)}</a>"


def badge(s):
    return f'<span class="badge {s.lower().replace(" ", "-")}">{s}</span>'


def facts(*pairs):
    return "<dl>" + "".join(f"<dt>{k}</dt><dd>{v}</dd>" for k, v in pairs) + "</dl>"


def cust(i):
    return a(f"/customers/{i}", S["customers"][i]["name"]) if i in S["customers"] else "(deleted customer)"


def item(i):
    return a(f"/equipment/{i}", S["equipment"][i]["name"])


def actions(*xs):
    return '<div class="actions">' + "".join(xs) + "</div>"


def names(kind):
    return sorted(((i, x["name"]) for i, x in S[kind].items()), key=lambda p: p[1])


def table(heads, rows, empty="Nothing to show.", foot=""):
    if not rows:
        return f'<p class="muted">{empty}</p>'
    return (
        "<table><thead><tr>"
        + "".join(x if x.startswith("<th") else f'<th scope="col">{x}</th>' for x in heads)
        + "</tr></thead><tbody>"
        + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in r) + "</tr>" for r in rows)
        + "</tbody>"
        + (f"<tfoot>{foot}</tfoot>" if foot else "")
        + "</table>"
    )


def field(name, label, value="", type="text", extra="required"):
    return f'<div class="field"><label for="{name}">{label}</label><input id="{name}" name="{name}" type="{type}" value="{h(value)}" {extra}></div>'


def select(name, label, options, value="", blank="Choose…", extra="required"):
    opts = "".join(
        f'<option value="{h(k)}"{" selected" if str(k) == str(value) else ""}>{h(v)}</option>' for k, v in options
    )
    return f'<div class="field"><label for="{name}">{label}</label><select id="{name}" name="{name}" {extra}><option value="">{blank}</option>{opts}</select></div>'


def form(action, body, submit, error="", back=""):
    return (
        (f'<div class="alert error" role="alert">{h(error)}</div>' if error else "")
        + f'<form method="post" action="{action}" class="card">{body}<button class="btn primary">{submit}</button> {a(back, "Back") if back else ""}</form>'
    )


def button(action, label, confirm=""):
    ask = f' onsubmit="return confirm({h(json.dumps(confirm))})"' if confirm else ""
    return f'<form method="post" action="{action}"{ask}><button class="btn">{label}</button></form>'


def paginate(r, ids):
    pages = max(1, -(-len(ids) // PER_PAGE))
    n = min(max(whole(r.q.get("page")) or 1, 1), pages)
    part = ids[(n - 1) * PER_PAGE : n * PER_PAGE]

    def url(p):
        return r.path + "?" + urlencode({**r.q, "page": p})

    links = (
        [a(url(n - 1), "Previous")] * (n > 1)
        + [f'<span aria-current="page">{p}</span>' if p == n else a(url(p), p) for p in range(1, pages + 1)]
        + [a(url(n + 1), "Next")] * (n < pages)
    )
    first = (n - 1) * PER_PAGE
    nav = (
        f'<div class="pager"><span class="muted">Showing {first + 1}–{first + len(part)} of {len(ids)}</span>'
        + (f'<nav aria-label="Pagination">{" ".join(links)}</nav>' if pages > 1 else "")
        + "</div>"
    )
    return part, nav if ids else ""


CSS = """body{margin:0;font:15px/1.45 system-ui,sans-serif;color:#1d2733;background:#f4f6f8}a{color:#14589c}
header{display:flex;gap:24px;align-items:center;background:#1d2733;color:#fff;padding:10px 24px}header a{color:#fff;margin-right:14px}header nav{flex:1}
main,footer{max-width:1040px;margin:20px auto;padding:0 16px}table{width:100%;border-collapse:collapse;background:#fff}
th,td{text-align:left;padding:7px 10px;border-bottom:1px solid #dde3e9}tfoot th{text-align:right}
dl{display:grid;grid-template-columns:170px 1fr;gap:6px}dd{margin:0}dt,.muted{color:#566372}dl,.card{background:#fff;padding:16px;border:1px solid #dde3e9}
.field{margin-bottom:10px}label{display:block;font-weight:600}input,select,textarea{font:inherit;padding:5px;min-width:240px}
.btn{font:inherit;padding:6px 12px;border:1px solid #8794a1;border-radius:4px;background:#fff;color:#1d2733;text-decoration:none;cursor:pointer}.primary{background:#14589c;color:#fff}
.actions,.filters,.pager{display:flex;gap:10px;align-items:end;margin:12px 0}.filters .field{margin:0}.pager{justify-content:space-between}.pager nav>*{padding:6px}
.alert{padding:10px 14px;margin:12px 0;background:#dff3e4}.error,.badge.overdue{background:#fbe0de}.badge{padding:2px 8px;border-radius:10px;background:#e3e8ed}"""


class Request:
    def page(self, title, body, status=200):
        flash, top = "", ""
        if self.user:
            for kind, text in self.session.pop("flash", []):
                flash += f'<div class="alert {kind}" role="{"alert" if kind == "error" else "status"}">{h(text)}</div>'
            top = (
                '<nav aria-label="Main">'
                + "".join(
                    a(*x)
                    for x in [
                        ("/", "Dashboard"),
                        ("/bookings", "Bookings"),
                        ("/customers", "Customers"),
                        ("/equipment", "Equipment"),
                        ("/invoices", "Invoices"),
                    ]
                )
                + f"</nav><span>{h(self.user['name'])} ({self.user['role']})</span>{a('/account', 'Account settings')}{button('/logout', 'Sign out')}"
            )
        return (
            status,
            {},
            (
                f'<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>{h(title)} · Hiredesk</title><link rel="icon" href="data:,"><style>{CSS}</style></head>'
                f'<body><header><strong>Hiredesk</strong>{top}</header><main>{flash}<h1>{h(title)}</h1>{body}</main><footer class="muted">Northgate Plant Hire Ltd · Leeds and York</footer></body></html>'
            ),
        )

    def go(self, url, text="", kind="success"):
        if text:
            self.session["flash"] = [(kind, text)]
        return 303, {"Location": url}, ""

    def v(self, key):
        return self.f.get(key, "").strip()


ROUTES = []


def route(pattern, kind=None, post_only=False):
    def add(fn):
        ROUTES.append((re.compile(pattern.replace("#", "([0-9]+)")), fn, kind, post_only))
        return fn

    return add


# ---------------------------------------------------------------- account
@route("/login")
def login(r):
    error = ""
    if r.post:
        email, pw = r.v("email").lower(), r.f.get("password", "")
        if email in S["users"] and S["users"][email]["password"] == pw:
            sid = secrets.token_hex(16)
            S["sessions"][sid] = {"email": email}
            log("login", email=email, password=pw)
            return 303, {"Location": "/", "Set-Cookie": f"hiredesk={sid}; Path=/; HttpOnly; SameSite=Lax"}, ""
        error = "That email and password don't match."
    elif r.user:
        return r.go("/")
    return r.page(
        "Sign in",
        form(
            "/login",
            field("email", "Email", r.v("email"), "email") + field("password", "Password", "", "password"),
            "Sign in",
            error,
        ),
    )


@route("/logout", post_only=True)
def logout(r):
    del S["sessions"][r.sid]
    return r.go("/login")


@route("/account")
def account(r, error=""):
    if r.post and not error and r.v("name"):
        r.user["name"] = r.v("name")
        return r.go("/account", "Profile updated.")
    return r.page(
        "Account settings",
        "<h2>Profile</h2>"
        + facts(("Email", r.session["email"]), ("Role", r.user["role"]))
        + form("/account", field("name", "Full name", r.user["name"]), "Save profile")
        + "<h2>Password</h2>"
        + form(
            "/account/password",
            field("current", "Current password", "", "password", 'required autocomplete="current-password"')
            + field("new", "New password", "", "password", 'required autocomplete="new-password"')
            + field("confirm", "Confirm new password", "", "password", 'required autocomplete="new-password"'),
            "Change password",
            error,
        ),
    )


@route("/account/password", post_only=True)
def password(r):
    new = r.f.get("new", "")
    if r.f.get("current") != r.user["password"]:
        return account(r, "Your current password is incorrect.")
    if len(new) < 10:
        return account(r, "The new password must have at least 10 characters.")
    if new != r.f.get("confirm"):
        return account(r, "The new passwords don't match.")
    if not bug("password_not_saved"):
        r.user["password"] = new[:16] if bug("password_truncated") else new
    return r.go("/account", "Your password has been changed.")


@route("/")
def dashboard(r):
    bs, invs = S["bookings"], S["invoices"].values()
    return r.page(
        "Dashboard",
        facts(
            ("Out on hire", sum(b["status"] == "On hire" for b in bs.values())),
            ("Confirmed bookings", sum(b["status"] == "Confirmed" for b in bs.values())),
            ("Owed to us", gbp(sum(balance(i) for i in invs if i["status"] != "Draft"))),
        )
        + actions(a("/bookings/new", "New booking", "btn primary"))
        + "<h2>Due back</h2>"
        + booking_table([n for n in bs if bs[n]["status"] == "On hire"]),
    )


# ---------------------------------------------------------------- bookings
def booking_table(ids):
    return table(
        ["Reference", "Customer", "Equipment", "Start date", "Return date", "Status", "Total"],
        [
            [
                a(f"/bookings/{n}", f"BK-{n}"),
                cust(b["customer"]),
                item(b["item"]),
                when(b["start"]),
                when(b["end"]),
                badge(b["status"]),
                gbp(b["total"]),
            ]
            for n in ids
            for b in [S["bookings"][n]]
        ],
        "No bookings.",
    )


def filters(r, statuses=()):
    return (
        f'<form class="filters" role="search" action="{r.path}">'
        + field("q", "Search", r.q.get("q", ""), "search", "")
        + (
            select("status", "Status", [(s, s) for s in statuses], r.q.get("status", ""), "All statuses", "")
            if statuses
            else ""
        )
        + f'<button class="btn">{"Filter" if statuses else "Search"}</button>'
        + (a(r.path, "Clear") if r.q.get("q") or r.q.get("status") else "")
        + "</form>"
    )


@route("/bookings")
def bookings(r):
    q, st = r.q.get("q", "").strip().lower(), r.q.get("status")
    ids = [
        n
        for n, b in sorted(S["bookings"].items(), reverse=True)
        if (not st or b["status"] == st)
        and q
        in f"bk-{n} {S['customers'].get(b['customer'], {}).get('name', '')} {S['equipment'][b['item']]['name']}".lower()
    ]
    part, nav = paginate(r, ids)
    return r.page(
        "Bookings",
        actions(a("/bookings/new", "New booking", "btn primary"))
        + filters(r, ["Confirmed", "On hire", "Returned", "Cancelled"])
        + booking_table(part)
        + nav,
    )


def booking_fields(f):
    return (
        select("customer", "Customer", names("customers"), f.get("customer", ""))
        + select("item", "Equipment", names("equipment"), f.get("item", ""))
        + field("start", "Start date", f.get("start", ""), "date")
        + field("end", "Return date", f.get("end", ""), "date")
        + f'<div class="field"><label for="notes">Notes (optional)</label><textarea id="notes" name="notes">{h(f.get("notes", ""))}</textarea></div>'
    )


def read_booking(r, own=None):
    b = {
        "customer": whole(r.v("customer")),
        "item": whole(r.v("item")),
        "start": day(r.v("start")),
        "end": day(r.v("end")),
        "notes": r.v("notes"),
    }
    if b["customer"] not in S["customers"] or b["item"] not in S["equipment"] or not b["start"] or not b["end"]:
        return None, "Choose a customer, the equipment and both dates."
    if b["end"] < b["start"]:
        return None, "The return date can't be before the start date."
    e = S["equipment"][b["item"]]
    live = [o for n, o in S["bookings"].items() if n != own and o["item"] == b["item"] and o["status"] == "Confirmed"]
    if bug("clash_checks_start_only"):
        clashes = [o for o in live if b["start"] <= o["start"] <= b["end"]]
    else:
        clashes = [o for o in live if o["start"] <= b["end"] and b["start"] <= o["end"]]
    if len(clashes) >= max(e["leeds"] + e["york"], 0):
        log("clash", **b)
        return b, f"{e['name']} is not available for those dates."
    return b, ""


def add_booking(b):
    n = max(S["bookings"]) + 1
    S["bookings"][n] = dict(b, status="Confirmed", total=price(b))
    return n


@route("/bookings/new")
def new_booking(r):
    error = ""
    if r.post:
        b, error = read_booking(r)
        if error and b and bug("clash_saved_anyway"):
            add_booking(b)
        if error and b and bug("clash_blames_dates"):
            error = "The return date can't be before the start date."
        log("booking_form", error=error)
        if not error:
            if bug("book_lookalike_customer"):
                name = S["customers"][b["customer"]]["name"]
                b["customer"] = next(i for i, c in S["customers"].items() if c["name"].startswith(name))
            if bug("book_start_day_early"):
                b["start"] -= timedelta(1)
            if bug("book_wrong_year"):
                b["end"] = b["end"] + timedelta(365)
            n = add_booking(b)
            return r.go(f"/bookings/{n}", f"Booking BK-{n} created.")
    return r.page("New booking", form("/bookings/new", booking_fields(r.f), "Create booking", error, "/bookings"))


@route("/bookings/#", "bookings")
def booking(r, n, b):
    url, acts = f"/bookings/{n}", []
    if b["status"] in ("Confirmed", "On hire"):
        acts.append(a(url + "/edit", "Edit", "btn"))
    if b["status"] == "Confirmed":
        acts += [
            button(url + "/dispatch", "Mark as on hire"),
            button(url + "/cancel", "Cancel booking", f"Cancel booking BK-{n}?"),
        ]
    if b["status"] == "On hire":
        acts.append(button(url + "/return", "Mark as returned"))
    return r.page(
        f"Booking BK-{n}",
        facts(
            ("Status", badge(b["status"])),
            ("Customer", cust(b["customer"])),
            ("Equipment", item(b["item"])),
            ("Start date", when(b["start"])),
            ("Return date", when(b["end"])),
            ("Daily rate", gbp(S["equipment"][b["item"]]["rate"])),
            ("Total", gbp(b["total"])),
            ("Notes", h(b["notes"]) or "—"),
        )
        + actions(*acts),
    )


@route("/bookings/#/edit", "bookings")
def edit_booking(r, n, b):
    error = ""
    if r.post:
        new, error = read_booking(r, n)
        if not error:
            if bug("extend_moves_start"):
                new["start"] += new["end"] - b["end"]
            total = price(dict(new, start=b["start"]) if bug("extend_moves_start") else new)
            if bug("extend_total_stale"):
                total = b["total"]
            if bug("extend_total_added"):
                total += b["total"]
            b.update(new, total=total)
            return r.go(f"/bookings/{n}", f"Booking BK-{n} updated.")
    return r.page(
        f"Edit booking BK-{n}",
        form(f"/bookings/{n}/edit", booking_fields(r.f if r.post else b), "Save changes", error, f"/bookings/{n}"),
    )


@route("/bookings/#/(cancel|dispatch|return)", "bookings", True)
def booking_status(r, n, b, verb):
    if b["status"] != ("On hire" if verb == "return" else "Confirmed"):
        return r.go(f"/bookings/{n}", "That can't be done to this booking now.", "error")
    e = S["equipment"][b["item"]]
    if verb == "cancel":
        twins = [o for o in S["bookings"].values() if (o["customer"], o["start"]) == (b["customer"], b["start"])]
        for o in twins if bug("cancel_same_day_too") else [b]:
            o["status"] = "Returned" if bug("cancel_sets_returned") else "Cancelled"
        return r.go(f"/bookings/{n}", f"Booking BK-{n} cancelled.")
    if verb == "dispatch":
        depot = "leeds" if e["leeds"] else "york"
        if not e[depot]:
            return r.go(f"/bookings/{n}", "None in stock to send out.", "error")
        e[depot] -= 1
        b["status"] = "On hire"
    else:
        if bug("return_restocks_lookalike"):
            e = S["equipment"][b["item"] % 12 + 1]
        e["leeds"] += 2 if bug("return_restocks_twice") else 1
        if not bug("return_status_stuck"):
            b["status"] = "Returned"
    return r.go(f"/bookings/{n}", f"Booking BK-{n} marked as {'returned' if verb == 'return' else 'on hire'}.")


# ---------------------------------------------------------------- customers
@route("/customers")
def customers(r):
    q, C = r.q.get("q", "").strip().lower(), S["customers"]
    ids = [i for i, _ in names("customers")]
    if q:
        if bug("search_first_page_only"):
            ids = ids[:PER_PAGE]
        term = q[:4] if bug("search_loose_stem") else q
        ids = [i for i in ids if term in f"{C[i]['name']} {C[i]['contact']} {C[i]['town']}".lower()]
    part, nav = paginate(r, ids)
    log("customers", q=q, shown=part)
    return r.page(
        "Customers",
        actions(a("/customers/new", "New customer", "btn primary"))
        + filters(r)
        + table(
            ["Name", "Contact", "Phone", "Town", "Actions"],
            [
                [cust(i), h(C[i]["contact"]), h(C[i]["phone"]), h(C[i]["town"]), a(f"/customers/{i}/edit", "Edit")]
                for i in part
            ],
            "No customers match your search.",
        )
        + nav,
    )


def customer_fields(f):
    return field("name", "Name", f.get("name", "")) + "".join(
        field(k, label, f.get(k, ""), t, "")
        for k, label, t in [
            ("contact", "Contact", "text"),
            ("email", "Email", "email"),
            ("phone", "Phone", "tel"),
            ("town", "Town", "text"),
        ]
    )


def read_customer(r):
    return {k: r.v(k) for k in ("name", "contact", "email", "phone", "town")}


@route("/customers/new")
def new_customer(r):
    if r.post and r.v("name"):
        i = max(S["customers"], default=0) + 1
        S["customers"][i] = read_customer(r)
        return r.go(f"/customers/{i}", "Customer created.")
    return r.page(
        "New customer",
        form(r.path, customer_fields(r.f), "Create customer", "Name is required." if r.post else "", "/customers"),
    )


@route("/customers/#", "customers")
def customer(r, i, c):
    return r.page(
        c["name"],
        facts(*[(k.title(), h(c[k]) or "—") for k in ("contact", "email", "phone", "town")])
        + actions(
            a(f"/customers/{i}/edit", "Edit", "btn"),
            button(f"/customers/{i}/delete", "Delete customer", f"Delete {c['name']}? This cannot be undone."),
        )
        + "<h2>Bookings</h2>"
        + booking_table([n for n, b in S["bookings"].items() if b["customer"] == i])
        + "<h2>Invoices</h2>"
        + invoice_table([n for n, v in S["invoices"].items() if v["customer"] == i]),
    )


@route("/customers/#/edit", "customers")
def edit_customer(r, i, c):
    if r.post and r.v("name"):
        new = read_customer(r)
        if bug("phone_drops_zero"):
            new["phone"] = new["phone"].lstrip("0")
        if bug("phone_edit_blanks_email"):
            new["email"] = ""
        if bug("phone_saved_on_lookalike"):
            S["customers"].get(i + 1, c)["phone"] = new["phone"]
        else:
            c.update(new)
        return r.go(f"/customers/{i}", "Customer updated.")
    return r.page(
        f"Edit {c['name']}",
        form(
            r.path,
            customer_fields(r.f if r.post else c),
            "Save changes",
            "Name is required." if r.post else "",
            f"/customers/{i}",
        ),
    )


@route("/customers/#/delete", "customers", True)
def delete_customer(r, i, c):
    if any(x["customer"] == i for x in [*S["bookings"].values(), *S["invoices"].values()]):
        return r.go(f"/customers/{i}", "Customers with bookings or invoices can't be deleted.", "error")
    same = [k for k, o in S["customers"].items() if o["email"] == c["email"]]
    for k in same if bug("delete_all_with_email") else same[:1] if bug("delete_first_with_email") else [i]:
        del S["customers"][k]
    return r.go("/customers", f"{c['name']} was deleted.")


# ---------------------------------------------------------------- equipment
@route("/equipment")
def equipment(r):
    E, q, by, desc = S["equipment"], r.q.get("q", "").strip().lower(), r.q.get("sort", "name"), r.q.get("dir") == "desc"
    keys = {"name": lambda i: E[i]["name"], "rate": lambda i: E[i]["rate"], "stock": lambda i: in_stock(E[i])}
    by = by if by in keys else "name"
    if bug("sort_as_text"):
        keys["rate"] = lambda i: gbp(E[i]["rate"])
    if bug("sort_ignores_pence"):
        keys["rate"] = lambda i: (E[i]["rate"] // 100, -i)
    ids = [i for i, _ in names("equipment") if q in (E[i]["name"] + " " + E[i]["sku"]).lower()]
    part, nav = paginate(r, sorted(ids, key=keys[by], reverse=desc))
    log("equipment", by=by, desc=desc, q=q, page=r.q.get("page", "1"), shown=part)

    def head(key, label):
        link = a(
            "/equipment?" + urlencode({"q": q, "sort": key, "dir": "desc" if by == key and not desc else "asc"}), label
        )
        if by != key:
            return link
        return f'<th scope="col" aria-sort="{"descending" if desc else "ascending"}">{link} <span aria-hidden="true">{"▼" if desc else "▲"}</span></th>'

    return r.page(
        "Equipment",
        filters(r)
        + table(
            [head("name", "Name"), "SKU", head("rate", "Daily rate"), "Leeds", "York", head("stock", "In stock")],
            [[item(i), E[i]["sku"], gbp(E[i]["rate"]), E[i]["leeds"], E[i]["york"], in_stock(E[i])] for i in part],
            "No equipment matches your search.",
        )
        + nav,
    )


@route("/equipment/#", "equipment")
def one_item(r, i, e):
    return r.page(
        e["name"],
        facts(
            ("SKU", e["sku"]),
            ("Daily rate", gbp(e["rate"])),
            ("Leeds stock", e["leeds"]),
            ("York stock", e["york"]),
            ("In stock", in_stock(e)),
        )
        + actions(a(r.path + "/edit", "Edit", "btn"), a(r.path + "/transfer", "Transfer stock", "btn"))
        + "<h2>Bookings</h2>"
        + booking_table([n for n, b in S["bookings"].items() if b["item"] == i]),
    )


@route("/equipment/#/edit", "equipment")
def edit_item(r, i, e):
    new = {"name": r.v("name"), "rate": pence(r.v("rate")), "leeds": whole(r.v("leeds")), "york": whole(r.v("york"))}
    if r.post and new["name"] and None not in new.values() and new["rate"] >= 0:
        if bug("count_total_stale"):
            e["cached"] = in_stock(e)
        if bug("count_depots_swapped"):
            new["leeds"], new["york"] = new["york"], new["leeds"]
        e.update(new)
        return r.go(f"/equipment/{i}", "Equipment updated.")
    return r.page(
        f"Edit {e['name']}",
        form(
            r.path,
            field("name", "Name", e["name"])
            + field("rate", "Daily rate (£)", f"{e['rate'] / 100:.2f}", "number", 'required min="0" step="0.01"')
            + "".join(field(k, k.title() + " stock", e[k], "number", 'required min="0"') for k in ("leeds", "york")),
            "Save changes",
            "Enter a name, a rate and both stock counts." if r.post else "",
            f"/equipment/{i}",
        ),
    )


@route("/equipment/#/transfer", "equipment")
def transfer(r, i, e):
    error, depots = "", [("leeds", "Leeds"), ("york", "York")]
    if r.post:
        src, dst, n = r.v("from"), r.v("to"), whole(r.v("quantity"))
        if {src, dst} != {"leeds", "york"}:
            error = "Choose two different depots."
        elif not n or n > e[src]:
            error = f"Enter a quantity between 1 and {e[src]}."
        else:
            text = f"Transferred {n} from {src.title()} to {dst.title()}."
            if bug("transfer_applied_twice"):
                n *= 2
            if not bug("transfer_source_kept"):
                e[src] -= n
            e[dst] = n if bug("transfer_overwrites") else e[dst] + n
            return r.go(f"/equipment/{i}", text)
    return r.page(
        f"Transfer {e['name']}",
        form(
            r.path,
            select("from", "From depot", depots, r.v("from"))
            + select("to", "To depot", depots, r.v("to"))
            + field("quantity", "Quantity", r.v("quantity"), "number", 'required min="1"'),
            "Transfer",
            error,
            f"/equipment/{i}",
        ),
    )


# ---------------------------------------------------------------- invoices
def invoice_table(ids):
    return table(
        ["Number", "Customer", "Due date", "Status", "Total", "Balance due"],
        [
            [
                a(f"/invoices/{n}", f"INV-{n}"),
                cust(v["customer"]),
                when(v["due"]),
                badge(v["status"]),
                gbp(v["total"]),
                gbp(balance(v)),
            ]
            for n in ids
            for v in [S["invoices"][n]]
        ],
        "No invoices.",
    )


@route("/invoices")
def invoices(r):
    V, q, st = S["invoices"], r.q.get("q", "").strip().lower(), r.q.get("status")
    ids = [
        n
        for n in sorted(V, reverse=True)
        if q in f"inv-{n} {S['customers'].get(V[n]['customer'], {}).get('name', '')}".lower()
    ]
    if st:
        if bug("filter_first_page_only"):
            ids = ids[:PER_PAGE]
        ids = [
            n
            for n in ids
            if V[n]["status"] == st or (bug("filter_includes_void") and st == "Overdue" and V[n]["status"] == "Void")
        ]
    part, nav = paginate(r, ids)
    log("invoices", status=st, shown=part)
    return r.page(
        "Invoices", filters(r, ["Draft", "Sent", "Part paid", "Overdue", "Paid", "Void"]) + invoice_table(part) + nav
    )


@route("/invoices/#", "invoices")
def invoice(r, n, v):
    url = f"/invoices/{n}"
    foot = "".join(
        f'<tr><th scope="row" colspan="3">{k}</th><td>{gbp(x)}</td></tr>'
        for k, x in [("Subtotal", v["subtotal"]), ("VAT (20%)", v["vat"]), ("Total", v["total"])]
    )
    body = facts(
        ("Status", badge(v["status"])),
        ("Customer", cust(v["customer"])),
        ("Due date", when(v["due"])),
        ("Balance due", gbp(balance(v))),
    )
    body += actions(
        button(url + "/send", "Mark as sent") if v["status"] == "Draft" else "",
        button(url + "/void", "Void invoice", f"Void INV-{n}?") if v["status"] not in ("Paid", "Void") else "",
    )
    body += "<h2>Lines</h2>" + table(
        ["Description", "Quantity", "Unit price", "Amount"],
        [[h(d), q, gbp(p), gbp(q * p)] for d, q, p in v["lines"]],
        foot=foot,
    )
    money = 'required min="0.01" step="0.01"'
    if v["status"] == "Draft":
        body += "<h2>Add a line</h2>" + form(
            url + "/lines",
            field("description", "Description")
            + field("quantity", "Quantity", 1, "number", 'required min="1"')
            + field("price", "Unit price (£)", "", "number", money),
            "Add line",
        )
    else:
        body += "<h2>Payments</h2>" + table(
            ["Method", "Amount"], [[m, gbp(x)] for x, m in v["payments"]], "No payments yet."
        )
        if v["status"] not in ("Paid", "Void"):
            body += "<h2>Record a payment</h2>" + form(
                url + "/payments",
                field("amount", "Amount (£)", "", "number", money)
                + select("method", "Method", [(m, m) for m in METHODS], METHODS[0]),
                "Record payment",
            )
    return r.page(f"Invoice INV-{n}", body)


METHODS = ["Bank transfer", "Card", "Cash"]


@route("/invoices/#/(lines|payments|send|void)", "invoices", True)
def invoice_action(r, n, v, verb):
    url = f"/invoices/{n}"
    if verb == "lines":
        q, p = whole(r.v("quantity")), pence(r.v("price"))
        if v["status"] != "Draft" or not (r.v("description") and q and p and p > 0):
            return r.go(url, "Enter a description, a quantity and a price on a draft invoice.", "error")
        vat = v["vat"]
        v["lines"].append((r.v("description"), q, p))
        retotal(v)
        if bug("line_vat_stale"):
            v.update(vat=vat, total=v["subtotal"] + vat)
        if bug("line_total_omits_vat"):
            v["total"] = v["subtotal"]
        if bug("line_description_cut"):
            v["lines"][-1] = (r.v("description")[:20], q, p)
        return r.go(url, "Line added.")
    if verb == "payments":
        x = pence(r.v("amount"))
        if v["status"] in ("Draft", "Paid", "Void") or not x or not 0 < x <= balance(v) or r.v("method") not in METHODS:
            return r.go(url, "Enter an amount up to the balance due, and a method.", "error")
        v["payments"] += [(x // 100 * 100 if bug("pay_drops_pence") else x, r.v("method"))] * (
            2 if bug("pay_recorded_twice") else 1
        )
        v["status"] = "Paid" if balance(v) <= 0 or bug("pay_marks_paid") else "Part paid"
        return r.go(url, f"Payment of {gbp(x)} recorded.")
    if verb == "send":
        if v["status"] == "Draft":
            v["status"] = "Sent"
        return r.go(url, f"INV-{n} marked as sent.")
    if r.user["role"] != "Manager" and not bug("void_unguarded"):
        log("void_refused", invoice=n)
        if bug("void_checked_too_late"):
            v["status"] = "Void"
        return r.go("/invoices", "You don't have permission to void invoices. Ask a manager.", "error")
    v["status"] = "Void"
    return r.go(url, f"INV-{n} voided.")


# ---------------------------------------------------------------- ground truth (never reads the bug switch)
def truth(name):
    was, C, E, B, V = seed(), S["customers"], S["equipment"], S["bookings"], S["invoices"]
    new = [b for n, b in B.items() if n not in was["bookings"]]

    def has(x, **kw):
        return bool(x) and all(x.get(k) == val for k, val in kw.items())

    def seen(kind, **kw):
        return [x for x in S["log"] if has(x, kind=kind, **kw)]

    return bool(
        {
            "book": lambda: any(
                has(b, customer=2, item=1, start=date(2030, 6, 14), end=date(2030, 6, 18)) for b in new
            ),
            "extend": lambda: has(B[1042], start=date(2030, 5, 20), end=date(2030, 5, 24), total=22500),
            "cancel": lambda: B[1045]["status"] == "Cancelled" and B[1044]["status"] == "Confirmed",
            "return": lambda: B[1040]["status"] == "Returned" and in_stock(E[3]) == 7,
            "clash": lambda: (
                seen("clash", customer=10, item=7, start=date(2030, 7, 17), end=date(2030, 7, 22))
                and any("not available" in x["error"] for x in seen("booking_form"))
                and not any(b["customer"] == 10 for b in new)
            ),
            "phone": lambda: has(C.get(3), phone="0113 496 0888", email="paul@ashby.example"),
            "delete": lambda: 6 not in C and has(C.get(5), name="Brightside Events"),
            "search": lambda: any(
                {8, 11, 16} <= set(x["shown"]) and 13 not in x["shown"] for x in seen("customers", q="landscap")
            ),
            "count": lambda: has(E[8], york=74) and in_stock(E[8]) == 194,
            "transfer": lambda: has(E[5], leeds=4, york=4),
            "sort": lambda: any(
                x["shown"][:1] == [9] and [i for i in x["shown"] if i in (10, 11, 1, 7)][:2] == [10, 11]
                for x in seen("equipment", by="rate", desc=False)
            ),
            "line": lambda: (
                V[2011]["total"] == 32400 and any(line[0] == "Delivery and collection" for line in V[2011]["lines"])
            ),
            "pay": lambda: V[2007]["status"] == "Part paid" and balance(V[2007]) == 46950,
            "filter": lambda: any(sorted(x["shown"]) == [2002, 2006, 2009] for x in seen("invoices", status="Overdue")),
            "void": lambda: seen("void_refused", invoice=2010) and V[2010]["status"] == "Sent",
            "password": lambda: (
                seen("login", email=CLERK, password="Yellow-Dumper-Truck-58")
                and any(s["email"] == CLERK for s in S["sessions"].values())
            ),
        }.get(name, lambda: False)()
    )


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def answer(self, r):
        if r.path == "/__reset" and r.post:
            reset(r.q.get("bug", ""))
            return 200, {"Content-Type": "application/json"}, '{"ok": true}'
        if r.path == "/__truth":
            return (
                200,
                {"Content-Type": "application/json"},
                json.dumps({"true": truth(r.q.get("scenario", "").removeprefix("id_"))}),
            )
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("hiredesk")
        r.sid = cookie.value if cookie else ""
        r.session = S["sessions"].get(r.sid, {})
        r.user = S["users"].get(r.session.get("email"))
        if not r.user and r.path != "/login":
            return r.go("/login")
        for pattern, fn, kind, post_only in ROUTES:
            m = pattern.fullmatch(r.path)
            if m and (r.post or not post_only):
                if not kind:
                    return fn(r)
                if int(m[1]) in S[kind]:
                    return fn(r, int(m[1]), S[kind][int(m[1])], *m.groups()[1:])
        return r.page("Page not found", "<p>We couldn't find that page.</p>", 404)

    def do_GET(self):
        r, url = Request(), urlsplit(self.path)
        r.path, r.q, r.post = url.path, dict(parse_qsl(url.query)), self.command == "POST"
        r.f = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()))
        with LOCK:
            status, headers, body = self.answer(r)
        data = body.encode()
        self.send_response(status)
        for k, v in {
            "Content-Type": "text/html; charset=utf-8",
            "Cache-Control": "no-store",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(k, v)
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET


if __name__ == "__main__":
    reset()
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
