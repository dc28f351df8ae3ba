// One walk over the rendered tree, giving the fields of evidence/page.py.

const BOXED_ITEMS = 2000; // past this many, only what is on screen has a box
const MAX_HIDDEN_CONTROLS = 3000;
const APART = "\u2028"; // white space that also marks where a line ends, or a margin sets two pieces apart
const PARTED_LENGTH = 300;
const PRICE = /^\s*(?:[A-Z]{0,3}\s?\p{Sc}\s?\d[\d.,\s]*|\d[\d.,\s]*\p{Sc}\s*)$/u;
const OPAQUE = new Set(["select", "textarea", "input", "canvas", "video", "audio", "object", "img"]);

class Walk {
  controls = [];
  texts = [];
  regions = [];
  layers = [];
  frames = []; // those of other origins, which Python reads apart
  regionOf = new Map();
  replaced = new Set(); // widgets that are reported as the native field behind them
  boxRows = new Set(); // of tables that are made of plain boxes
  boxColumns = new Map();
  order = 0;
  elements = 0;
  characters = 0;
  hiddenControls = 0;
  heading = "";
  partial = false;
  run = null; // the text of the block being read

  constructor(limits) {
    this.limits = limits;
  }

  visit(el, outer) {
    const tag = el.localName;
    if (UNRENDERED.has(tag) || this.replaced.has(el)) return;
    if (++this.elements > this.limits.elements || outer.depth > this.limits.depth || this.characters > this.limits.characters) {
      this.partial = true;
      return;
    }
    if (tag === "br") return this.write(APART, outer);
    const style = styleOf(el);
    const marked = el.hasAttributes();
    const role = marked ? attr(el, "role").split(" ")[0] : "";
    const hints = marked ? markupWords(el) : "";
    const at = { ...outer, depth: outer.depth + 1, alike: null, pointer: style.cursor === "pointer" };
    this.noteVisibility(el, style, at);
    if (at.panel && (this.hiddenControls > MAX_HIDDEN_CONTROLS || tag === "svg")) return;

    const editor = editorKind(el, hints);
    const controlRole = editor ? "textbox" : roleOf(el, role) || (!at.panel && (!at.control || at.control === "content") && isScripted(el, style, outer.pointer) ? "button" : "");
    const inline = style.display.startsWith("inline") || style.display === "contents";
    const isButton = controlRole && controlRole !== "link";
    const captions = !at.panel && !at.columns && !this.boxRows.has(el) && this.noteCaptions(el, style, at);
    const region = this.openRegion(el, style, role, hints, !captions && (outer.alike?.has(el) || this.boxRows.has(el)), at);
    const level = /^h[1-6]$/.test(tag) ? Number(tag[1]) : role === "heading" ? Number(attr(el, "aria-level")) || 2 : 0;
    const block = !at.panel && (!inline || region || level || tag === "label" || (isButton && !FIELD_ROLES.has(controlRole) && !TICKED_ROLES.has(controlRole)));
    const gap = !at.panel && !block && this.run && (style.display !== "inline" || controlRole && isButton || parseFloat(style.marginLeft) + parseFloat(style.paddingLeft) > 0 || parseFloat(style.marginRight) > 0);
    if (block) this.endBlock(el, at);
    else if (gap) this.run.text += APART;
    this.noteMeaning(el, level, at);
    if (controlRole) this.addControl(el, controlRole, editor, style, at);

    const firstText = this.texts.length;
    // In a cell, a picture of a tick or a cross is the value.
    if (tag === "img" && at.column && !at.control && el.alt.length < 12) this.write(` ${el.alt} `, at);
    if (!at.struck && (tag === "del" || style.textDecorationLine.includes("line-through"))) {
      at.struck = true;
      if (PRICE.test(el.textContent) && !/\bwas:?\s*$/i.test(this.run?.text ?? "")) this.write(" was ", at);
    }
    if (tag === "iframe" || tag === "frame") {
      if (!editor && !at.panel) this.enterFrame(el, at);
    } else if (!editor && !OPAQUE.has(tag)) this.visitChildren(el, at);
    if (block) this.endBlock();
    else if (this.run && (gap || (!at.panel && !outer.panel && parseFloat(style.marginRight) > 0))) this.run.text += APART;
    if (block && this.texts.length === firstText + 2) pairUp(el, this.texts.slice(firstText));
    if (region && this.confinesHeading(region)) this.heading = region.headingBefore;
  }

