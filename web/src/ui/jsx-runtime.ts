// Turns JSX into snabbdom's virtual nodes. Strings become text nodes, so nothing in a game can become markup.

import { type Hooks, type VNode, type VNodeData, h, vnode } from "snabbdom";

import { redraw } from "./redraw";

export type Child = VNode | string | number | false | null | undefined | Child[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };

interface Attributes extends Listeners {
  children?: Child;
  hook?: Hooks;
  [name: string]: unknown;
}

// eslint-disable-next-line @typescript-eslint/no-namespace -- TypeScript looks for the types of JSX here.
export declare namespace JSX {
  type Element = VNode;
  type ElementType = string | ((properties: never) => Child);
  type IntrinsicElements = Record<string, Attributes>;
  interface IntrinsicAttributes {
    key?: string | number;
  }
  interface ElementChildrenAttribute {
    children: unknown;
  }
}

/** What the user changes is set on the element, since its attribute is only the first value. */
const PROPERTIES = new Set(["value", "checked", "selected", "innerHTML"]);

/** Each child is keyed by its place in the source, so that one that comes or goes disturbs no other. */
function flatten(child: Child, place: string): VNode[] {
  if (Array.isArray(child)) {
    const ownKey = (item: Child) => (item && typeof item === "object" && "key" in item ? item.key : undefined);
    return child.flatMap((item, index) => flatten(item, `${place}/${String(ownKey(item) ?? index)}`));
  }
  if (child === false || child === null || child === undefined || child === "") return [];
  if (typeof child === "object") return [{ ...child, key: place + String(child.key ?? "") }];
  return [vnode(undefined, { key: place }, undefined, String(child), undefined)];
}

function element(tag: string, { children, hook, ...attributes }: Attributes): VNode {
  const data = { attrs: {}, props: {}, on: {}, hook } satisfies VNodeData;
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("on")) {
      const listener = (event: Event) => {
        (value as (event: Event) => void)(event);
        redraw();
      };
      Object.assign(data.on, { [name.slice(2)]: listener });
    } else if (PROPERTIES.has(name)) {
      Object.assign(data.props, { [name]: value });
    } else {
      const isSpeltOut = name.startsWith("aria-") && typeof value === "boolean";
      Object.assign(data.attrs, { [name]: isSpeltOut ? String(value) : value });
    }
  }
  return h(tag, data, flatten(children, ""));
}

export function jsx(type: string | ((properties: Attributes) => Child), attributes: Attributes, key?: string): Child {
  const made = typeof type === "string" ? element(type, attributes) : type(attributes);
  const canHaveKey = made && typeof made === "object" && !Array.isArray(made);
  return canHaveKey && key !== undefined ? { ...made, key } : made;
}

export const jsxs = jsx;
export const Fragment = ({ children }: { children?: Child }) => children;
