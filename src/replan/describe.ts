import { redactLine } from '../base/redact';
import type { Applied } from './addition';
import { plannedIn } from './planned';
import type { Proposal } from './propose';
import type { Routing } from './router';
import { readSpec } from './spec';
import { readInside, targetOf } from './units';
import type { ReplanView } from './view';
import { flatten } from './wording';

const SHOWN_ROWS = 200;

/** A unit as the panel shows it. An earlier proposal stays in view while the SPEC holds its revision. */
export async function describeUnit(
  root: string,
  routing: Routing,
  earlier?: ReplanView['proposal'],
): Promise<ReplanView> {
  const { unit, status, route, next, ledger, spec, readSet, open, notes } = routing;
  const text = (spec && route === 'replan' && (await readInside(root, spec))?.text) || '';
  const planned = plannedIn(readSpec(text), open);
  const rows = open
    .toSorted((a, b) => Number(b.route === route) - Number(a.route === route))
    .slice(0, SHOWN_ROWS)
    .map((row) => ({
      id: row.id,
      line: row.line,
      route: row.route,
      location: redactLine(row.location, 160),
      text: redactLine(row.unreadable ? `Cannot be read: ${row.unreadable}.` : row.routeCell, 400),
      phases: planned.get(row.id) ?? [],
    }));
  return {
    root,
    target: targetOf(unit),
    unit: unit.slug,
    status,
    route,
    next,
    ledger,
    spec,
    readSet,
    rows,
    openRows: open.length,
    ledgerNotes: notes.slice(0, SHOWN_ROWS),
    proposal: earlier?.appended && text.includes(earlier.revision) ? earlier : undefined,
  };
}

export function describeProposal(
  { revision, phases, diff, notes, needs }: Proposal,
  appended?: Applied,
): ReplanView['proposal'] {
  return {
    revision,
    diff,
    notes,
    needs,
    appended,
    phases: phases.map(({ id, line, title, layer, finding, command }) => ({
      id,
      line,
      title: redactLine(flatten(title)),
      layer,
      finding,
      command,
    })),
  };
}
