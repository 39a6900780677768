// Puts a view on the page, and keeps the page in step with it.

import { type VNode, attributesModule, eventListenersModule, htmlDomApi, init, propsModule } from "snabbdom";

import type { Child } from "./jsx-runtime";
import { forgetShortcuts } from "./keys";
import { Overlays } from "./overlays";
import { drawWith } from "./redraw";

/**
 * Snabbdom moves an element back past those that it is about to remove, and a moved element loses the focus, its
 * scroll and a click that has begun. Moving the others forward gives the same order.
 */
function insertBefore(parent: Node, node: Node, next: Node | null): void {
  const isMovingBack =
    node.parentNode === parent && next?.compareDocumentPosition(node) === Node.DOCUMENT_POSITION_FOLLOWING;
  if (!isMovingBack) {
    parent.insertBefore(node, next);
    return;
  }
  for (let passed = node.previousSibling; passed; passed = node.previousSibling) {
    parent.insertBefore(passed, node.nextSibling);
    if (passed === next) break;
  }
}

const patch = init([attributesModule, propsModule, eventListenersModule], { ...htmlDomApi, insertBefore });

export function mount(view: () => Child): void {
  let shown: VNode | Element = document.body.insertBefore(document.createElement("div"), document.body.firstChild);
  drawWith(() => {
    const focused = document.activeElement;
    forgetShortcuts();
    shown = patch(
      shown,
      <div>
        {view()}
        <Overlays />
      </div>,
    );
    // When the control that was used has gone, the keyboard goes on from what has taken its place.
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      (document.querySelector<HTMLElement>(".note") ?? document.querySelector("main"))?.focus({ preventScroll: true });
    }
  });
}
