// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */

/**
 * An element, as in `el("button.primary", {onclick: go, disabled: false}, "Go")`.
 * @param {string} name a tag, with any classes after dots
 * @param {Record<string, any>} [attributes] `on…` adds a listener; `vars` sets CSS properties
 * @param {...Child} children
 */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElement(tag), classes, attributes, children);
}

/** As `el`, for SVG. */
export function svg(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/** Replaces all that an element holds. */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

function nodes(children) {
  return children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);
}

function dress(element, classes, attributes, children) {
  element.classList.add(...classes.filter(Boolean));
  fill(element, ...children);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else if (key === "vars") Object.entries(value).forEach(([name, each]) => element.style.setProperty(name, each));
    else if (key === "value") element.value = value;
    else element.setAttribute(key, value === true && !key.startsWith("aria-") ? "" : value);
  }
  return element;
}
