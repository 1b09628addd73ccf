// The server's JSON, as far as the page reads it. docs/web.md describes the routes.

export type Request = Record<string, unknown>;

/** The cell that a tile leaves, and the one that it enters. */
export type Step = number[];

export interface Move {
  cost: number;
  steps: Step[];
}

export interface Layout {
  lattice: "square" | "hex" | "hop";
  rows: number;
  columns: number;
  /** The row and column of each cell. */
  cells: number[][];
}

export interface Puzzle extends Layout {
  board: string;
  drawing: string;
  tiles: number[];
  cost: number;
  solved: boolean;
  moves: Move[];
  goal: string | null;
  goal_tiles: number[] | null;
  goal_name: string | null;
  goal_is_default: boolean;
  named_goals: string[];
  solvable: boolean;
  reason: string | null;
  reachable_goals: string[];
  states: number | null;
  shape: string | null;
  description: string;
  metric: string;
  max_hop: number;
  hop_cost: string;
  heuristics: string[];
}

export interface Outcome {
  status: "solved" | "unsolvable" | "limit" | "invalid";
  reason: string | null;
  cost: number | null;
  length: number | null;
  optimal: boolean;
  lower_bound: number | null;
  steps: Step[] | null;
  algorithm: string | null;
  heuristic: string | null;
  expanded: number;
  seconds: number;
  table_seconds: number;
}

export interface Progress {
  best: number | null;
  lower_bound: number | null;
  expanded: number;
  building: number | null;
  seconds: number;
  notices: string[];
}

export interface RecordedNode {
  id: number;
  parent: number | null;
  board: string;
  g: number;
  h: number;
  expanded: number | null;
  on_path: boolean;
  fate: string;
  steps: Step[];
  priority: number | null;
  rank: number;
  made_at: number;
  dropped_at: number | null;
  round: number;
  limit: number | null;
  backward: boolean;
}

export interface Tree extends Outcome {
  nodes: RecordedNode[];
  omitted: number;
}

/** A node ready to draw. It has no `h` when the algorithm uses none. */
export interface TreeNode extends Omit<RecordedNode, "h"> {
  h: number | null;
  tiles: number[];
}

export interface Tightness {
  distance: number;
  min: number;
  mean: number;
  max: number;
}

export interface Audit {
  exhaustive: boolean;
  states: number;
  moves: number;
  overestimated: number;
  admissible: boolean | null;
  consistent: boolean | null;
  counterexample: { board: string; h: number; optimum: number; steps: Step[] } | null;
  inconsistency: { from: string; to: string; h_from: number; h_to: number; cost: number } | null;
  heuristic: string;
  tightness: Tightness[];
  reason: string | null;
}

export interface Routes {
  puzzle: Puzzle;
  generate: { boards: string[] };
  solve: Outcome;
  /** With `format: "svg"`, only the picture comes. */
  tree: Tree & { svg?: string };
  compare: Outcome[];
  audit: Audit;
}
