import { wordsOfName } from '../../../base/identifiers';
import { textOf } from '../../../codebase/codebase';
import { answers, fileRoutes } from '../../../codebase/project/routes';
import { says } from '../../../plan/sentences';
import { type Thing, type ThingKind, thingsOf } from '../../../plan/things';
import type { FindingCode } from '../../catalogue';
import type { Context } from '../../context/context';
import { type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { filesWithAll, findText, spellingsOf } from '../symbols/texts';
import { isUsedWith, lacksTable, tableOf } from './database';
import { plannedPaths } from './running';

/** Where the project has a thing, that it surely lacks it, or undefined where that cannot be told. */
type Lookup = { readonly file: string; readonly line?: number } | 'absent' | undefined;

const CONFIGURATION = /\.(?:ya?ml|toml|properties|ini|conf)$|settings[^/]*\.json$/i;
/** Laravel merges its own defaults into these files. */
const FRAMEWORK_SETTINGS =
  /^(?:app|auth|broadcasting|cache|cors|database|filesystems|hashing|logging|mail|queue|services|session|view)$/;

const SORTS: Readonly<
  Record<
    Exclude<ThingKind, 'package'>,
    { noun: string; code: FindingCode; lookUp(context: Context, thing: Thing): Promise<Lookup> }
  >
> = {
  variable: { noun: 'environment variable', code: 'setting-not-found', lookUp: lookUpSetting },
  setting: { noun: 'setting', code: 'setting-not-found', lookUp: lookUpSetting },
  flag: { noun: 'flag', code: 'setting-not-found', lookUp: lookUpSetting },
  route: { noun: 'route', code: 'route-not-found', lookUp: lookUpRoute },
  table: { noun: 'table', code: 'table-not-found', lookUp: lookUpTable },
  column: { noun: 'column', code: 'column-not-found', lookUp: lookUpColumn },
};

/** An environment variable, setting, flag, route, table or column that the plan takes to be there, is. */
export const saidToExist: Check = {
  run: (context) => judgeEach(thingsOf(context.plan), (thing) => checkThing(context, thing)),
};

async function checkThing(context: Context, thing: Thing): Promise<Draft | undefined> {
  const { item, kind, text } = thing;
  if (kind === 'package' || context.replay.filesAround(item)[0]?.form === 'other-repository') return undefined;
  const { noun, code, lookUp } = SORTS[kind];
  const lookup = await lookUp(context, thing);
  const about = { item, at: thing, target: text };
  if (typeof lookup === 'object') {
    const [message, evidence] = [`${lookup.file} has the ${noun} ${text}.`, [inCode(lookup.file, lookup.line)]];
    return { ...about, code: 'name-found', classification: 'correct', summary: 'exists', message, evidence };
  }
  if (!lookup || (await isAdded(context, thing))) return undefined;
  return {
    ...about,
    code,
    classification: 'missing',
    summary: `no such ${noun}`,
    message: `The plan counts on the ${noun} ${text}, but the project has none, and no step adds it.`,
    evidence: [searched(`${text} in the project's code and configuration`)],
  };
}

/** What an earlier step or plan adds is "existing" for a later one. */
async function isAdded(context: Context, { item, kind, text, isInCode }: Thing): Promise<boolean> {
  const name = kind === 'route' ? text.replace(/^\w+ /, '') : (text.split('.').at(-1) ?? text);
  if ((await context.companions()).some(({ text }) => text.includes(name))) return true;
  if (kind === 'route' && (await plannedPaths(context)).some(({ path }) => path.includes(name))) return true;
  return context.plan.items.some((other) => {
    if (other === item || !other.text.includes(name) || (!isInCode && other.index > item.index)) return false;
    if (other.shape === 'code') return !isInCode || other.text.includes(`'${name}' =>`);
    return (
      (isInCode && kind === 'setting' && !other.text.includes(text)) ||
      says(other.text, 'add', 'added', 'create', 'created')
    );
  });
}

/** Libraries derive variables and flags from fields and keys, so any spelling of the name leaves it unchecked. */
async function lookUpSetting(context: Context, { kind, text, isInCode }: Thing): Promise<Lookup> {
  const [group = ''] = text.split('.');
  if (isInCode && (FRAMEWORK_SETTINGS.test(group) || !(await isOwnGroup(context, group)))) return undefined;
  const name = text.replace(/^\$|^--(?:no-)?/, '').replace(/.*\./, '');
  const found = await findText(context, kind === 'flag' ? `--${name}` : name);
  if (found) return text.includes('.') && !/_|[A-Z]/.test(name) ? undefined : found;
  const words = wordsOfName(name);
  const tails =
    kind === 'variable' ? [words, words.slice(1), words.slice(2)].filter((tail) => tail.length > 1) : [words];
  const spellings = [...tails.flatMap(spellingsOf), ...(kind === 'variable' ? [`${words[0]?.toUpperCase()}_`] : [])];
  await context.codebase.search([...spellings, ...words], context.signal);
  for (const spelling of spellings) if ((await context.names.filesWith(spelling)).length) return undefined;
  if (
    (await context.names.documentsWith(spellings[0] ?? name)).length ||
    (await context.names.documentsWith(name)).length
  )
    return undefined;
  const isNested = (await filesWithAll(context, words)).some((file) => kind === 'variable' && CONFIGURATION.test(file));
  return isNested || (await findText(context, words.join('-'))) ? undefined : 'absent';
}

/** A file of settings that a package publishes holds only some of its keys. */
async function isOwnGroup({ tree, codebase }: Context, group: string): Promise<boolean> {
  const manifest = (await textOf(codebase, 'composer.json')) ?? '';
  const isOfPackage = new RegExp(`"[\\w/-]*${group.replaceAll('_', '-')}[\\w/-]*": *"[\\^~\\d]`).test(manifest);
  return tree.filesEndingWith(`config/${group}.php`).length > 0 && !isOfPackage;
}

/** Routers build a path from pieces, so it is absent only where a piece is nowhere, or where files list all routes. */
async function lookUpRoute(context: Context, { text, isInCode }: Thing): Promise<Lookup> {
  const path = text.replace(/^\w+ /, '');
  const routes = path.startsWith('/api/')
    ? await context.remember('routes', () => fileRoutes(context.codebase))
    : undefined;
  const route = routes?.find((one) => answers(one, path));
  if (route || (isInCode && !routes)) return route;
  const found = (await findText(context, `${path}'`)) ?? (await findText(context, `${path}"`));
  if (found) return routes ? undefined : found;
  if (routes)
    return routes.some(({ segments }) => `/${segments.join('/')}`.startsWith(`${path}/`)) && !isInCode
      ? undefined
      : 'absent';
  const pieces = path.split('/').filter((piece) => /^[a-z][a-z_-]{2,}$/.test(piece) && piece !== 'api');
  for (const piece of pieces) {
    const words = wordsOfName(piece);
    const spellings = [...spellingsOf(words), ...spellingsOf(words).map((one) => one.replace(/s$/, ''))];
    await context.codebase.search(spellings, context.signal);
    const holders = await Promise.all(spellings.map((spelling) => context.names.filesWith(spelling)));
    const isInPath = context.tree.files.some((file) => file.toLowerCase().includes(piece));
    if (!isInPath && !holders.flat().length && !(await findText(context, piece))) return 'absent';
  }
  return undefined;
}

async function lookUpTable(context: Context, { text }: Thing): Promise<Lookup> {
  return (await tableOf(context, text)) ?? ((await lacksTable(context, text)) ? 'absent' : undefined);
}

async function lookUpColumn(context: Context, thing: Thing): Promise<Lookup> {
  const [name = '', owner = thing.owner] = thing.text.split('.').reverse();
  const table = owner ? await tableOf(context, owner) : undefined;
  if (table && owner) return table.has(name) ? table : (await isUsedWith(context, name, owner)) ? undefined : 'absent';
  const anywhere = await lookUpSetting(context, { ...thing, text: name.replace(/_id$/, '') });
  return anywhere === 'absent' && !/^(?:created|updated|deleted)_at$/.test(name) ? anywhere : undefined;
}
