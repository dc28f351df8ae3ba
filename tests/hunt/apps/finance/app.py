"""Hearth: household finances. Usage: python app.py PORT"""

import copy
import datetime as dt
import json
import re
import secrets
import sys
import threading
from decimal import Decimal
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

HERE, LOCK = Path(__file__).parent, threading.Lock()
USERS = {
    "maya@example.com": {"name": "Maya Okafor", "role": "Owner", "password": "kitchen-table-42"},
    "theo@example.com": {"name": "Theo Okafor", "role": "Viewer", "password": "pocket-money-17"},
}
CATEGORIES = [
    "Groceries",
    "Dining Out",
    "Household",
    "Home Repairs",
    "Gifts",
    "Transport",
    "Utilities",
    "Entertainment",
]


def table(keys, *rows):
    return [dict(zip(keys.split(), r, strict=False), id=i) for i, r in enumerate(rows, 1)]


SEED = {
    "accounts": table(
        "name type balance status",
        ("Joint Checking", "Checking", 422050, "Open"),
        ("Maya Checking", "Checking", 91320, "Open"),
        ("Holiday Savings 2025", "Savings", 0, "Open"),
        ("Holiday Savings", "Savings", 120000, "Open"),
        ("Emergency Fund", "Savings", 800000, "Open"),
        ("Cash Wallet", "Cash", 8500, "Open"),
    ),
    "payees": table(
        "name category reference",
        ("Green Grocer", "Groceries", ""),
        ("Green Grocer Express", "Groceries", ""),
        ("Corner Hardware", "Home Repairs", "Trade 118"),
        ("City Water", "Utilities", "CW-20417"),
        ("City Power", "Utilities", "CP-88310"),
        ("Luigi's Trattoria", "Dining Out", ""),
        ("Metro Transit", "Transport", ""),
        ("Page One Books", "Entertainment", ""),
        ("Streamly", "Entertainment", ""),
        ("Northside Gym", "Entertainment", "M-5521"),
    ),
    "transactions": table(
        "description payee category account date amount",
        ("Weekly shop", "Green Grocer", "Groceries", "Joint Checking", "2026-12-28", 11240),
        ("Pizza night", "Luigi's Trattoria", "Dining Out", "Joint Checking", "2026-12-27", 4600),
        ("Pizza night (duplicate)", "Luigi's Trattoria", "Dining Out", "Joint Checking", "2026-12-27", 4600),
        ("Weekly shop top-up", "Green Grocer Express", "Groceries", "Cash Wallet", "2026-12-23", 985),
        ("Atlas for Grandpa", "Page One Books", "Entertainment", "Maya Checking", "2026-12-21", 3499),
        ("Road atlas", "Page One Books", "Entertainment", "Maya Checking", "2026-12-19", 1450),
        ("Boiler replacement", "Corner Hardware", "Home Repairs", "Emergency Fund", "2026-12-18", 124000),
        ("Water bill", "City Water", "Utilities", "Joint Checking", "2026-12-17", 5830),
        ("Electricity bill", "City Power", "Utilities", "Joint Checking", "2026-12-16", 9615),
        ("Boiler service", "Corner Hardware", "Home Repairs", "Joint Checking", "2026-12-15", 18000),
        ("Bus pass", "Metro Transit", "Transport", "Maya Checking", "2026-12-14", 7200),
        ("Light bulbs", "Corner Hardware", "Household", "Cash Wallet", "2026-12-13", 1275),
        ("Valve for boiler", "Corner Hardware", "Home Repairs", "Cash Wallet", "2026-12-13", 2250),
    ),
    "budgets": table(
        "name limit",
        ("Groceries", 50000),
        ("Dining Out", 15000),
        ("Household", 8000),
        ("Home Repairs", 150000),
        ("Transport", 12000),
        ("Utilities", 22000),
    ),
    "recurring": table(
        "name payee amount frequency next status",
        ("Streamly Family", "Streamly", 1799, "Monthly", "2027-02-14", "Active"),
        ("Streamly Music", "Streamly", 999, "Monthly", "2027-02-16", "Active"),
        ("Gym membership", "Northside Gym", 4500, "Monthly", "2027-02-20", "Paused"),
        ("Gym locker", "Northside Gym", 500, "Monthly", "2027-02-20", "Paused"),
        ("Water plan", "City Water", 5800, "Monthly", "2027-02-17", "Active"),
        ("Power plan", "City Power", 9500, "Monthly", "2027-02-18", "Active"),
    ),
    "transfers": table("source target amount date", ("Joint Checking", "Emergency Fund", 40000, "2026-12-15")),
    "settings": {"household": "Okafor household", "alert": 10000, "summary": "Weekly"},
}
S, LOG, SESSIONS, BUG = copy.deepcopy(SEED), [], {}, ""