  visitChildren(el, at) {
    if (!at.panel) at.alike = lookAlikesIn(el);
    const closed = el.localName === "details" && !el.open;
    for (const node of childrenOf(el)) {
      const folded = closed && node.localName !== "summary";
      if (node.nodeType === Node.TEXT_NODE && !folded) this.write(node.data, at);
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      try {
        this.visit(node, folded ? { ...at, panel: node, unseen: true } : at);
      } catch {
        this.partial = true; // a page can redefine what an element's properties mean; the rest is still worth reading
      }
    }
  }

  /** `at.panel` is the innermost element that hides this one. `at.faint` text is transparent until pointed at. */
  noteVisibility(el, style, at) {
    if (style.display === "none" || style.contentVisibility === "hidden") Object.assign(at, { panel: el, unseen: true });
    else if (at.unseen) return;
    else if (style.visibility !== "visible") at.panel ??= el;
    else if (isTuckedAway(el, style)) Object.assign(at, { panel: el, unseen: true });
    else if (style.opacity === "0" && (style.pointerEvents === "none" || style.position === "fixed")) Object.assign(at, { panel: el, unseen: true });
    else Object.assign(at, { panel: null, faint: at.faint || style.opacity === "0" });
  }

  openRegion(el, style, role, hints, alike, at) {
    let kind = regionKindOf(el, role, hints, alike, at.region);
    if (kind === "message" && at.message) {
      at.tone = toneOf(el) || at.tone;
      return null;
    }
    const floats = !at.panel && (kind === "dialog" || style.position === "fixed" || (style.position === "absolute" && (style.zIndex > 0 || fillsViewport(el))));
    if (floats && style.position === "fixed" && (!kind || kind === "section") && !this.insideDialog(at)) {
      if (DIALOG_WORDS.test(hints) || (el.textContent.length < 1000 && /\bcookies\b/i.test(el.textContent) && el.querySelector(BUTTONS))) kind = "dialog";
    }
    if (!kind && !floats) return null;
    const region = { el, kind, parent: at.region, name: regionNameOf(el), hints: hints.slice(0, 120), headingBefore: this.heading };
    this.regions.push(region);
    this.regionOf.set(el, region);
    at.region = region;
    if (floats) this.layers.push((at.layer = region));
    if (kind === "message") Object.assign(at, { message: true, tone: toneOf(el) });
    if (kind === "table") Object.assign(at, { table: { headers: [], spans: [] }, column: "" });
    if (kind === "row" && at.table) at.columns = columnsOf(el, at.table);
    if (el.localName === "form" || role === "form") at.form = region;
    if (el.localName === "form" && !attr(el, "method").match(/post/i) && el.querySelector("[type=search],[name=q]:not([type=hidden])") && el.querySelectorAll(FIELDS).length < 3) region.kind = "search";
    return region;
  }

  insideDialog(at) {
    for (let up = at.region; up; up = up.parent) if (up.kind === "dialog") return true;
    return false;
  }

  confinesHeading({ kind }) {
    return ["nav", "aside", "dialog", "card", "item", "row", "message", "menu", "footer"].includes(kind);
  }

  noteCaptions(el, style, at) {
    const rows = rowsUnder(el, style);
    if (!rows.length) return false;
    const captions = Array.from(el.children, textOf);
    for (const row of rows) {
      this.boxRows.add(row);
      captions.forEach((caption, index) => this.boxColumns.set(row.children[index], caption));
    }
    return (at.label = true);
  }

