// White's winning chances, move by move.

import type { Assessment } from "../model";
import type { TreeNode } from "./tree";

/** How far beside an error's dot, in pixels, a tap still means that error. */
const REACH = 14;

interface Properties {
  /** For the start and for each move. While a review is under way, some are missing. */
  assessments: (Assessment | undefined)[];
  plies: number;
  errors: TreeNode[];
  current?: number;
  open?: (ply: number) => void;
}

export function Graph({ assessments, plies, errors, current, open }: Properties) {
  const height = (ply: number) => 92 - 0.84 * (assessments[ply]?.chances ?? 50);
  const across = (ply: number) => `${(100 * ply) / plies}%`;
  const known = assessments.flatMap((assessment, ply) => (assessment ? [ply] : []));
  const outline = `M${known[0] ?? 0} 100${known.map((ply) => `L${ply} ${height(ply)}`).join("")}V100z`;
  const tap = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const pixelsTo = (ply: number) => Math.abs(left + (width * ply) / plies - clientX);
    const near = errors.map(({ ply }) => ply).filter((ply) => pixelsTo(ply) <= REACH);
    open?.(near.sort((a, b) => pixelsTo(a) - pixelsTo(b))[0] ?? Math.round(((clientX - left) / width) * plies));
  };
  return (
    <div class="graph" role="img" aria-label="White's winning chances, move by move" onclick={tap}>
      <svg viewBox={`0 0 ${plies} 100`} preserveAspectRatio="none">
        <rect x={known[0] ?? 0} width={(known.at(-1) ?? 0) - (known[0] ?? 0)} height={100} />
        <path d={outline} />
      </svg>
      <i class="level" />
      {current !== undefined && <i class="cursor" style={`left: ${across(current)}`} />}
      {errors.map(({ ply, verdict }) => (
        <i class={`dot ${verdict?.judgement ?? ""}`} style={`left: ${across(ply)}; top: ${height(ply)}%`} />
      ))}
    </div>
  );
}
