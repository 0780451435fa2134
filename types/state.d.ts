// Made by `make types` from the server's views, which start in game/room/state.py.

interface CampView {
  detail?: string;
  kind: string;
  letter: string | null;
  played: boolean;
  votes: number;
}

interface Challenge {
  challenged: number | string;
  challenger: number | string;
}

interface ClassProgress {
  practising: number;
  students: StudentProgress[];
}

interface Commands {
  host: string[];
  player: string[];
}

interface Correction {
  answer: string | null;
  clue: string | null;
  credit: number;
  kind: string;
  word: string;
}

interface DictatedWord {
  audio: string | null;
  language: string | null;
  number: number;
  sentence: string | null;
  word: string;
}

interface EntrantRow {
  client_id: string;
  done: number;
  name: string;
  named: boolean;
  points: number;
  rank: number;
  team: null;
  tiebreak: number;
  total: number;
}

interface ExamView {
  dictation?: DictatedWord | null;
  handed_in: number;
  id: string;
  is_in?: boolean;
  out_of?: number;
  pace: "host" | "own";
  released_at?: number | null;
  result?: OwnMark | null;
  sitting: number;
  students?: SitterRow[];
}

interface FailedLoad {
  client_id: string;
  message: string;
  name: string;
  phrase: Phrase;
  reason: "disconnected" | "failed" | "stalled" | "timeout";
}

interface Goal {
  built: number;
  target: number;
}

interface LiveTable {
  board: string;
  match: MatchView | null;
}

interface MatchView {
  accents?: string;
  ahead?: string[];
  alphabet?: string;
  answer?: string | null;
  answered?: number[];
  at_end?: boolean;
  audio?: string | null;
  ballot: CampView[] | null;
  blanks?: string[] | null;
  break_ms: number | null;
  challenge?: Challenge | null;
  chosen?: string | null;
  clue?: string | null;
  direction?: string;
  done?: number;
  finished: boolean;
  fragment?: string;
  guessed?: string[];
  just_shown?: boolean;
  language?: string | null;
  may_challenge?: boolean;
  may_look?: boolean;
  misses?: string[];
  moves?: PlayedLetter[];
  note?: string | null;
  outcome: Record<string, any> | null;
  picture?: string | null;
  question?: Prompt;
  returning?: boolean;
  right_choice?: string | null;
  round: number;
  rounds: number | null;
  run?: number;
  setter?: number | string | null;
  setting?: boolean;
  shown?: string;
  stakes?: Record<string, number>;
  strikes?: number;
  syllables?: Syllable[] | null;
  teams: TeamView[];
  turn: TurnView | null;
  voted: number;
  voters: number;
  wrong_words?: string[];
}

interface MissedWord {
  clue: string | null;
  word: string;
}

interface MostImproved {
  learned: number;
  names: string[];
}

interface OwnMark {
  corrections: Correction[];
  mark: number;
  out_of: number;
}

interface Phrase {
  args: Record<string, any>;
  key: string;
}

interface PlayedLetter {
  client_id: string | null;
  end: string;
  letter: string;
  team: number | null;
}

interface PlayerRow {
  bot: "easy" | "hard" | "medium" | null;
  client_id: string;
  connected: boolean;
  in_match: boolean;
  lives: number | null;
  name: string;
  points: number | null;
  progress: number | null;
  ready: boolean;
  team: number | null;
}

interface ProgressView {
  known: number;
  learning: number;
  sets: number;
  total: number;
  unseen: number;
}

interface Prompt {
  audio: string | null;
  begins: string | null;
  choices: string[] | null;
  clue: string | null;
  kind: string;
  picture: string | null;
  sentence: string | null;
  word: string | null;
}

interface Pulse {
  progress: Record<string, number>;
  voted: number;
}

interface RacerRow {
  best_before: number | null;
  client_id: string;
  done: number;
  finished: boolean;
  learned: number | null;
  name: string;
  named: boolean;
  points: number;
  rank: number;
  team: number | null;
  total: number;
}

interface ReportLabel {
  to_replay: number;
}

interface ResultRow {
  bot: "easy" | "hard" | "medium" | null;
  client_id: string;
  name: string;
  named: boolean;
  outcome: "lose" | "win" | null;
  points: number;
  rank: number;
  stats: Record<string, number>;
  team: number | null;
}

interface ResultsView {
  decided: boolean;
  ending: "deserted" | "finished" | "played" | "time";
  entrants: number;
  game: string;
  message: string;
  missed: MissedWord[];
  mode: string;
  phrase: Phrase;
  rounds: Record<string, any>[];
  standings: ResultRow[];
  teams: TeamResultRow[];
  tie_broken: boolean;
  unopposed: boolean;
  wins: Record<string, number>;
}

interface Runner {
  done: number;
  id: string;
  name: string | null;
}

interface SitterRow {
  answered: number;
  client_id: string;
  ends_ms: number | null;
  gone: "left" | "removed" | null;
  has_answered: boolean;
  has_mark: boolean;
  is_in: boolean;
  name: string;
  out_of: number;
}

interface State {
  class_id: string | null;
  class_room: boolean;
  code: string;
  commands: Commands;
  custom_words: number | null;
  door_open: boolean;
  ends_ms: number | null;
  goal?: Goal | null;
  host: string | null;
  knocks: string[];
  list_id: string | null;
  list_title: string | null;
  load_failures: FailedLoad[];
  locked: boolean;
  match: MatchView | null;
  most_improved?: MostImproved;
  paused: "away" | "host" | "idle" | null;
  phase: "loading" | "lobby" | "playing" | "results";
  players: PlayerRow[];
  practice?: ClassProgress | ProgressView;
  racers?: number;
  replay: number;
  report: ReportLabel | null;
  results: ResultsView | null;
  settings: Record<string, any>;
  sides_needed: number;
  standings: EntrantRow[] | RacerRow[] | null;
  table_scores?: Record<string, TableScore>;
  team_standings?: TeamRow[];
  test?: ExamView;
  top_tables?: LiveTable[];
  tournament?: TournamentView;
  track?: Track;
  units: string[];
  version: number;
  young: boolean;
}

interface StudentProgress {
  client_id: string;
  known: number;
  learning: number;
  name: string;
  sets: number;
  total: number;
  unseen: number;
}

interface Syllable {
  size: number;
  text: string | null;
}

interface TableRow {
  board: string;
  done: boolean;
  ending: "forfeit" | "host" | "idle" | "played" | null;
  heat: number;
  names: (string | null)[];
  players: [string, string | null];
  points: [number, number] | null;
  winner: string | null;
}

interface TableScore {
  lives: (number | null)[];
  points: number[];
  round: number;
}

interface TeamResultRow {
  outcome: "lose" | "win" | null;
  points: number;
  rank: number;
  team: number;
}

interface TeamRow {
  done: number;
  points: number;
  rank: number;
  team: number;
  total: number;
}

interface TeamView {
  lives: number | null;
  points: number;
  team: number;
}

interface TournamentView {
  break_ms: number | null;
  entrants: number;
  heat: number;
  heats: number;
  in_break: boolean;
  may_watch: boolean;
  playing: number;
  tables: TableRow[];
  watching: string | null;
}

interface Track {
  finished: number;
  runners: Runner[];
  total: number;
}

interface TurnView {
  client_id: string | null;
  id: number;
  remaining_ms: number | null;
  team: number | null;
  total_ms: number | null;
}
