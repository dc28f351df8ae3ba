// The containers that give controls and text their meaning: rows, cards, forms, dialogs.

const REGION_BY_TAG = {
  main: "main", nav: "nav", header: "header", footer: "footer", aside: "aside", menu: "menu", dialog: "dialog",
  form: "form", search: "search", fieldset: "fieldset", table: "table", tr: "row", ul: "list", ol: "list", dl: "list",
  li: "item", article: "card", section: "section", details: "section",
};
const REGION_BY_ROLE = {
  main: "main", navigation: "nav", banner: "header", contentinfo: "footer", complementary: "aside", menu: "menu",
  menubar: "menu", tablist: "menu", listbox: "menu", dialog: "dialog", alertdialog: "dialog", form: "form",
  search: "search", group: "fieldset", radiogroup: "fieldset", table: "table", grid: "table", treegrid: "table",
  row: "row", list: "list", feed: "list", tree: "list", listitem: "item", article: "card", region: "section",
  tabpanel: "section", log: "section",
};
const REGION_BY_NAME = [
  ["nav", /^(?:nav|navbar|navigation|breadcrumbs?|pagination|paginator|pager)$/],
  ["aside", /^(?:side-?bar|aside)$/],
  ["header", /^(?:(?:site-)?header|masthead)$/],
  ["footer", /^(?:site-)?footer$/],
  ["card", /^(?:card|panel|tile)$/],
];
const TELLING = /\b(?:recent|activity|history|log|audit|timeline|feed|preview|cart|basket|summary|totals?|empty|comments?|results?|filters?|sidebar|breadcrumbs?|toc|suggest\w*|related|recommend\w*|draft)\b/;
const DIALOG_WORDS = /\b(?:modal|dialog|popup|lightbox|cookies?|consent)\b/;
const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";

/** Whether the classes say something about the content that no region around it has said. */
function tellsMore(hints, region) {
  const word = hints.match(TELLING)?.[0];
  for (let up = region; word && up; up = up.parent) if (up.kind && up.hints.includes(word)) return false;
  return Boolean(word);
}

function regionKindOf(el, role, hints, alike, around) {
  const kind = REGION_BY_ROLE[role] || (role === "presentation" || role === "none" ? "" : REGION_BY_TAG[el.localName]);
  if (kind === "dialog") return kind;
  if (isMessage(el, role, hints)) return "message";
  // The header of an article or a dialog is not the site's.
  if ((kind === "header" || kind === "footer") && el.parentElement?.closest("article,section,main,dialog,li,[role=dialog]")) return "";
  if (kind === "section" && alike && el.localName === "section" && attr(el, "class")) return "card";
  if (kind || el.localName === "body" || el.localName === "html") return kind;
  if (alike && around?.kind !== "menu" && around?.kind !== "nav") return "card";
  if (!hints || !/^div$|-/.test(el.localName) || !(el.firstElementChild || /preview/.test(hints))) return "";
  const names = [attr(el, "id"), ...el.classList];
  const named = REGION_BY_NAME.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
  return named || (tellsMore(hints, around) ? "section" : "");
}

/** The children that are built like a sibling: the records of a list that is made of plain boxes. */
function lookAlikesIn(el) {
  if (el.childElementCount < 2 || /^(?:tr|tbody|thead|table|ul|ol|dl|select|p|svg|body|html)$/.test(el.localName)) return null;
  const groups = new Map();
  for (let child = el.firstElementChild; child; child = child.nextElementSibling) {
    if (!child.firstElementChild || !/^(?:div|a|section|label)$|-/.test(child.localName)) continue;
    let core = child;
    while (core.childElementCount === 1) core = core.firstElementChild;
    if (core.childElementCount < 2) continue;
    const shape = [child, core, core.firstElementChild].map((part) => `${part.localName}.${part.classList[0]}`).join();
    if (!groups.has(shape)) groups.set(shape, []);
    groups.get(shape).push(child);
  }
  const alike = [...groups.values()].filter((group) => group.length > 1 && !isFormLayout(group)).flat();
  return alike.length ? new Set(alike) : null;
}

/** Rows of labelled fields look alike too, but are not records. */
function isFormLayout(group) {
  const field = group[0].querySelector(FIELDS);
  return Boolean(field) && !group[0].querySelector(`a[href],${BUTTONS}`) && field.type !== "checkbox" && field.type !== "number";
}

function regionNameOf(el) {
  const caption = /^(?:table|fieldset|details)$/.test(el.localName) && el.querySelector(":scope>caption,:scope>legend,:scope>summary");
  return (el.hasAttributes() && declaredName(el)) || (caption ? textOf(caption) : "");
}

const isHeaderCell = (cell) => cell.localName === "th" || attr(cell, "role") === "columnheader";
const cellsOf = (row) => Array.from(row.cells || row.querySelectorAll(CELLS));

