// The whole page is drawn from the state. Whatever changes the state asks for it to be drawn again.

const BACKGROUND_MILLISECONDS = 120;

let draw: () => void = () => undefined;
let isAsked = false;
let timer: number | undefined;

export function drawWith(drawPage: () => void): void {
  draw = drawPage;
  redraw();
}

/** Draws before the browser next paints. Every event listener in a view calls it. */
export function redraw(): void {
  if (isAsked) return;
  isAsked = true;
  queueMicrotask(() => {
    isAsked = false;
    draw();
  });
}

/** For news that comes many times a second, such as an engine's progress. */
export function redrawSoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    redraw();
  }, BACKGROUND_MILLISECONDS);
}
