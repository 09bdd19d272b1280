import type { Tone } from '../../webview/components';
import type { Drawing, MapFile } from './map';

/** Each has a sign, so that colour never stands alone. */
export interface Mark {
  readonly sign: string;
  readonly label: string;
  readonly tone: Tone;
}

export const CHANGE_MARKS: Readonly<Record<MapFile['change'], Mark>> = {
  create: { sign: '+', label: 'to create', tone: 'unknown' },
  change: { sign: '~', label: 'to change', tone: 'info' },
  delete: { sign: '−', label: 'to delete', tone: 'warning' },
  none: { sign: '·', label: 'untouched', tone: 'neutral' },
};
export const BROKEN_MARK: Mark = { sign: '!', label: 'broken', tone: 'bad' };
export const WORK_MARKS: Readonly<Record<NonNullable<MapFile['work']>, Mark>> = {
  built: { sign: '✓', label: 'built', tone: 'good' },
  gap: { sign: '◐', label: 'partly built', tone: 'warning' },
  'not-built': { sign: '○', label: 'not built', tone: 'neutral' },
  unplanned: { sign: '?', label: 'unplanned', tone: 'warning' },
};

/** What the plan does to a file, or for one that it does not name, what became of it. */
export function leadMark({ change, work, broken }: MapFile): Mark {
  if (change !== 'none') return CHANGE_MARKS[change];
  return broken ? BROKEN_MARK : work ? WORK_MARKS[work] : CHANGE_MARKS.none;
}

/** What needs saying in words at the end of its row. */
export function stateMark({ work, broken }: MapFile): Mark | undefined {
  return broken ? BROKEN_MARK : work && WORK_MARKS[work];
}

export function marksOf(file: MapFile): Mark[] {
  return [...new Set([leadMark(file), file.broken && BROKEN_MARK, file.work && WORK_MARKS[file.work]])].flatMap(
    (mark) => mark ?? [],
  );
}

const STEP_NAME_LENGTH = 10;

/** The words at the end of its row: its state, or else its first step. */
export function noteOn(file: MapFile): string {
  const [first, ...rest] = file.steps;
  const state = stateMark(file);
  if (state) return state === leadMark(file) ? state.label : `${state.sign} ${state.label}`;
  if (!first) return '';
  const name = first.name && first.name.length <= STEP_NAME_LENGTH ? first.name : `line ${first.line}`;
  return rest.length ? `${name} +${rest.length}` : name;
}

export function filesIn({ folders }: Drawing): MapFile[] {
  return folders.flatMap(({ files }) => files.map(({ file }) => file));
}

/** The files at the other ends of its arrows. */
export function neighboursOf({ path }: MapFile, { imports }: Drawing): { label: string; paths: string[] }[] {
  return [
    { label: 'Imports', paths: imports.flatMap(({ from, to }) => (from === path ? to : [])) },
    { label: 'Imported by', paths: imports.flatMap(({ from, to }) => (to === path ? from : [])) },
  ].filter(({ paths }) => paths.length);
}

export function titleOf(drawing: Drawing): string {
  return filesIn(drawing).some(({ work }) => work) ? 'What was built' : 'What the plan touches';
}
