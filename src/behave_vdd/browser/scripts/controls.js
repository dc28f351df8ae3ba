// Which elements are controls, and the state of each.

const MAX_OPTIONS = 2000;
const MAX_VALUE = 500000;
const INPUT_ROLES = {
  checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox", file: "file",
  submit: "button", button: "button", reset: "button", image: "button", hidden: "",
};
const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "file"]);
const TICKED_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
const CONTROL_ROLES = new Set([...FIELD_ROLES, ...TICKED_ROLES, "button", "link", "tab", "menuitem", "option", "treeitem"]);
const SELECT_WIDGET = /\b(?:select\w*|chosen|choices|combobox|dropdown|multi)\b/;

const isEditable = (el) => el.isContentEditable || el.ownerDocument.designMode === "on";

/** "richtext" or "code", for the outermost element of an editor. */
function editorKind(el, hints) {
  if (el.localName === "iframe") return documentIn(el) && isEditable(el.contentDocument.body) ? "richtext" : "";
  if (/editor|mirror/.test(hints) && el.matches(CODE_EDITORS)) return "code";
  return el.isContentEditable ? "richtext" : "";
}

function roleOf(el, declared) {
  switch (el.localName) {
    case "input": {
      const native = INPUT_ROLES[el.type] ?? (el.list || attr(el, "aria-autocomplete") ? "combobox" : "textbox");
      return native && native !== "file" && CONTROL_ROLES.has(declared) ? declared : native;
    }
    case "select": return el.multiple || el.size > 1 ? "listbox" : "combobox";
    case "textarea": return "textbox";
    case "button":
    case "summary":
      if (attr(el, "aria-haspopup") === "listbox") return "combobox";
      return CONTROL_ROLES.has(declared) ? declared : "button";
    case "a":
    case "area":
      if (CONTROL_ROLES.has(declared)) return declared;
      return el.hasAttribute("href") ? "link" : "";
    default:
      // A wrapper that has the role leaves it to the real control inside.
      if (!CONTROL_ROLES.has(declared)) return "";
      if (declared === "menuitem" && el.querySelector("a[href],button")) return "";
      return declared === "combobox" && el.querySelector("input:not([type=hidden],[aria-hidden=true])") ? "" : declared;
  }
}

/** A script makes it clickable. Listeners on containers delegate, so they count only on small leaves. */
function isScripted(el, style, insidePointer) {
  if (el.localName === "body" || el.localName === "html" || (el.localName === "label" && el.control)) return false;
  const pointer = style.cursor === "pointer" && !insidePointer;
  if (attr(el, "draggable") === "true" || (pointer && el.matches("tr,li,article"))) return !wrapsOneControl(el);
  if (!pointer && !el.onclick && !clickListeners.has(el)) return false;
  if (el.localName === "tr" || el.querySelector(`a,${BUTTONS},${FIELDS},[role=option],[role=tab],[role=menuitem]`)) return false;
  return pointer || (el.childElementCount < 4 && !el.querySelector("li,tr,p") && el.textContent.length < 80);
}

function wrapsOneControl(el) {
  const inner = el.querySelector(`a[href],${BUTTONS},label`);
  return Boolean(inner) && tidy(inner.textContent) === tidy(el.textContent);
}

/** The styled thing that a person sees and clicks in place of a concealed native field. */
function standInFor(el) {
  if (el.localName === "select") {
    const widgets = [el.nextElementSibling, el.parentElement, el.parentElement?.parentElement];
    return widgets.find((one, index) => one && SELECT_WIDGET.test(markupWords(one)) && !one.matches("select") &&
      (index === 0 || one.querySelector("[role=combobox],[role=listbox],[aria-haspopup]")) && isShown(one)) ||
      Array.from(el.labels).find(isShown); // stars, say, with no telling class
  }
  if (!el.matches("input[type=checkbox],input[type=radio],input[type=file]")) return null;
  const label = Array.from(el.labels).find(isShown);
  return label || (el.parentElement && attr(el, "aria-hidden") !== "true" && isShown(el.parentElement) ? el.parentElement : null);
}