  noteMeaning(el, level, at) {
    if (this.boxColumns.has(el)) at.column = this.boxColumns.get(el);
    if (level) at.level = level;
    if (at.columns?.has(el)) at.column = at.columns.get(el);
    if (at.message && el.hasAttributes()) at.tone = toneOf(el) || at.tone;
    if (/^(?:label|legend|dt)$/.test(el.localName)) at.label = true;
    if (el.localName === "th" && !at.columns?.has(el)) at.label = true;
    if (el.localName === "dt") this.term = withoutMarks(textOf(el));
    if (el.localName === "dd") at.column = this.term;
  }

  addControl(el, role, editor, style, at) {
    const concealed = at.panel === el || (el.localName === "select" && (style.opacity === "0" || attr(el, "aria-hidden") === "true"));
    const standIn = (concealed || (at.panel && at.panel === el.parentElement && el.localName === "input" && el.labels?.length && isShown(el.labels[0]))) && standInFor(el);
    if (standIn && standIn === el.nextElementSibling && el.localName === "select") this.replaced.add(standIn);
    const hidden = at.panel && !standIn;
    if (FIELD_ROLES.has(role) || role === "option") at.mute = true;
    // A clickable row or card is still read as content.
    const large = el.childElementCount > 1 && (role === "link" || !el.matches(`${BUTTONS},summary,[role]`)) && el.textContent.length > 0 && at.region?.el === el;
    at.control = large ? "content" : role === "link" ? "link" : "button";
    if (hidden && at.panel === el && el.matches("textarea,[aria-hidden=true]")) return;
    const data = describeControl(el, role, editor);
    if (role === "button" && !data.name && !el.matches(BUTTONS) && (!data.hints || fillsViewport(el))) return;
    if (hidden) this.hiddenControls++;
    data.visibility = hidden ? "hidden" : undefined;
    this.controls.push({ ...this.place(standIn || el, data, at, hidden), el, panel: hidden && at.panel, form: at.form });
  }

  place(el, data, at, hidden) {
    data.order = this.order++;
    data.heading = this.heading || undefined;
    data.column = at.column || undefined;
    if (!hidden) {
      const { x, y, width, height } = boxOf(el);
      if (this.order < BOXED_ITEMS || (y < innerHeight && y + height > 0)) {
        data.box = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
      }
    }
    return { el, data, region: at.region, layer: at.layer };
  }

  write(text, at) {
    if (at.panel || at.mute || at.faint) return;
    if (!text.trim()) {
      if (this.run) this.run.text += text === APART ? APART : " ";
      return;
    }
    this.run ??= { text: "", at, item: this.place(at.block, {}, at), kinds: new Set() };
    this.run.text += text;
    this.characters += text.length;
    if (hasWords(text)) this.run.kinds.add(at.control && at.control !== "content" ? at.control : at.label ? "label" : "body");
  }

  /** Ends the text in hand. With arguments, `el` is the block that the next text belongs to. */
  endBlock(el, next) {
    if (next) next.block = el;
    const { run } = this;
    this.run = null;
    const text = run && tidy(run.text);
    if (!text) return;
    const { at, item, kinds } = run;
    const only = kinds.size === 1 ? [...kinds][0] : kinds.size ? "body" : at.control && at.control !== "content" ? "button" : "body";
    const kind = at.message && only !== "button" ? "message" : at.level ? "heading" : only;
    Object.assign(item.data, { text, kind, level: kind === "heading" ? at.level : undefined, tone: kind === "message" ? at.tone : undefined });
    const parts = text.length < PARTED_LENGTH ? run.text.split(APART).map(tidy).filter(hasWords) : [];
    if (parts.length > 1) item.data.parts = parts;
    this.texts.push(item);
    if (kind !== "heading") return;
    this.heading = text.slice(0, NAME_LENGTH);
    for (let region = at.region; region && !region.headed; region = region.parent) {
      region.headed = true;
      if (region.kind !== "list" && region.kind !== "table") region.name ||= this.heading;
      if (this.confinesHeading(region)) break;
    }
  }

  enterFrame(el, at) {
    const doc = documentIn(el);
    if (doc) {
      observe(doc);
      this.endBlock();
      this.visit(doc.documentElement, { ...at, control: null });
    } else if (el.offsetWidth > 30 && el.offsetHeight > 15) {
      this.frames.push(this.place(el, { ref: refOf(el), src: el.src }, at));
    }
  }

