"use strict";

const SIGNS = { only_move: "!", sound: "", inaccuracy: "?!", mistake: "?", blunder: "??" };
const $ = (id) => document.getElementById(id);

// `ply` counts the moves on the board. `branch` is a line being shown instead of the last of them.
const view = { game: null, ply: 0, branch: null, flipped: false };

// Strings become text nodes, so nothing in a game can become markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("board").namespaceURI, tag), attributes, children);

const moveAt = (ply) => view.game.moves[ply - 1] ?? view.game;
const isByBlack = (move) => move.fen.split(" ")[1] === "w";
const numberOf = (move) => Number(move.fen.split(" ")[5]) - (isByBlack(move) ? 1 : 0);
const numbered = (move) => `${numberOf(move)}${isByBlack(move) ? "…" : "."} ${move.san}`;
const signOf = (move) => SIGNS[move.judgement] ?? "";

function score({ cp, mate }) {
  if (mate === undefined) return (cp > 0 ? "+" : "") + (cp / 100).toFixed(2);
  return mate === 0 ? "checkmate" : `#${mate}`;
}

function moveButton(text, classes, isCurrent, onclick) {
  const button = html("button", { class: `move ${classes}` }, text);
  if (isCurrent) button.setAttribute("aria-current", "step");
  return Object.assign(button, { onclick });
}

function corner(file, rank) {
  return view.flipped ? { x: 700 - 100 * file, y: 100 * rank } : { x: 100 * file, y: 700 - 100 * rank };
}

function endsOf(move) {
  if (!move?.uci || move.uci === "0000") return [];
  return [0, 2].map((at) => corner(move.uci.charCodeAt(at) - 97, move.uci[at + 1] - 1));
}

function arrow(move, kind) {
  const [from, to] = endsOf(move);
  if (!from) return "";
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${kind}`,
    d: `M22 -8H${length - 42}v-16L${length - 4} 0L${length - 42} 24v-16H22z`,
    transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})`,
  });
}

function drawBoard() {
  const { branch } = view;
  const move = branch ? branch.moves[branch.index] : moveAt(view.ply);
  const square = (at, kind) => svg("rect", { ...at, width: 100, height: 100, class: kind });
  const [squares, labels, pieces] = [[], [], []];
  move.fen.split(" ")[0].split("/").forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => ".".repeat(gap))].forEach((letter, file) => {
      const [rank, kind] = [7 - index, letter.toLowerCase()];
      const at = corner(file, rank);
      squares.push(square(at, (file + rank) % 2 ? "light" : "dark"));
      if (at.x === 0) labels.push(svg("text", { x: 4, y: at.y + 18 }, rank + 1));
      if (at.y === 700) labels.push(svg("text", { x: at.x + 86, y: 795 }, "abcdefgh"[file]));
      if (letter !== ".") pieces.push(svg("use", { ...at, href: `#piece-${kind}`, class: letter === kind ? "black" : "white" }));
    });
  });
  const arrows = branch
    ? [arrow(branch.moves[branch.index + 1], "better")]
    : [arrow(move.reason?.better[0], "better"), arrow(move.reason?.line[1], "reply")];
  const moved = endsOf(move).map((at) => square(at, "moved"));
  $("board").replaceChildren(...squares, ...moved, ...labels, ...pieces, ...arrows);
  $("board").setAttribute("aria-label", move.fen);
}

function drawGraph() {
  const points = [view.game, ...view.game.moves];
  const x = (ply) => (600 * ply) / Math.max(points.length - 1, 1);
  const y = (move) => 116 - 1.12 * move.eval.chances;
  const dot = (move, ply) => (move.reason ? svg("circle", { cx: x(ply), cy: y(move), r: 4.5, class: move.judgement }) : "");
  $("graph").replaceChildren(
    svg("path", { class: "area", d: `M0 120${points.map((move, ply) => `L${x(ply)} ${y(move)}`).join("")}H600V120z` }),
    svg("path", { class: "level", d: "M0 60H600" }),
    svg("path", { class: "cursor", d: `M${x(view.ply)} 0V120` }),
    ...points.map(dot),
  );
}

function lineOf(name, moves) {
  const button = (move, index) => {
    const isCurrent = view.branch?.moves === moves && view.branch.index === index;
    const text = index === 0 || !isByBlack(move) ? numbered(move) : move.san;
    return moveButton(text, "", isCurrent, () => show(view.ply, { moves, index }));
  };
  return html("p", {}, html("span", { class: "faint" }, name), ...moves.map(button));
}

// Commands such as [%clk 0:03:00] are for programs.
function commentsOf(move) {
  const texts = move.comments.map((text) => text.replace(/\[%[^\]]*\]/g, "").trim());
  return texts.filter(Boolean).map((text) => html("p", { class: "comment" }, text));
}

