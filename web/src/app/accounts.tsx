// Fetching a person's games from Lichess and Chess.com. Only the name leaves the device.

import { CloudDownload } from "lucide-static";

import { importGames } from "../../../bindings/wasm/js/index";
import { tell } from "../ui/overlays";
import { Button, Choice, Select, valueOf } from "../ui/widgets";
import { type Added, addGames } from "./library";
import type { Account, Site } from "./records";
import { store } from "./store";

export const SITE_NAMES = { lichess: "Lichess", chesscom: "Chess.com" };
const AMOUNTS = [
  [50, "Last 50"],
  [200, "Last 200"],
  [1000, "Last 1,000"],
  [undefined, "All"],
] as const;
/** A game that was being played during the last fetch began before it. */
const OVERLAP_MILLISECONDS = 24 * 3600_000;
const BATCH_MILLISECONDS = 1000;

const form = { site: "lichess" as Site, name: "", last: AMOUNTS[0][0] as number | undefined };

/** The build writes them into the page, which may connect to nothing else. */
const addressOf = (site: Site) => document.querySelector<HTMLMetaElement>(`meta[name=${site}]`)?.content;

/** The games are stored as they come, so a fetch that is cut off loses none. */
async function fetchGames(source: string, added: Added, limits: Pick<Account, "since" | "last"> = {}): Promise<void> {
  const urls = { lichess: addressOf("lichess"), chesscom: addressOf("chesscom") };
  const { signal } = (added.abort ??= new AbortController());
  const onWarning = (warning: string) => {
    added.remarks.push(warning);
    tell(warning);
  };
  const batch: string[] = [];
  let stored = performance.now();
  try {
    for await (const pgn of importGames(source, { ...limits, urls, signal, onWarning })) {
      batch.push(pgn);
      if (performance.now() - stored < BATCH_MILLISECONDS) continue;
      await addGames(batch.splice(0).join(""), added);
      stored = performance.now();
    }
  } finally {
    if (batch.length > 0) await addGames(batch.join(""), added);
  }
}

const isSameAccount = (a: Account, b: Account) => a.site === b.site && a.name.toLowerCase() === b.name.toLowerCase();

export const forgetAccount = (account: Account) =>
  store.changeSetting("accounts", (all) => all?.filter((other) => !isSameAccount(other, account)));

const rememberAccount = (account: Account) =>
  store.changeSetting("accounts", (all = []) =>
    all.some((other) => isSameAccount(other, account))
      ? all.map((other) => (isSameAccount(other, account) ? account : other))
      : [...all, account],
  );

async function fetchAccount(account: Account, added: Added): Promise<void> {
  const { site, name, since, last } = account;
  const began = Date.now();
  await fetchGames(`${site}:${name}`, added, { since, last });
  await rememberAccount({ site, name, since: began - OVERLAP_MILLISECONDS });
}

/** One account's failure does not hold up the others. */
export async function fetchNewGames(added: Added): Promise<void> {
  for (const account of store.setting("accounts") ?? [])
    await fetchAccount(account, added).catch((error: unknown) => added.fail(error));
}

export const isLink = (text: string) => /^(https?:\/\/)?(www\.)?(lichess\.org|chess\.com)\/\S+$/i.test(text.trim());
export const fetchLink = (link: string, added: Added) => fetchGames(link, added);

/** `add` shows the work that it is given. */
export function AccountForm({ add }: { add: (work: (added: Added) => Promise<void>) => Promise<Added> }) {
  const submit = (event?: Event) => {
    event?.preventDefault();
    const { site, last } = form;
    const name = form.name.trim().replace(/^@/, "");
    if (!name) return;
    void add((added) => (isLink(name) ? fetchLink(name, added) : fetchAccount({ site, name, last }, added))).then(
      ({ faults }) => faults.length === 0 && (form.name = ""),
    );
  };
  return (
    <form class="account" onsubmit={submit}>
      <Choice
        label="Site"
        options={Object.entries(SITE_NAMES) as [Site, string][]}
        value={form.site}
        choose={(site) => (form.site = site)}
      />
      <input
        aria-label="User name"
        placeholder="Your user name"
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
        enterkeyhint="go"
        value={form.name}
        oninput={(event) => (form.name = valueOf(event))}
      />
      <Select label="How many games" options={AMOUNTS} value={form.last} choose={(last) => (form.last = last)} />
      <Button
        class="primary"
        icon={CloudDownload}
        act={() => (form.name.trim() ? submit() : document.querySelector<HTMLElement>(".account input")?.focus())}
      >
        Get my games
      </Button>
    </form>
  );
}
