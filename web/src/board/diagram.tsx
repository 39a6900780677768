// A picture of a position, for cards and for paper.

import { read } from "@lichess-org/chessground/fen";
import type { Key } from "@lichess-org/chessground/types";
import { key2pos } from "@lichess-org/chessground/util";

import type { Color } from "../model";
import type { Arrow } from "./arrows";

export const PieceImage = ({ color, role }: { color: Color; role: string }) => (
  <span class="cg-wrap piece-image">
    <piece class={`${color} ${role}`} />
  </span>
);

/** In squares from the top left of the board. */
export function cornerOf(square: Key, orientation: Color): { x: number; y: number } {
  const [file, rank] = key2pos(square);
  return orientation === "white" ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

export function Diagram({ fen, orientation, arrows = [] }: { fen: string; orientation: Color; arrows?: Arrow[] }) {
  const corner = (square: Key) => cornerOf(square, orientation);
  const arrow = ({ from, to, brush }: Arrow) => {
    const start = corner(from);
    const end = corner(to);
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const outline = `M0 -.1H${length - 0.45}v-.2l.45 .3l-.45 .3v-.2H0z`;
    return (
      <path class={brush} d={outline} transform={`translate(${start.x + 0.5} ${start.y + 0.5}) rotate(${degrees})`} />
    );
  };
  return (
    <div class="cg-wrap diagram" role="img" aria-label={fen}>
      {[...read(fen)].map(([square, { color, role }]) => (
        <piece
          class={`${color} ${role}`}
          style={`left: ${12.5 * corner(square).x}%; top: ${12.5 * corner(square).y}%`}
        />
      ))}
      <svg viewBox="0 0 8 8">{arrows.map(arrow)}</svg>
    </div>
  );
}