/** The header of each cell of a row. `table` remembers the headers, and the cells that span down from above. */
function columnsOf(row, table) {
  const cells = cellsOf(row);
  const heads = row.parentElement?.localName === "thead" || (!table.begun && cells.length > 1 && cells.every(isHeaderCell));
  const headsItsRow = cells.length === 2 && isHeaderCell(cells[0]) && !row.closest("table")?.tHead;
  const term = !heads && cells.length === 2 && (!table.headers.length || cells[0].colSpan > 1 || headsItsRow);
  table.begun = true;
  const columns = new Map();
  let index = 0;
  for (const cell of cells) {
    while (table.spans[index] > 0) table.spans[index++]--;
    const header = heads ? textOf(cell) : "";
    if (!heads) columns.set(cell, cell.colSpan > 1 ? "" : table.headers[index] || "");
    for (let taken = 0; taken < (cell.colSpan || 1); taken++, index++) {
      if (header) table.headers[index] = header;
      table.spans[index] = (cell.rowSpan || 1) - 1;
    }
  }
  for (; index < table.spans.length; index++) table.spans[index]--;
  if (term) {
    const label = textOf(cells[0]);
    if (label.length <= 60) columns.set(cells[1], withoutMarks(label));
  }
  return columns;
}

/** The rows under `head`, if it is the line of captions of a table that is made of plain boxes. */
function rowsUnder(head, style) {
  const count = head.childElementCount;
  if (count < 3 || !/^(?:div|li|header)$/.test(head.localName) || !/grid|flex/.test(style.display) || !head.nextElementSibling) return [];
  const captions = Array.from(head.children);
  if (/\d/.test(head.textContent) || captions.some((cell) => cell.textContent.length > 40) || head.querySelector("select,textarea,input:not([type=checkbox])")) return [];
  const linesUp = (row) => row?.childElementCount === count && captions.every((cell, index) => {
    const [above, below] = [boxOf(cell), boxOf(row.children[index])];
    return !hasWords(cell.textContent) || (above.y < below.y && (Math.abs(above.x - below.x) < 5 || Math.abs(above.x + above.width - below.x - below.width) < 5));
  });
  const first = [head.nextElementSibling, head.nextElementSibling.firstElementChild].find(linesUp);
  const standsOut = first && (/head|caption|label|title|\bth\b/.test(markupWords(head)) || (first.classList[0] !== head.classList[0] && !head.querySelector("a[href]")));
  if (!standsOut || captions.filter((cell) => hasWords(cell.textContent)).length < 2 || boxOf(captions[0]).x === boxOf(captions[1]).x) return [];
  const rows = [];
  for (let row = first; row; row = row.nextElementSibling) {
    if (row.childElementCount === count && row.classList[0] === first.classList[0] && row.className !== head.className) rows.push(row);
    else if (row.className === head.className) break;
  }
  return rows;
}

/** In a box that holds just a label and a value, the label is the value's column. */
function pairUp(el, texts) {
  const [label, value] = texts;
  if (value.data.column || label.data.column || label.data.text.length > 40 || value.data.kind === "heading") return;
  if (label.el.control || label.el.querySelector("label[for]")) return;
  if (label.data.kind === "link" || label.data.kind === "button" || value.data.kind === "button" || !/\p{L}/u.test(label.data.text)) return;
  const termed = label.data.text.endsWith(":") || /\b(?:label|term|key)\b/.test(markupWords(label.el)) || label.el.localName === "label";
  const figure = value.data.text.length < 25 && /^\P{L}*\d/u.test(value.data.text);
  if ((termed || figure) && el.localName !== "tr") value.data.column = withoutMarks(label.data.text);
}

/** Fields with no form element belong to the smallest box that also holds a button for them. */
function impliedFormOf(field, boxes) {
  const SENDS = /\b(?:save|submit|send|create|add|post|publish|update|apply|confirm|done|ok|continue|next|sign|log|register|search|go)\b/i;
  let nearest = null;
  for (let box = parentOf(field), climbed = 0; box && box.localName !== "body" && climbed < 12; box = parentOf(box) || box.ownerDocument.defaultView.frameElement, climbed++) {
    if (!boxes.has(box)) {
      const buttons = Array.prototype.filter.call(box.querySelectorAll(BUTTONS), (button) => !button.form && button.checkVisibility());
      boxes.set(box, { any: buttons.length > 0, sends: buttons.slice(0, 60).some((button) => SENDS.test(nameOfButton(button))) });
    }
    if (boxes.get(box).sends) return box;
    if (boxes.get(box).any) nearest ??= box;
    if (box.matches("main,dialog,[role=dialog],tr,nav,header,aside")) break;
  }
  return nearest;
}
