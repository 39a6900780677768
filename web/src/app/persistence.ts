// Whether the browser has promised to keep the store. Without that, Safari deletes it after a week away.

import { redraw } from "../ui/redraw";

interface InstallPrompt extends Event {
  prompt(): Promise<void>;
}

export const persistence: { isPromised?: boolean; install?: (() => Promise<void>) | undefined } = {};

function learn(answer: Promise<boolean>): void {
  void answer
    .catch(() => false)
    .then((isPromised) => {
      persistence.isPromised = isPromised;
      redraw();
    });
}

let hasAsked = false;

/** Firefox asks the user, so this waits until there is something to keep. */
export function askToPersist(): void {
  if (isSecureContext && !hasAsked) learn(navigator.storage.persist());
  hasAsked = true;
}

learn(isSecureContext ? navigator.storage.persisted() : Promise.resolve(false));

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  persistence.install = () => {
    persistence.install = undefined;
    return (event as InstallPrompt).prompt();
  };
  redraw();
});
addEventListener("appinstalled", () => learn(navigator.storage.persist()));