/** The concealed field that an editor replaced: it has the label and the name. */
function sourceOf(editor) {
  for (let node = editor, climbed = 0; node && climbed < 7; node = node.parentElement, climbed++) {
    for (const near of [node.previousElementSibling, node.nextElementSibling]) {
      if (near?.matches("textarea,input[type=hidden][id]") && !isSeen(near)) return near;
    }
    if (node.parentElement?.matches("form,body")) break;
  }
  return editor;
}

/** The box of a list made of scripts, whose input is only for narrowing it. The box shows what is chosen. */
const wrapperOfList = (el) => el.matches("input[role=combobox],input[aria-autocomplete]") &&
  el.parentElement.closest("[class*=selector i],[class*=control i]:not([class*=form i]),[class*=selection i]:not([class*=search i])");
const CHOSEN = "[class*=selection-item]:not([class*=item-]),[class*=single-value i],[class*=singleValue],[class*=multi-value__label],[data-value]";

function valueOf(el, kind) {
  const chosen = !el.value && wrapperOfList(el)?.querySelectorAll?.(CHOSEN);
  if (chosen?.length) return Array.from(chosen, textOf).join(", ");
  if (el.localName === "select") return Array.from(el.selectedOptions, (option) => tidy(option.label)).join(", ");
  if (el.type === "password") return el.value ? "••••••••" : "";
  if (el.type === "file") return Array.from(el.files, (file) => file.name).join(", ");
  if (el.matches("input,textarea")) return el.value;
  if (el.localName === "iframe") return el.contentDocument.body.innerText.trim();
  if (kind === "code") return codeIn(el);
  if (attr(el, "role") === "listbox") return Array.from(el.querySelectorAll("[aria-selected=true]"), textOf).join(", ");
  return attr(el, "aria-valuetext") || attr(el, "aria-valuenow") || (el.innerText || "").trim();
}

/** Code editors draw only the lines in view, so the editor itself is asked where it can be. */
function codeIn(el) {
  const content = el.querySelector(".cm-content");
  const part = content?.cmTile || content?.cmView;
  const monaco = el.ownerDocument.defaultView.monaco?.editor?.getEditors?.().find((one) => one.getDomNode() === el);
  const whole = (el.CodeMirror || el.env?.editor || monaco)?.getValue() ?? (part?.view || part?.root?.view)?.state.doc.toString();
  const lines = Array.from(el.querySelectorAll(".cm-line,.view-line"), (line) => line.textContent);
  return whole ?? (lines.length ? lines.join("\n") : (content || el).innerText);
}

function optionsOf(el) {
  const native = el.localName === "select" ? el.options : el.list?.options;
  if (native) return Array.from(native).filter((option) => !option.disabled).map((option) => tidy(option.label || option.value));
  const lists = attr(el, "role") === "listbox" ? [el] : [...byIds(el, "aria-controls"), ...byIds(el, "aria-owns")];
  return lists.flatMap((list) => Array.from(list.querySelectorAll("[role=option]"), textOf));
}

function describeField(el, role, kind) {
  const source = kind ? sourceOf(el) : el;
  const label = labelOfField(el, source);
  const name = withoutMarks(label);
  const value = valueOf(el, kind);
  return {
    name,
    hints: hintsOf(el, name, source),
    description: helpOf(el),
    input_type: kind || (el.localName === "input" ? el.type : el.matches("select,textarea") ? el.localName : ""),
    value: value.length > MAX_VALUE ? `${value.slice(0, MAX_VALUE)}…` : value,
    options: role === "combobox" || role === "listbox" ? optionsOf(el).slice(0, MAX_OPTIONS) : undefined,
    multiple: el.multiple || attr(el, "aria-multiselectable") === "true",
    required: source.required || attr(el, "aria-required") === "true" || /^\*|\*[\s:]*$/.test(label) ||
      Boolean(source.labels?.[0]?.classList.contains("required")),
    // A date picker's field is read-only to the keyboard alone.
    readonly: (el.readOnly && !isPicker(el) && role !== "combobox") || attr(el, "aria-readonly") === "true",
    error: errorOf(el),
  };
}

