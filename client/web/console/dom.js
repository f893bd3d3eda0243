// The page's elements. Text only ever enters them as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Leaves the same text alone, which keeps a selection and spares a screen reader.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLElement} list
 * @param {string[][]} facts Names and values. One with no value is left out.
 */
export function showFacts(list, facts) {
  const shown = facts.filter(([, value]) => value);
  if (list.textContent === shown.flat().join("")) return;
  list.replaceChildren(
    ...shown.map(([name, value]) => make("div", make("dt", name), make("dd", value))),
  );
}
