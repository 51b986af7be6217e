// The server's messages, for `tsc --checkJs`. A test holds these fields to duelhall_shared's.

export type Side = "X" | "O";
export type Role = "plain" | "primary" | "danger" | "back" | "typed";
export type Taps = Record<string, Record<string, string>>;

export interface Shape { path: string; fill?: string; stroke?: string; width?: number; opacity?: number; even_odd?: boolean }
export interface Drawing { shapes: Shape[]; width?: number; height?: number; once?: string }
export interface Card {
  name?: string; stars?: number; values?: string[]; kind?: string; owner?: Side; badge?: string; drawing?: Drawing;
  once?: string;
}
export interface Mark {
  at: string; card?: Card; guarded?: boolean; badge?: string; words?: string; drawing?: Drawing; hinted?: boolean; ghost?: string;
  colour?: string;
}
export interface Piece { name: string; glyph: string; letter: string; picture?: Drawing; side?: Side; colour?: string; ground?: string }
export interface Place {
  cell: string; x: number; y: number; shape?: string; colour?: string; width?: number; height?: number; label?: string; words?: string;
  picture?: Drawing;
}
export interface Layout { places: Place[]; pieces?: Piece[]; once?: string }
export interface Arrow { cells: string[]; label?: string; colour?: string }
export interface Board {
  rows: string[]; style?: string; last?: string[]; line?: string[]; marks?: Mark[]; column_labels?: string[]; row_labels?: string[];
  layout?: Layout; stacks?: Record<string, string[]>; arrows?: Arrow[];
}
export interface Preview { cells?: string[]; mark?: string; carried?: boolean }
export interface Move { side: Side; text: string; verdict?: string; seat?: number; number?: number; depth?: number; starts?: boolean }
export interface Item {
  label: string; detail?: string; action?: string; prefix?: string; why?: string; chosen?: boolean;
  card?: Card; art?: string[]; ink?: string; drawing?: Drawing; hinted?: boolean; piece?: string;
}
export interface Passage { heading?: string; text?: string; points?: string[]; board?: Board; items?: Item[]; typed?: boolean }
export interface Meter { label: string; value: number; most: number }
export interface Panel { title: string; side?: Side; meters?: Meter[]; lines?: string[]; items?: Item[]; board?: Board }
export interface Sprite {
  frames: string[][]; path: [number, number, number][]; ink?: string; frame_ms?: number; loop?: boolean; until?: number;
  drawings?: Drawing[];
}
export interface Stage { width: number; height: number; sprites: Sprite[]; captions?: [number, string][]; once?: string }
export interface Window { title: string; lines?: string[]; items?: Item[]; stage?: Stage }
export interface Choice { key: string; label: string; detail?: string; chosen?: boolean; id?: string; role?: Role }
export interface Control { command: string; label: string; main?: boolean; confirm?: string; asks?: string }
export interface Tone { hz: number; ms: number; wave?: "sine" | "square" | "saw" | "noise"; to_hz?: number }
export interface Cue {
  ms?: number; banner?: string; stage?: Stage; effect?: string; waves?: string[][]; board?: Board; sound?: Tone[];
}
export interface Article { title: string; lines?: string[]; table?: string[][]; passages?: Passage[]; copy?: string }
export interface File { name: string; text: string }
export interface Note {
  n?: number; text?: string; cue?: Cue; page?: Article; file?: File; urgent?: boolean; controls?: Control[]; nickname?: string;
  account?: boolean; call?: boolean;
}
export interface Call {
  id: string; kind: string; title: string; detail: string; address: string; controls: Control[]; deadline?: number;
  game?: string; names?: string; terms?: Terms;
}
export interface Link { label: string; address: string }
export interface SeatView {
  name: string; side: Side; wins: number; bot?: string; away?: boolean; clock?: number; clock_ends?: number; muted?: boolean;
  points?: number; rating?: string; rating_change?: number; program?: boolean; warming_up?: boolean; side_name?: string;
}
export interface TournamentView { code: string }
export interface Outcome { winner: Side | null; reason: string }
export interface FileWanted { address: string; step: number; most_bytes: number; endings?: string[] }
export interface Fairness { commitment: string; open?: boolean; seed?: string; terms?: string; entropy?: string[] }
export interface Welcome { type: "welcome"; token: string; name: string; last_id: number; id?: number; features?: string[]; embedded?: boolean; commands?: string[]; sections?: Link[]; program?: boolean; account?: boolean; shared?: boolean; members_only?: boolean }
export interface Chat { type: "chat"; from: string; text: string; n: number; bot?: boolean; more?: boolean; id?: number }
export interface Error { type: "error"; code: string; reason: string; retry_after?: number; id?: number; table?: string }
export interface View {
  type: "view"; code: string | null; game: string | null; seq: number; phase: string; awaiting: boolean; turn: number;
  you: Side | null; to_move: Side[]; rows: string[]; legal: string[]; result: Outcome | null;
  title?: string; status?: string; prompt?: string; seats?: SeatView[]; draws?: number; round?: number; played?: string;
  info?: string; board?: Board; panels?: Panel[]; window?: Window; lines?: string[]; choices?: Choice[];
  invitation?: string; deadline?: number; fairness?: Fairness; taps?: Taps;
  hint?: string; exercise?: boolean; tournament?: TournamentView; address?: string; tap_prompt?: string; terms?: string; moves?: Move[];
  clock?: string; rematch?: string; controls?: Control[]; previews?: Record<string, Preview>; home?: boolean; goodbye?: boolean;
  deadline_for?: string; spectators?: number; host_watches?: boolean; chat_off?: boolean; one_screen?: boolean; curtain?: boolean; secret?: boolean; sign_in?: boolean; file_wanted?: FileWanted;
  notes?: Note[]; calls?: Call[]; call_count?: number; now?: number; more?: boolean; id?: number;
}