class No(Exception):
    def __init__(self, message, code=422):
        self.message, self.code = message, code


def bug(name):
    return name == BUG


def find(kind, name):
    return next((r for r in S[kind] if name in (r.get("name"), r.get("description"))), {})


def get(kind, id):
    return next((r for r in S[kind] if r["id"] == id), {})


def add(kind, **row):
    S[kind].append(dict(row, id=1 + max(r["id"] for r in S[kind] + SEED[kind])))


def need(value, label):
    if not value:
        raise No(f"{label} is required.")
    return value


def cents(text, label="Amount", signed=False):
    text = re.sub(r"[$,\s]", "", need(text, label))
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,2})?", text):
        raise No(f"{label} must be a number.")
    n = int(Decimal(text) * 100)
    if n <= 0 and not signed:
        raise No(f"{label} must be greater than zero.")
    return n


def day(text):
    try:
        return dt.date.fromisoformat(text or "")
    except ValueError:
        raise No("Enter a valid date.") from None


def view(kind, q=None):
    if q is None:
        q = {}
    if kind == "settings":
        return dict(S[kind])
    rows, out = copy.deepcopy(S[kind]), {}
    if kind == "transactions":
        term, cat, sort = q.get("q", "").strip().lower(), q.get("category"), q.get("sort")
        rows.sort(key=lambda r: r["date"], reverse=sort != "oldest")
        if term:
            hits = [r for r in rows if term in (r["description"] + " " + r["payee"]).lower()]
            if bug("search_prefix_only"):
                hits = [r for r in hits if r["description"].lower().startswith(term)]
            if bug("search_payee_spill"):
                hits = [r for r in rows if r["payee"] in {h["payee"] for h in hits}]
            if bug("search_repeats_row"):
                hits += hits[-1:]
            rows = hits
        everything = sum(r["amount"] for r in rows)
        if cat:
            rows = [
                r
                for r in rows
                if (find("payees", r["payee"]).get("category") if bug("filter_payee_default") else r["category"]) == cat
            ]
        if cat and bug("filter_one_account"):
            rows = [r for r in rows if r["account"] == "Joint Checking"]
        if sort in ("highest", "lowest"):
            rows.sort(
                key=lambda r: (
                    str(r["amount"])
                    if bug("sort_as_text")
                    else (r["amount"] // 1000 if r["amount"] >= 100000 else r["amount"])
                    if bug("sort_thousands")
                    else r["amount"]
                ),
                reverse=(sort == "highest") != bug("sort_reversed"),
            )
        out["total"] = everything if bug("filter_total_stale") else sum(r["amount"] for r in rows)
    if kind == "budgets":
        for r in rows:
            r["spent"] = sum(t["amount"] for t in S["transactions"] if t["category"] == r["name"])
            r["remaining"] = r.get("cached", r["limit"]) - r["spent"]
    if kind == "recurring":
        out["total"] = sum(
            r["amount"] * {"Weekly": 52, "Monthly": 12, "Yearly": 1}[r["frequency"]] // 12
            for r in rows
            if r["status"] == "Active" or r.get("counted")
        )
    if kind == "accounts":
        out.update(total=sum(r["balance"] for r in rows), transfers=S["transfers"][::-1])
    return dict(out, items=rows)


def write(method, kind, id, b):
    row = get(kind, id) if id and kind != "settings" else None
    if row == {}:
        raise No("Not found.", 404)
    if kind == "transfers" and method == "POST":
        a, z, n = (
            need(find("accounts", b.get("source") or "?"), "From account"),
            need(find("accounts", b.get("target") or "?"), "To account"),
            cents(b.get("amount")),
        )
        if a is z:
            raise No("Choose two different accounts.")
        if n > (z if bug("funds_checks_target") else a)["balance"]:
            if bug("funds_credit_kept"):
                z["balance"] += n
            if bug("funds_fee"):
                a["balance"] -= 500
            raise No(f"Insufficient funds in {a['name']}.")
        if bug("transfer_lookalike"):
            z = next(r for r in S["accounts"] if r["name"].startswith(z["name"]))
        if not bug("transfer_no_debit"):
            a["balance"] -= n
        z["balance"] += n * (2 if bug("transfer_double_credit") else 1)
        return add(kind, source=a["name"], target=z["name"], amount=n, date=str(dt.date.today()))
    if kind == "accounts" and row and method == "PATCH":
        if "status" in b:
            if b["status"] == "Closed" and row["balance"]:
                raise No("Move the remaining money out before closing this account.")
            if bug("close_lookalike"):
                row = get(kind, 4)
            if bug("close_prefix"):
                get(kind, 4)["status"] = b["status"]
            row["status"] = b["status"]
        return None
    if kind == "transactions":
        if method == "DELETE" and row:
            S[kind].remove(get(kind, 2) or row if bug("delete_twin") else row)
            if not bug("delete_no_refund"):
                find("accounts", row["account"])["balance"] += row["amount"] * (-1 if bug("delete_wrong_sign") else 1)
            return None
        b = {**(dict(row, amount=f"{row['amount'] / 100:.2f}") if row else {}), **b}
        new = dict(
            description=need(b.get("description"), "Description"),
            amount=cents(b.get("amount")),
            date=str(day(b.get("date"))),
            **{k: need(b.get(k), k.title()) for k in ("payee", "category", "account")},
        )
        account = need(find("accounts", new["account"]), "Account")
        if row:
            if bug("recat_whole_payee"):
                for t in S[kind]:
                    if t["payee"] == row["payee"]:
                        t["category"] = new["category"]
            if bug("recat_off_by_one"):
                new["category"] = CATEGORIES[CATEGORIES.index(new["category"]) - 1]
            if bug("recat_neighbour"):
                return get(kind, 6).update(category=new["category"])
            find("accounts", row["account"])["balance"] += row["amount"]
            row.update(new)
        else:
            if bug("add_day_early"):
                new["date"] = str(day(new["date"]) - dt.timedelta(1))
            if bug("add_drops_cents"):
                new["amount"] = new["amount"] // 100 * 100
            if bug("add_payee_category"):
                new["category"] = find("payees", new["payee"])["category"]
            add(kind, **new)
        account["balance"] -= new["amount"]
        return None
    if kind == "budgets" and row and method == "PATCH":
        n = cents(b.get("limit"), "Limit", signed=True)
        if n <= 0:
            if bug("negative_made_positive"):
                return row.update(limit=-n)
            if bug("negative_saved_anyway"):
                row["limit"] = n
            if bug("negative_zeroes"):
                row["limit"] = 0
            raise No("Limit must be greater than zero.")
        if bug("budget_remaining_stale"):
            row.setdefault("cached", row["limit"])
        if bug("budget_lost"):
            return None
        return row.update(limit=n + (row["limit"] if bug("budget_adds") else 0))
    if kind == "payees":
        if method == "DELETE" and row:
            used = any(t["payee"] == row["name"] for t in S["transactions"] + S["recurring"])
            if used and not bug("inuse_allowed"):
                if bug("inuse_deleted_anyway"):
                    S[kind].remove(row)
                raise No(
                    "Something went wrong."
                    if bug("inuse_generic_error")
                    else "This payee is in use and cannot be deleted."
                )
            return S[kind].remove(row)
        name = need(b.get("name"), "Name")
        if any(p is not row and p["name"].lower() == name.lower() for p in S[kind]):
            raise No("A payee with that name already exists.")
        if not row:
            return add(kind, name=name, category=b.get("category", ""), reference=b.get("reference", ""))
        if bug("rename_copies"):
            return add(kind, **dict(row, name=name))
        if bug("rename_clears_reference"):
            row["reference"] = ""
        if bug("rename_truncates"):
            name = name[:16]
        for t in S["transactions"] + S["recurring"]:
            if t["payee"] == row["name"]:
                t["payee"] = name
        return row.update(name=name)
    if kind == "recurring":
        if method == "DELETE" and row:
            return S[kind].remove(row)
        if row and "status" in b:
            if bug("pause_whole_payee"):
                for r in S[kind]:
                    if r["payee"] == row["payee"]:
                        r["status"] = b["status"]
            if bug("pause_still_counted"):
                row["counted"] = True
            if not bug("pause_lost"):
                row["status"] = b["status"]
            return None
        if b.get("frequency") not in ("Weekly", "Monthly", "Yearly"):
            raise No("Frequency is required.")
        new = {
            "name": need(b.get("name"), "Name"),
            "payee": need(b.get("payee"), "Payee"),
            "amount": cents(b.get("amount")),
            "frequency": b["frequency"],
            "next": str(day(b.get("next"))),
        }
        if not row:
            return add(kind, status="Active", **new)
        if bug("date_month_early"):
            new["next"] = str(
                (day(new["next"]).replace(day=1) - dt.timedelta(1)).replace(day=min(28, day(new["next"]).day))
            )
        if bug("date_resumes"):
            new["status"] = "Active"
        if bug("date_wrong_year"):
            new["next"] = "2026" + new["next"][4:]
        return row.update(new)
    if kind == "settings":
        new = {
            "household": need(b.get("household"), "Household name"),
            "alert": cents(b.get("alert"), "Low balance alert"),
            "summary": b.get("summary"),
        }
        if bug("settings_as_cents"):
            new["alert"] //= 100
        if bug("settings_resets_summary"):
            new["summary"] = "Never"
        return S[kind].update(new)
    raise No("Not found.", 404)


def truth(id):
    def has(kind, key, **want):
        r = find(kind, key)
        return bool(r) and all(r[k] == v for k, v in want.items())

    def bal(name, n):
        return has("accounts", name, balance=n)

    def refused(path, text):
        return any(e["path"] == path and text in e["out"].get("error", "") for e in LOG)

    def lists(key, value):
        return [
            e["out"]
            for e in LOG
            if e["path"] == "/api/transactions" and "items" in e["out"] and e["q"].get(key, "").strip().lower() == value
        ]

    def names(o):
        return [r["description"] for r in o["items"]]

    return bool(
        {
            "transfer": lambda: bal("Joint Checking", 397050) and bal("Holiday Savings", 145000),
            "overdraw": lambda: (
                refused("/api/transfers", "Insufficient") and bal("Cash Wallet", 8500) and bal("Emergency Fund", 800000)
            ),
            "close_account": lambda: (
                has("accounts", "Holiday Savings 2025", status="Closed")
                and has("accounts", "Holiday Savings", status="Open")
            ),
            "add_expense": lambda: has("transactions", "Doormat", amount=2375, category="Household", date="2026-12-29"),
            "recategorise": lambda: (
                has("transactions", "Atlas for Grandpa", category="Gifts")
                and has("transactions", "Road atlas", category="Entertainment")
            ),
            "delete_duplicate": lambda: (
                not get("transactions", 3) and get("transactions", 2) and bal("Joint Checking", 426650)
            ),
            "search": lambda: any(
                sorted(names(o)) == ["Boiler replacement", "Boiler service", "Valve for boiler"]
                for o in lists("q", "boiler")
            ),
            "filter_total": lambda: any(
                o["total"] == 144250 and "Light bulbs" not in names(o) for o in lists("category", "home repairs")
            ),
            "sort_amount": lambda: any(
                names(o)[:2] == ["Boiler replacement", "Boiler service"] for o in lists("sort", "highest")
            ),
            "raise_budget": lambda: any(
                r["name"] == "Groceries" and r["limit"] == 65000 and r["remaining"] == 52775
                for r in view("budgets")["items"]
            ),
            "negative_budget": lambda: (
                refused("/api/budgets/5", "greater than zero") and has("budgets", "Transport", limit=12000)
            ),
            "rename_payee": lambda: (
                has("payees", "Riverside Water Company", reference="CW-20417") and not find("payees", "City Water")
            ),
            "payee_in_use": lambda: refused("/api/payees/7", "in use") and find("payees", "Metro Transit"),
            "pause": lambda: (
                has("recurring", "Streamly Music", status="Paused")
                and has("recurring", "Streamly Family", status="Active")
                and view("recurring")["total"] == 17099
            ),
            "next_date": lambda: has("recurring", "Gym membership", next="2027-04-23", status="Paused"),
            "alert_setting": lambda: S["settings"]["alert"] == 30000 and S["settings"]["summary"] == "Weekly",
        }.get(id, bool)()
    )


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *a):
        pass

    def send(self, code, body, type="application/json", cookie=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(code)
        self.send_header("Content-Type", type + "; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        if cookie is not None:
            self.send_header("Set-Cookie", f"hearth={cookie}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(data)

    def serve(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        url = urlsplit(self.path)
        with LOCK:
            answer = self.route(url.path, dict(parse_qsl(url.query)), raw)
        self.send(*answer)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def route(self, path, q, raw):
        global S, BUG
        if path == "/__reset" and self.command == "POST":
            S, BUG = copy.deepcopy(SEED), q.get("bug", "")
            LOG.clear()
            return 200, {"bug": BUG}
        if path == "/__truth":
            return 200, {"true": truth(q.get("scenario"))}
        if path == "/":
            return 200, (HERE / "index.html").read_bytes(), "text/html"
        if path == "/app.js":
            return 200, (HERE / "app.js").read_bytes(), "text/javascript"
        try:
            b = {k: str(v).strip() for k, v in json.loads(raw or "{}").items()}
        except (ValueError, AttributeError):
            return 400, {"error": "Bad request."}
        jar = SimpleCookie(self.headers.get("Cookie", ""))
        token = jar["hearth"].value if "hearth" in jar else ""
        user = SESSIONS.get(token)
        if path == "/api/session":
            if self.command == "POST":
                user = USERS.get(b.get("email", "").lower())
                if not user or user["password"] != b.get("password"):
                    return 401, {"error": "Wrong email or password."}
                token = secrets.token_hex(16)
                SESSIONS[token] = user
                return 200, {}, "application/json", token
            if self.command == "DELETE":
                SESSIONS.pop(token, None)
                user = None
            if not user:
                return 200, {}
            return 200, {
                "name": user["name"],
                "role": user["role"],
                "household": S["settings"]["household"],
                "categories": CATEGORIES,
                "accounts": [a["name"] for a in S["accounts"] if a["status"] == "Open"],
                "payees": sorted(p["name"] for p in S["payees"]),
            }
        m = re.fullmatch(r"/api/(\w+)(?:/(\d+))?", path)
        if not m or m[1] not in S:
            return 404, {"error": "Not found."}
        if not user:
            return 401, {"error": "Please sign in."}
        try:
            if self.command == "GET":
                code, out = 200, view(m[1], q)
            elif user["role"] != "Owner":
                raise No("Viewers cannot make changes.", 403)
            else:
                write(self.command, m[1], int(m[2] or 0), b)
                code, out = 200, {"ok": True}
        except No as e:
            code, out = e.code, {"error": e.message}
        LOG.append({"path": path, "q": q, "out": out})
        return code, out


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
