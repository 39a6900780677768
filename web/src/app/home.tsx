// The first screen: a welcome, and later the user's games.

import {
  ClipboardPaste,
  Download,
  Dumbbell,
  EllipsisVertical,
  Lightbulb,
  Pause,
  Play,
  Plus,
  RefreshCw,
  X,
  RotateCcw,
  Settings,
  ShieldAlert,
  Trash2,
  TrendingUp,
} from "lucide-static";

import { GameList } from "../games";
import { type Action, confirm, openMenu } from "../ui/overlays";
import { Button, Icon, Link, Sheet, Working } from "../ui/widgets";
import { players, plural, titleOf } from "../words";
import { AccountForm, fetchNewGames } from "./accounts";
import { add, addSample, additions, openPasteDialogue } from "./adding";
import { deleteGames, saveAsPgn } from "./library";
import { persistence } from "./persistence";
import { ownSides } from "./player";
import type { Summary } from "./records";
import { reviews } from "./reviews";
import { store } from "./store";

const PROMISES = [
  { icon: Lightbulb, title: "See why", text: "Each error gets a reason in plain words, and the lines that show it." },
  { icon: TrendingUp, title: "Find your habits", text: "Over many games it names what costs you most." },
  { icon: Dumbbell, title: "Practise", text: "Your own errors come back until you get them right." },
];

export function askToDelete(game: Summary, then?: () => void): Action {
  const act = () => {
    then?.();
    return deleteGames([game.id]);
  };
  const detail = `${titleOf(game)} goes from this device, with its review and your notes.`;
  return {
    name: "Delete the game",
    icon: Trash2,
    act: () => confirm("Delete this game?", detail, { name: "Delete", act }),
  };
}

const SettingsLink = () => (
  <Link to={{ tab: "settings" }} label="Settings" class="button square plain">
    <Icon svg={Settings} />
  </Link>
);

const Welcome = () => (
  <Sheet title="Lucena" tools={<SettingsLink />}>
    <div class="welcome">
      <h2>A chess coach that tells you why</h2>
      <p>It reviews your games for free, on your own device.</p>
      <div class="card">
        <AccountForm add={add} />
      </div>
      <div class="actions">
        <Button icon={Play} act={addSample}>
          See a sample game
        </Button>
        <Button icon={ClipboardPaste} act={openPasteDialogue}>
          Paste or open games
        </Button>
      </div>
      <ul>
        {PROMISES.map(({ icon, title, text }) => (
          <li>
            <Icon svg={icon} />
            <h3>{title}</h3>
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </div>
  </Sheet>
);

export function ReviewProgress() {
  const { waiting, finished, partlyFinished, isPaused } = reviews;
  const text = isPaused ? `${plural(waiting, "review")} paused` : `Reviewing: ${plural(waiting, "game")} to go`;
  return (
    waiting > 0 && (
      <div class="status">
        <Working text={text} share={(finished + partlyFinished) / (finished + waiting)} />
        <Button
          class="plain"
          icon={isPaused ? Play : Pause}
          label={isPaused ? "Go on reviewing" : "Pause the reviews"}
          act={() => reviews.pause(!isPaused)}
        />
      </div>
    )
  );
}

export function Home() {
  const { games } = store;
  if (games.length === 0 && additions.size === 0) return <Welcome />;
  const sideOf = ownSides();
  const rowOf = (game: Summary) => {
    const menu = () =>
      openMenu(players(game.tags), [
        reviews.failures.has(game.id) && {
          name: "Try the review again",
          icon: RotateCcw,
          act: () => reviews.again(game.id),
        },
        { name: "Save as PGN", icon: Download, act: () => saveAsPgn(players(game.tags), [game]) },
        askToDelete(game),
      ]);
    return {
      to: { game: game.id },
      side: sideOf(game),
      state: reviews.pending(game.id)?.text,
      tools: <Button class="plain" icon={EllipsisVertical} label={`More for ${players(game.tags)}`} act={menu} />,
    };
  };
  return (
    <Sheet
      title="Games"
      tools={[
        store.setting("accounts")?.length ? (
          <Button
            class="primary"
            icon={RefreshCw}
            label="Get new games"
            isDisabled={additions.size > 0}
            act={() => add(fetchNewGames)}
          />
        ) : undefined,
        <Button class={!store.setting("accounts")?.length && "primary"} icon={Plus} act={openPasteDialogue}>
          Add games
        </Button>,
        <SettingsLink />,
      ]}
    >
      {[...additions].map(({ ids, abort }) => (
        <div class="status">
          <Working text={ids.length > 0 ? `Adding games: ${ids.length} so far` : "Adding games"} />
          {abort && <Button class="plain" icon={X} label="Stop" act={() => abort.abort()} />}
        </div>
      ))}
      <ReviewProgress />
      <GameList games={games} rowOf={rowOf} />
      {persistence.isPromised === false && games.length > 0 && (
        <Link to={{ tab: "settings" }} class="notice">
          <Icon svg={ShieldAlert} />
          <span>
            This browser has not promised to keep your games. <u>Install the app or save a backup.</u>
          </span>
        </Link>
      )}
    </Sheet>
  );
}