export interface Button {
  id: string; key: string; label: string; detail?: string; chosen?: boolean; address?: string; role?: Role;
  confirm?: string; shortcut?: string; minor?: boolean;
}
export interface Tile { button: Button; picture: Board }
export interface Terms { game: string; clock: string; rated?: boolean }
export interface Row { buttons: Button[]; urgent?: boolean; state?: string; when?: number; deadline?: number; terms?: Terms }
export interface Rung { button: Button; character: string; record?: string; cleared?: boolean; portrait?: Drawing }
export interface Preset { value: string; label: string; chosen?: boolean; help?: string }
export interface Field {
  id: string; key: string; label: string; control: "switch" | "one" | "some" | "text"; value: string; help?: string;
  presets?: Preset[];
}
export interface CardButton { button: Button; card: Card; why?: string }
export interface Text { kind: "text"; lines: string[]; typed?: boolean }
export interface Prose { kind: "prose"; passages: Passage[] }
export interface Buttons { kind: "buttons"; buttons: Button[]; title?: string }
export interface Tiles { kind: "tiles"; tiles: Tile[]; title?: string; button?: Button }
export interface Rows { kind: "rows"; rows: Row[]; title?: string }
export interface Ladder { kind: "ladder"; rungs: Rung[]; title?: string }
export interface Grid { kind: "grid"; header: string[]; rows: string[][]; title?: string; own_row?: number }
export interface Form { kind: "form"; fields: Field[]; title?: string; folded?: boolean; summary?: string; key?: string }
export interface Input { kind: "input"; id: string; label: string; value?: string; submit?: string; password?: "new" | "current"; focus?: boolean }
export interface FileBox { kind: "filebox"; label: string; most_bytes: number; endings?: string[] }
export interface SignIn { kind: "signin" }
export interface Share { kind: "share"; label: string; text: string; secret?: boolean; is_link?: boolean }
export interface Diagram {
  kind: "diagram"; board: Board; info?: string; seats?: SeatView[]; panels?: Panel[]; window?: Window; id?: string; taps?: Taps;
  previews?: Record<string, Preview>; one_touch?: boolean;
}
export interface Moves { kind: "moves"; id: string; moves: Move[]; current: number }
export interface RatedLine { action: string; score: string; moves: string[]; leader?: Side }
export interface Lines { kind: "lines"; id: string; title: string; lines: RatedLine[]; switch: Button; note?: string; slots?: number; busy?: boolean }
export interface Chart { kind: "chart"; id: string; values: (number | null)[]; current: number; x_name: string; o_name: string }
export interface Cards { kind: "cards"; title: string; cards: CardButton[]; slots?: number }
export interface Device { kind: "device" }
export type Section =
  | Text | Prose | Buttons | Tiles | Rows | Ladder | Grid | Form | Input | Share | Diagram | Moves | Chart | Lines | Cards | Device
  | FileBox | SignIn;
export interface Page {
  type: "page"; address: string; step: number; title: string; parts: Section[]; prompt?: string; subtitle?: string;
  wide?: boolean; tournament?: TournamentView; table?: string; home?: boolean; goodbye?: boolean;
  lists_calls?: boolean; notes?: Note[]; calls?: Call[]; call_count?: number; now?: number; more?: boolean; id?: number;
}

// The client's own.

export type Frame = View | Page;
export type Reply = Welcome | Chat | Error | Frame;
export type Verdict = "fair" | "unused" | "unfair";
export type News = Chat | Note;
export type Message = { id?: number; [field: string]: unknown };
export type Child = import("./shell/dom.js").Sketch | Element | string | false | null | undefined;
export interface Update { news: News[]; frame: Frame | null; verdict?: Verdict }
