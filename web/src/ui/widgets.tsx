// The small parts that every screen is made of.

import { ArrowLeft } from "lucide-static";

import { type Place, linkTo, visit } from "./address";
import type { Child } from "./jsx-runtime";
import { shortcut } from "./keys";

/** `svg` is one of Lucide's icons, and never a user's text. */
export const Icon = ({ svg }: { svg: string }) => <span class="icon" aria-hidden innerHTML={svg} />;

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

export const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

interface ButtonProperties {
  act: () => unknown;
  /** The name of a button that shows only an icon. */
  label?: string;
  icon?: string;
  class?: string | false;
  shortcut?: string;
  isDisabled?: boolean;
  isPressed?: boolean;
  children?: Child;
}

export function Button({
  act,
  label,
  icon,
  shortcut: key,
  isDisabled,
  isPressed,
  children,
  ...rest
}: ButtonProperties) {
  // A button that is really disabled drops the focus, as Forward would at the end of a game.
  const press = () => !isDisabled && act();
  if (key) shortcut(key, press);
  const keyName = key?.length === 1 ? key.toUpperCase() : key?.replace("Arrow", "");
  return (
    <button
      type="button"
      class={classes("button", label && "square", rest.class)}
      aria-label={label}
      aria-disabled={isDisabled}
      aria-pressed={isPressed}
      aria-keyshortcuts={key}
      title={keyName ? `${label ?? "Key"}: ${keyName}` : label}
      onclick={press}
    >
      {icon && <Icon svg={icon} />}
      {children}
    </button>
  );
}

interface LinkProperties {
  to: Place;
  class?: string;
  label?: string;
  isCurrent?: boolean;
  children?: Child;
}

export function Link({ to, label, isCurrent, children, ...rest }: LinkProperties) {
  // In a notebook's frame, following the link itself would load the notebook.
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(to);
  };
  return (
    <a
      href={linkTo(to)}
      class={rest.class}
      aria-label={label}
      aria-current={isCurrent ? "page" : undefined}
      onclick={follow}
    >
      {children}
    </a>
  );
}

export interface WayBack {
  to: Place;
  label: string;
}

export const BackLink = ({ to, label }: WayBack) => (
  <Link to={to} label={label} class="button square plain back">
    <Icon svg={ArrowLeft} />
  </Link>
);

interface Options<Value> {
  label: string;
  options: readonly (readonly [value: Value, name: string])[];
  value: Value;
  choose: (value: Value) => void;
}

export function Select<Value>({ label, options, value, choose }: Options<Value>) {
  const change = (event: Event) => {
    const option = options[(event.target as HTMLSelectElement).selectedIndex];
    if (option) choose(option[0]);
  };
  return (
    <select aria-label={label} onchange={change}>
      {options.map(([other, name]) => (
        <option key={name} selected={other === value}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A few options side by side. */
export function Choice<Value>({ label, options, value, choose }: Options<Value>) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([other, name]) => (
        <Button isPressed={other === value} act={() => choose(other)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

export const Field = ({ name, children }: { name: string; children: Child }) => (
  <div class="field">
    <span>{name}</span>
    {children}
  </div>
);

/** What is under way, with how far it has come if that is known. */
export const Working = ({ text, share }: { text: string; share?: number | undefined }) => (
  <div class="working">
    <span>{text}</span>
    <div
      class={classes("meter", share === undefined && "endless")}
      role="progressbar"
      aria-label={text}
      aria-valuenow={share === undefined ? undefined : Math.round(100 * share)}
    >
      <i style={share === undefined ? undefined : `width: ${100 * share}%`} />
    </div>
  </div>
);

interface SheetProperties {
  title: string;
  back?: WayBack | undefined;
  tools?: Child;
  children?: Child;
}

/** How far each sheet was scrolled, for coming back to it. */
const scrolls = new Map<string, number>();

/** A screen that has no board, and scrolls. */
export function Sheet({ title, back, tools, children }: SheetProperties) {
  document.title = title === "Lucena" ? title : `${title} · Lucena`;
  const hook = {
    insert: ({ elm }: { elm: Node | undefined }) => {
      const sheet = elm as HTMLElement;
      sheet.scrollTop = scrolls.get(title) ?? 0;
      sheet.addEventListener("scroll", () => scrolls.set(title, sheet.scrollTop), { passive: true });
    },
  };
  return (
    <main key={title} class="sheet" tabindex={0} hook={hook}>
      <header>
        {back && <BackLink {...back} />}
        <h1>{title}</h1>
        {tools}
      </header>
      {children}
    </main>
  );
}

export const Empty = ({ icon, title, children }: { icon: string; title: string; children?: Child }) => (
  <div class="empty">
    <Icon svg={icon} />
    <h2>{title}</h2>
    {children}
  </div>
);