function drawNote() {
  const move = moveAt(view.ply);
  const verdicts = [signOf(move) && move.judgement.replace("_", " "), move.missed_win && "missed win"];
  const name = [view.ply ? numbered(move) + signOf(move) : "Start", ...verdicts].filter(Boolean).join(" · ");
  const standing = ` ${score(move.eval)}, White's chances ${Math.round(move.eval.chances)}%`;
  const { reason } = move;
  $("note").replaceChildren(
    html("p", {}, html("strong", { class: move.judgement ?? "" }, name), html("span", { class: "faint" }, standing)),
    ...(reason ? [html("p", {}, reason.text), lineOf("Then", reason.line), lineOf("Best", reason.better)] : []),
    ...(move.praise ? [html("p", {}, move.praise.text), lineOf("Then", move.praise.line)] : []),
    ...commentsOf(move),
  );
}

function listMoves() {
  const { moves, accuracy, turning_points } = view.game;
  const button = (move, index, text) =>
    moveButton(text + signOf(move), `${move.judgement} ${isByBlack(move) ? "by-black" : ""}`, false, () => show(index + 1));
  $("moves").replaceChildren();
  moves.forEach((move, index) => {
    if (!isByBlack(move) || index === 0 || moves[index - 1].reason) {
      $("moves").append(html("span", { class: "number" }, numberOf(move)));
    }
    $("moves").append(button(move, index, move.san));
    if (move.reason) $("moves").append(html("p", { class: move.judgement }, html("span", {}, move.reason.text)));
  });
  const percent = (value) => (value === null ? "–" : `${Math.round(value)}%`);
  const turns = turning_points.map((index) => button(moves[index], index, numbered(moves[index])));
  $("summary").replaceChildren(
    html("p", {}, `Accuracy: White ${percent(accuracy.white)}, Black ${percent(accuracy.black)}`),
    turns.length ? html("p", {}, "Turning points:", ...turns) : "",
  );
}

function show(ply, branch = null) {
  Object.assign(view, { ply: Math.max(0, Math.min(ply, view.game.moves.length)), branch });
  drawBoard();
  drawGraph();
  drawNote();
  const list = $("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[view.ply - 1];
  current?.setAttribute("aria-current", "step");
  // Only the list scrolls: on a phone the board must stay in sight.
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 3;
}

function step(by) {
  const { ply, branch } = view;
  if (!branch) show(ply + by);
  else if (branch.index + by < 0) show(ply);
  else show(ply, { ...branch, index: Math.min(branch.index + by, branch.moves.length - 1) });
}

function showNextError() {
  const errors = view.game.moves.flatMap((move, index) => (move.reason ? [index + 1] : []));
  show(errors.find((ply) => ply > view.ply) ?? errors[0] ?? view.ply);
}

const known = (text) => (text && !text.startsWith("?") ? text.replace(/(\.\?\?)+$/, "") : "");
const titleOf = ({ tags, result }) => `${known(tags.White) || "White"} – ${known(tags.Black) || "Black"}, ${result ?? "?"}`;

function openGame(game) {
  // A joiner keeps a result from being broken at its hyphen.
  document.title = $("title").textContent = titleOf(game).replace(/-(?=[\d/]+$)/, "-\u2060");
  $("occasion").textContent = ["Event", "Site", "Date"].map((name) => known(game.tags[name])).filter(Boolean).join(", ");
  $("error").textContent = `This game cannot be read: ${game.error}`;
  $("error").hidden = !game.error;
  $("review").hidden = Boolean(game.error);
  view.game = game.error ? null : game;
  if (view.game) {
    listMoves();
    show(0);
  }
}

const ACTIONS = [
  ["first", "Home", () => show(0)],
  ["back", "ArrowLeft", () => step(-1)],
  ["forward", "ArrowRight", () => step(1)],
  ["last", "End", () => show(Infinity)],
  ["next-error", "n", showNextError],
  ["flip", "f", () => ((view.flipped = !view.flipped), drawBoard())],
];

// The games follow this script in the file.
addEventListener("DOMContentLoaded", () => {
  const sources = document.querySelectorAll('script[type="application/json"]');
  const read = (index) => JSON.parse(sources[index].textContent);
  sources.forEach((_, index) => $("games").append(html("option", {}, `${index + 1}. ${titleOf(read(index))}`)));
  $("games").hidden = sources.length < 2;
  $("games").onchange = () => openGame(read($("games").selectedIndex));
  $("graph").onclick = ({ clientX }) => {
    const { left, width } = $("graph").getBoundingClientRect();
    show(Math.round(((clientX - left) / width) * view.game.moves.length));
  };
  for (const [id, , act] of ACTIONS) $(id).onclick = act;
  addEventListener("keydown", (event) => {
    const action = ACTIONS.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
    if (!action || !view.game || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action[2]();
  });
  if (sources.length) openGame(read(0));
});
