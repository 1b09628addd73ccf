// Making and finding elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * The element that `selector` finds, which must be of the given type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Handles a form in the page instead of sending it.
 * @param {string} id
 * @param {(fields: Record<string, string>) => void} handle
 */
export function onSubmit(id, handle) {
  const form = find(`#${id}`, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
  });
}

/**
 * Greys a button out. A truly disabled one would drop the keyboard's focus.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/**
 * Writes a message with a bold opening; with no words, clears it.
 * @param {HTMLElement} note
 * @param {"good" | "open" | "bad" | ""} tone
 */
export function say(note, tone = "", opening = "", rest = "") {
  note.dataset.tone = tone;
  note.replaceChildren(...(opening ? [html("strong", {}, opening), " "] : []), ...(rest ? [rest] : []));
}

/**
 * @param {HTMLElement} list
 * @param {Record<string, string>} figures
 */
export function showFigures(list, figures) {
  const entry = (/** @type {[string, string]} */ [name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value));
  list.replaceChildren(...Object.entries(figures).map(entry));
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen If it is not among them, the first is.
 */
export function offerChoices(select, choices, chosen) {
  select.replaceChildren(...choices.map(([value, text]) => html("option", { value }, text)));
  select.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === chosen),
  );
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
