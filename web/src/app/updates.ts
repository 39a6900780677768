// The copy that works offline, and news of a later version.

import { announce } from "../ui/overlays";

function offer(worker: ServiceWorker): void {
  const action = { name: "Reload", act: () => worker.postMessage("take over") };
  announce("version", { text: "A new version of Lucena is ready.", action });
}

export async function workOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  // Every tab changes at once, so that versions are never mixed. All that they hold is in the store or the address.
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  const registration = await serviceWorker.register("offline.js");
  const offerIfWaiting = () => registration.waiting && registration.active && offer(registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.addEventListener("updatefound", watch);
  watch();
  offerIfWaiting();
  // An installed app may stay open for weeks.
  addEventListener("visibilitychange", () => document.hidden || void registration.update().catch(() => undefined));
}
