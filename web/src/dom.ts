// Strings become text nodes here, so nothing in a game can become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | false | undefined>;

const SVG = "http://www.w3.org/2000/svg";

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

function dress<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(dress(document.createElementNS(SVG, tag), attributes), ...children);
}

export function button(text: Child, act: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", act);
  return element;
}

export const faint = (text: string) => html("span", { class: "faint" }, text);

/** A list to choose from, which gives the arrow keys back to the board after each choice. */
export function picker(label: string, names: string[], choose: (index: number) => void): HTMLSelectElement {
  const select = html("select", { "aria-label": label }, ...names.map((name) => html("option", {}, name)));
  select.addEventListener("change", () => {
    select.blur();
    choose(select.selectedIndex);
  });
  return select;
}
