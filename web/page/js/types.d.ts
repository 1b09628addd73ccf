// The library's JSON, as far as the page reads it. docs/routes.md describes the routes.

export type Request = Record<string, unknown>;

/** The cell that a tile leaves, and the one that it enters. */
export type Step = number[];

export interface Move {
  cost: number;
  steps: Step[];
}

export interface Layout {
  lattice: "square" | "hex" | "hop" | "tray";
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
  goal_tiles: (number | null)[] | null;
  goal_name: string | null;
  goal_is_default: boolean;
  named_goals: string[];
  solvable: boolean | null;
  reason: string | null;
  reachable_goals: string[];
  states: number | null;
  shape: string | null;
  description: string;
  puzzle: string;
  metric: string;
  /** The default comes first. */
  metrics: string[];
  tile_cost: string;
  max_hop: number;
  hop_cost: string;
  heuristics: string[];
  has_own_goal: boolean;
  notices: string[];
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
  generated: number;
  max_frontier: number | null;
  count?: number | null;
  solutions?: Step[][];
}

export interface Path {
  cost: number;
  steps: Step[];
  /** Its text in each notation that can say it. */
  written: Record<string, string>;
}

export interface Check {
  verdict: string;
  reason: string | null;
  solves: boolean;
  cost: number | null;
  first_illegal: number | null;
  first_wasted: number | null;
  false_claims: string[];
  steps: Step[];
}

export interface Progress {
  best: number | null;
  lower_bound: number | null;
  expanded: number;
  building: number | null;
  seconds: number;
  notices: string[];
  path?: Path;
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
  move: string | null;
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

/** A node ready to draw. */
export interface TreeNode extends RecordedNode {
  depth: number;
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
  path: Path & { solves: boolean };
  solve: Outcome & { written?: Path["written"] | null };
  check: Check;
  /** With `format: "trace"`, only the trace comes. */
  tree: Tree & { trace?: string };
  compare: Outcome[];
  audit: Audit;
}

/** Takes a request as JSON, and gives its answer or its error. */
export type Backend = (
  route: string,
  body: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<{ error?: string }>;

export interface ToWorker {
  module: WebAssembly.Module;
  tables: Map<string, Blob>;
  route: string;
  body: string;
}

export type FromWorker = { line: string } | { name: string; table: Blob } | { fault: string };

/** What the WebAssembly module exports. */
export type Library = {
  memory: WebAssembly.Memory;
  allocate(length: number): number;
  answer(...routeAndBody: number[]): void;
};

declare global {
  /** Only workers have it, and TypeScript cannot check a worker and a page together. */
  class FileReaderSync {
    readAsArrayBuffer(blob: Blob): ArrayBuffer;
  }
}
