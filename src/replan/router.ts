import { unique } from '../base/collections';
import { sha256 } from '../base/sha256';
import { type RoutedFinding, withCitedFiles } from './cited-files';
import { ECHO_LENGTH, type Finding, type LedgerNote, readLedger, type RowRoute } from './ledger';
import {
  fileIn,
  findUnit,
  kindOf,
  LEDGER_FILE,
  readInside,
  SPEC_FILE,
  statusOf,
  type Unit,
  type UnitWorkspace,
} from './units';
import { flatten } from './wording';

export type Route = RowRoute | 'close-out' | 'execute' | 'plan-from-issue';

/** Paths are relative to the workspace. */
export interface Routing {
  readonly unit: Unit;
  readonly status: string;
  readonly route: Route;
  readonly next: string;
  readonly open: readonly Finding[];
  readonly findings: readonly RoutedFinding[];
  readonly readSet: readonly string[];
  readonly fingerprint: string;
  readonly ledger?: string;
  readonly spec?: string;
  readonly acceptance?: string;
  readonly notes: readonly LedgerNote[];
}

const ROW_ROUTES: readonly RowRoute[] = ['replan', 'decision', 'fold'];
const SHOWN_PATHS = 12;

/** Decides what a unit needs next. It reads the ledger and the status table, and writes nothing. */
export async function routeUnit(workspace: UnitWorkspace, name: string): Promise<Routing> {
  const { root } = workspace;
  const unit = await findUnit(workspace, name);
  const status = (await statusOf(workspace, unit)) || 'absent';
  const [ledger, spec, acceptance, progress] = await Promise.all(
    [LEDGER_FILE, SPEC_FILE, 'ACCEPTANCE.md', 'progress.md'].map(
      (file) => unit.folder && fileIn(root, unit.folder, file),
    ),
  );
  const { open, notes: ledgerNotes } = readLedger((ledger && (await readInside(root, ledger))?.text) ?? '');
  const route =
    ROW_ROUTES.find((wanted) => open.some((row) => row.route === wanted)) ??
    (unit.folder === undefined ? 'plan-from-issue' : status === 'done' ? 'close-out' : 'execute');

  const { findings, notes: pathNotes } = await withCitedFiles(
    root,
    unit,
    open.filter((row) => row.route === route),
  );

  const readSet: string[] = [];
  const wanted = open.length
    ? [ledger, spec, acceptance, ...findings.flatMap((finding) => finding.files)]
    : [spec, progress];
  for (const path of unique(wanted).sort()) if (path && (await kindOf(root, path)) === 'file') readSet.push(path);
  const facts = { unit: unit.slug, status, route, rows: open.map((row) => row.id), readSet };
  const fingerprint = sha256(JSON.stringify(facts));
  const notes = [...ledgerNotes, ...pathNotes].sort((a, b) => a.line - b.line);
  return {
    unit,
    status,
    route,
    next: nextCommand(route, unit),
    open,
    findings,
    readSet,
    fingerprint,
    ledger,
    spec,
    acceptance,
    notes,
  };
}

function nextCommand(route: Route, { kind, slug, number }: Unit): string {
  const name = flatten(slug, ECHO_LENGTH);
  const plan = kind === 'feature' ? `/plan-feature ${name}` : `/plan-fix ${number ?? name}`;
  return {
    replan: plan,
    decision: 'decision required — stop and surface to the user',
    fold: '/fold-findings',
    'close-out': '/audit-pr',
    execute: `/execute-phase ${name}`,
    'plan-from-issue': plan,
  }[route];
}

/** The fixed block that other tools read. */
export function routeBlock({ unit, status, route, next, open, readSet, fingerprint }: Routing): string {
  const slug = flatten(unit.slug, ECHO_LENGTH);
  const pair = (left: string, right: string): string => `${left.padEnd(31)}  ${right}`;
  const paths = readSet.slice(0, SHOWN_PATHS).map((path) => flatten(path, ECHO_LENGTH));
  if (readSet.length > SHOWN_PATHS) paths.push(`… and ${readSet.length - SHOWN_PATHS} more`);
  return [
    `UNIT ROUTE — ${slug}`,
    pair(`unit: ${slug}`, `status: ${status}`),
    pair(`open-rows: ${open.length}`, `route: ${route}`),
    `next: ${next}`,
    `rows: ${open.map((row) => row.id).join(' ') || 'none'}`,
    `read-set (${readSet.length}):`,
    ...(paths.length ? paths : ['(none)']).map((path) => `  ${path}`),
    `fingerprint: ${fingerprint}`,
  ].join('\n');
}

/** What the router has to say beside the block, one line each. */
export function routeNotes({ ledger = LEDGER_FILE, notes }: Routing): string[] {
  return notes.map(({ line, message }) => `${flatten(ledger, ECHO_LENGTH)}:${line}: ${message}`);
}