  findOpeners() {
    const known = new Set(this.controls.map((control) => control.el));
    const pointers = pointersAmong(this.controls);
    const openers = new Map();
    for (const { panel, data } of this.controls) {
      if (!panel) continue;
      if (!openers.has(panel)) openers.set(panel, openerOf(panel, pointers, known));
      if (openers.get(panel)) data.opener = refOf(openers.get(panel));
      else if (panel.parentElement && isShown(panel.parentElement) && hoverHostOf(panel)) data.visibility = undefined;
    }
  }

  findForms() {
    const boxes = new Map();
    const implied = new Set();
    for (const control of this.controls) {
      control.form = this.regionOf.get(control.el.form) || control.form;
      if (control.form || control.panel || !FIELD_ROLES.has(control.data.role) || implied.size > 50) continue;
      const box = impliedFormOf(control.el, boxes);
      if (box) implied.add(box);
    }
    const innermostFirst = [...implied].sort((one, other) => (holds(one, other) ? 1 : holds(other, one) ? -1 : 0));
    for (const box of innermostFirst) this.addForm(box);
  }

  addForm(el) {
    const own = this.regionOf.get(el);
    let parent = own;
    for (let up = el; up && !parent; up = parentOf(up)) parent = this.regionOf.get(up);
    const form = { el, kind: "form", parent, name: "", hints: markupWords(el).slice(0, 120) };
    for (const region of this.regions) if (region.parent === parent && region !== own && holds(el, region.el)) region.parent = form;
    for (const item of [...this.controls, ...this.texts]) {
      if (!holds(el, item.el)) continue;
      if (item.region === parent) item.region = form;
      if (item.data.ref) item.form ??= form;
      if (item.data.kind === "heading") form.name ||= item.data.text;
    }
    this.regions.push(form);
    this.regionOf.set(el, form);
  }

  /** Numbers the regions that hold something, outermost first. */
  finish() {
    this.endBlock();
    this.findOpeners();
    const overlay = markCovered(this.layers, this.controls, this.texts);
    this.findForms();
    const regions = [];
    const idOf = (region) => {
      if (!region) return undefined;
      if (!region.kind) return idOf(region.parent);
      if (region.id === undefined) {
        const parent = idOf(region.parent);
        region.id = regions.length;
        regions.push({ id: region.id, kind: region.kind, parent, name: region.name || undefined, hints: region.hints || undefined });
      }
      return region.id;
    };
    const items = [...this.controls, ...this.texts, ...this.frames].sort((one, other) => one.data.order - other.data.order);
    for (const item of items) Object.assign(item.data, { region: idOf(item.region), form: idOf(item.form) });
    const [controls, texts, frames] = [this.controls, this.texts, this.frames].map((list) => list.map((item) => item.data));
    const page = { url: location.href, title: tidy(document.title), controls, texts, overlay: idOf(overlay), regions, partial: this.partial, size: [innerWidth, innerHeight] };
    return { page, frames };
  }
}

function perceive({ limits, nextRef }) {
  refs.next = Math.max(refs.next, nextRef);
  const walk = new Walk(limits);
  if (document.documentElement) walk.visit(document.documentElement, { depth: 0, block: document.documentElement });
  const passwords = walk.controls.filter(({ el }) => el.type === "password" && el.value).map(({ el }) => el.value);
  const stored = Object.entries({ ...itemsIn("localStorage"), ...itemsIn("sessionStorage") }).filter(([, value]) => value.length < 8000);
  const seen = { ...walk.finish(), passwords, storage: Object.fromEntries(stored), next_ref: refs.next };
  // Old libraries give arrays a toJSON that encodes them twice.
  const { toJSON } = Array.prototype;
  delete Array.prototype.toJSON;
  const json = stringify(seen, null, 0).replace(/\\ud[89a-f][0-9a-f]{2}/g, (half, at, all) => (all[at - 1] === "\\" ? half : "\ufffd"));
  if (toJSON) Array.prototype.toJSON = toJSON;
  return json;
}
