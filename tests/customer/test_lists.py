import pytest
from support.markup import choice, field, form, link, page, table

RATES = {"Digger": 95, "Fence": 1.5, "Mixer": 18}


def rates(header, order):
    rows = "".join(f"<tr><td>{name}</td><td>£{RATES[name]}</td></tr>" for name in order)
    return page("Tools", f"<table><thead><tr><th>Name</th>{header}</tr></thead>{rows}</table>")


def test_a_header_is_clicked_until_its_column_runs_the_way_asked_for(site, customer):
    def listing(request):
        way = request.query.get("o")
        order = sorted(RATES, key=RATES.get, reverse=way == "2") if way else RATES
        return rates(f"<th>{link('Daily rate', '/?o=2' if way == '1' else '/?o=1')}</th>", order)

    site.pages["/"] = listing
    customer.succeeds("When I sort the tools by daily rate, highest first")
    assert customer.hands.page.url.endswith("o=2")


def test_a_header_that_says_it_is_sorted_is_left_alone(site, customer):
    site.pages["/"] = rates(f'<th aria-sort="ascending">{link("Daily rate", "/?o=2")}</th>', RATES)
    customer.succeeds("When I sort the tools by daily rate, lowest first")
    assert not customer.actions


@pytest.mark.parametrize(
    ("markup", "step", "query"),
    [
        (
            form("/", choice("Sort", "s", "Price: high to low", "Price: low to high"), button="Go", method="get"),
            "sort the tools by price, lowest first",
            "s=Price%3A+low+to+high",
        ),
        (
            form("/", choice("Order by", "s", "Name", "Price"), choice("", "d", "Asc", "Desc"), method="get"),
            "sort the tools by price in descending order",
            "s=Price&d=Desc",
        ),
        (link("Oldest", "/?s=1") + link("Most recent", "/?s=2"), "sort the tools by date, newest first", "s=2"),
        (
            form("/", field("Search", "q", kind="search"), choice("Status", "s", "Any", "Lent"), method="get"),
            'filter the tools by the status "Lent"',
            "q=&s=Lent",
        ),
        (
            form("/", field("Town", "t"), button="Filter", method="get"),
            'filter the tools by the town "Leeds"',
            "t=Leeds",
        ),
    ],
)
def test_a_list_is_sorted_or_filtered_by_what_it_offers(site, customer, markup, step, query):
    site.pages["/"] = page("Tools", markup, table(["Digger", "95"]))
    customer.succeeds(f"When I {step}")
    assert customer.hands.page.url.endswith(f"/?{query}")


def test_a_rows_button_does_not_belong_to_a_filter_that_sends_itself(site, customer):
    status = choice("Status", "s", "Any", "Lent")
    live = f"""<form onchange="location.search = 's=' + event.target.value">{status}</form>"""
    rows = "<tr><th>Name</th><th>Actions</th></tr><tr><td>Digger</td><td><button>Save</button></td></tr>"
    site.pages["/"] = page("Tools", live, f"<table>{rows}</table>")
    customer.succeeds('When I filter the tools by the status "Lent"')
    assert customer.hands.page.url.endswith("/?s=Lent")


def test_a_figure_in_another_column_is_not_a_things_number(site, customer):
    row = f"<tr><td>7</td><td>2</td><td>{form('/7/delete', button='Delete')}</td></tr>"
    site.pages["/"] = page("Orders", f"<table><tr><th>No</th><th>Items</th><th></th></tr>{row}</table>")
    assert customer.does('When I delete the order "2"').ending == "stuck"
    assert not customer.writes


def test_a_nameless_thing_is_told_by_what_it_is_on(site, customer):
    rows = ([name, form(f"/{number}/cancel", button="Cancel hold")] for number, name in enumerate(["Emma", "Dune"]))
    site.pages["/"] = page("Events", form("/event", button="Cancel booking"), link("Holds", "/holds"))
    site.pages["/holds"] = page("Holds", table(*rows))
    site.pages["/1/cancel"] = page("Holds", "Cancelled")
    customer.succeeds('When I cancel my hold on "Dune"')
    assert [write.path for write in site.writes] == ["/1/cancel"]


def test_a_dialog_inside_a_row_is_confirmed(site, customer):
    def row(name):
        asks = f"<dialog><h2>Pay for {name}</h2>{form(f'/{name}', button='Confirm payment')}</dialog>"
        return [name, f'<button onclick="this.nextElementSibling.showModal()">Pay</button>{asks}']

    site.pages["/"] = page("Fines", table(row("Emma"), row("Dune")))
    site.pages["/Dune"] = page("Fines", "Paid")
    customer.succeeds('When I pay the fine for "Dune"')
    assert [write.path for write in site.writes] == ["/Dune"]
