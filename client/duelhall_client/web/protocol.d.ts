// The server's messages, for `tsc --checkJs`. A test holds these fields to duelhall_shared's.

export type Side = "X" | "O";

export interface Card { name?: string; stars?: number; values?: string[]; kind?: string; owner?: Side; badge?: string }
export interface Mark { at: string; card?: Card; guarded?: boolean; badge?: string; words?: string }
export interface Board { rows: string[]; style?: string; last?: string[]; line?: string[]; marks?: Mark[] }
export interface Item {
  label: string; detail?: string; action?: string; prefix?: string; why?: string; chosen?: boolean;
  card?: Card; art?: string[]; ink?: string;
}
export interface Meter { label: string; value: number; most: number }
export interface Panel { title: string; side?: Side; meters?: Meter[]; lines?: string[]; items?: Item[] }
export interface Sprite {
  frames: string[][]; path: [number, number, number][]; ink?: string; frame_ms?: number; loop?: boolean; until?: number;
}
export interface Stage { width: number; height: number; sprites: Sprite[]; captions?: [number, string][] }
export interface Window { title: string; lines?: string[]; items?: Item[]; stage?: Stage }
export interface Choice { key: string; label: string; detail?: string; chosen?: boolean }
export interface Tone { hz: number; ms: number; wave?: "sine" | "square" | "saw" | "noise"; to_hz?: number }
export interface Cue {
  ms?: number; banner?: string; stage?: Stage; effect?: string; waves?: string[][]; board?: Board; sound?: Tone[];
}
export interface Article { title: string; lines?: string[]; table?: string[][] }
export interface File { name: string; text: string }
export interface Note { n?: number; text?: string; cue?: Cue; page?: Article; file?: File }
export interface SeatView {
  name: string; side: Side; wins: number; bot?: string; away?: boolean; clock?: number; clock_ends?: number; muted?: boolean;
}
export interface Outcome { winner: Side | null; reason: string }
export interface Fairness { commitment: string; open?: boolean; seed?: string; terms?: string; entropy?: string[] }
export interface Welcome { type: "welcome"; token: string; name: string; last_id: number; id?: number; features?: string[] }
export interface Chat { type: "chat"; from: string; text: string; n: number; bot?: boolean; more?: boolean; id?: number }
export interface Error { type: "error"; code: string; reason: string; retry_after?: number; id?: number; table?: string }
export interface View {
  type: "view"; code: string | null; game: string | null; seq: number; phase: string; awaiting: boolean; turn: number;
  you: Side | null; to_move: Side[]; rows: string[]; legal: string[]; taps?: Record<string, Record<string, string>>; result: Outcome | null;
  title?: string; status?: string; prompt?: string; seats?: SeatView[]; draws?: number; round?: number; played?: string;
  info?: string; board?: Board; panels?: Panel[]; window?: Window; lines?: string[]; choices?: Choice[];
  invitation?: string; deadline?: number; fairness?: Fairness; home?: boolean; goodbye?: boolean;
  notes?: Note[]; now?: number; more?: boolean; id?: number;
}

export type Reply = Welcome | Chat | Error | View;
export type News = Chat | Note;
export interface Update { news: News[]; view: View | null }
export interface Question { title: string; context: string; label: string; button: string; value?: string; secret?: boolean }
export interface Frontend {
  ask(question: Question): Promise<string>;
  show(update: Update): void;
  showRefusal(reason: string): void;
  showLink(trouble: string): void;
}
export interface Controls {
  prefix: string;
  chooseCell(name: string): void;
  chooseItem(item: Item): void;
  hint(text: string): void;
}