const isPicker = (el) => /date|pick|calendar/i.test(`${attr(el, "class")} ${attr(el, "aria-haspopup")}`) || Boolean(calendarOf(el));

/** How to give a day to a calendar that writes it into its field in a format of its own. */
function calendarOf(el) {
  const own = el._flatpickr || (el.previousElementSibling?._flatpickr?.altInput === el && el.previousElementSibling._flatpickr);
  if (own) return (day) => own.setDate(day, true);
  const field = el.ownerDocument.defaultView.jQuery?.(el);
  return field?.datepicker && field.data("datepicker") ? (day) => field.datepicker("setDate", day).trigger("change") : null;
}

const isTicked = (el) => (el.matches("input[type=checkbox],input[type=radio]") ? el.checked : attr(el, "aria-checked") === "true");

function describeTick(el) {
  const name = withoutMarks((el.localName !== "input" && nameOfButton(el)) || labelOfField(el, el));
  const inList = el.closest("tr,li");
  return {
    name,
    hints: hintsOf(el, name),
    input_type: el.localName === "input" ? el.type : "",
    checked: isTicked(el),
    required: el.required || attr(el, "aria-required") === "true",
    error: inList && !refusedByBrowser.has(el) ? "" : errorOf(el),
  };
}

function describeButton(el) {
  const name = nameOfButton(el);
  const submits = el.form && (el.type === "submit" || el.type === "image");
  const method = submits && (attr(el, "formmethod") || attr(el.form, "method")).toLowerCase();
  const current = attr(el, "aria-current");
  const pressed = attr(el, "aria-pressed");
  return {
    name,
    hints: hintsOf(el, name),
    description: tidy(byIds(el, "aria-describedby").map(textOf).join(" ")).slice(0, NAME_LENGTH),
    href: typeof el.href === "string" && !el.href.startsWith("javascript:") ? el.href : "",
    submits: submits ? (method === "get" || (!method && isSearchForm(el.form)) ? "get" : "post") : "",
    sorted: el.closest("[aria-sort]")?.getAttribute("aria-sort").match(/^(?:a|de)scending$/)?.[0],
    checked: pressed ? pressed === "true" : undefined,
    selected: attr(el, "aria-selected") === "true" || (current !== "" && current !== "false") ||
      /\b(?:active|current|selected)\b/.test(`${classesOf(el)} ${el.parentElement?.localName === "li" ? classesOf(el.parentElement) : ""}`),
  };
}

/** A form with no method is a search if it says where it goes or looks like one. Else a script sends it. */
function isSearchForm(form) {
  return attr(form, "role") === "search" || /search|filter/.test(markupWords(form)) || attr(form, "action").length > 1 ||
    Boolean(form.querySelector("[type=search],[name=q],[name=query],[name=search]"));
}

/** A link with an address may still only open a dialog or a drop-down. */
const opensPanel = (el) => el.localName === "a" && /^(?:modal|collapse|dropdown)$/.test(attr(el, "data-toggle") || attr(el, "data-bs-toggle"));

function describeControl(el, role, kind) {
  const control = FIELD_ROLES.has(role) ? describeField(el, role, kind) : TICKED_ROLES.has(role) ? describeTick(el) : describeButton(el);
  const expanded = el.localName === "summary" ? String(el.parentElement.open) : attr(el, "aria-expanded") || (opensPanel(el) ? "false" : "");
  if (expanded) control.expanded = expanded === "true";
  control.disabled = el.matches(":disabled,[aria-disabled=true],a.disabled,.disabled>a");
  for (const key in control) if (!control[key] && key !== "checked" && key !== "expanded") control[key] = undefined;
  return Object.assign(control, { ref: refOf(el), role });
}
