import { posix } from 'node:path';
import { textOf } from '../../../codebase/codebase';
import { folderOf, nameOf } from '../../../codebase/file-tree';
import { filesNamed } from '../../../codebase/project/files';
import { isEdit } from '../../../plan/reference';
import type { Context } from '../../context/context';
import { didYouMean, nearestName } from '../../findings/likeness';
import { about, type Check, type Draft, inCode, inPlan, judgeEach, searched } from '../check';
import { mayBeHidden } from '../paths/hidden-paths';
import { cratesOf, scriptFilesOf, selectedPackages } from './project';
import {
  expectsFailure,
  isSaidElsewhere,
  type Operand,
  operandFound,
  operandsOf,
  plannedAt,
  plannedPaths,
  workingFolder,
} from './running';

/** The file that has an operand, or else what was looked for and what is there instead. */
type Lookup =
  | { readonly foundIn: string }
  | { readonly noun: string; readonly others: readonly string[]; readonly manifest?: string }
  | undefined;

/** The package, module, target or feature that a build command selects exists, or a step adds it. */
export const buildTargets: Check = {
  run: async (context) => [
    ...(await judgeEach(operandsOf(context, 'package', 'target'), (operand) => checkTarget(context, operand))),
    ...operandsOf(context, 'surplus').map(surplus),
  ],
};

async function checkTarget(context: Context, operand: Operand): Promise<Draft | undefined> {
  const { item, reference } = operand;
  const from = workingFolder(context, item, reference.folders);
  const lookup = from === undefined ? undefined : await lookUp(context, operand, from);
  if (!lookup) return undefined;
  if ('foundIn' in lookup) return operandFound(operand, lookup.foundIn);
  const rescoped = inOtherScope(context, reference.value, lookup.others);
  if (expectsFailure(context.plan, item) || (!rescoped && (await mayBePlanned(context, operand)))) return undefined;
  const meant =
    rescoped ??
    lookup.others.find((name) => name.endsWith(reference.value)) ??
    nearestName(reference.value, lookup.others);
  return {
    ...about(operand),
    code: 'build-target-not-found',
    classification: 'missing',
    summary: `no such ${lookup.noun}`,
    message: `There is no ${lookup.noun} ${reference.text}${lookup.manifest ? ` for ${lookup.manifest}` : ''}, and no step adds it.${didYouMean(meant)}`,
    evidence: [lookup.manifest ? inCode(lookup.manifest) : searched(`${reference.text} among the project's packages`)],
    fix: meant ? { at: reference, newText: meant, certain: false } : undefined,
  };
}

/** The package of that name in another scope. A plan that edits no manifest cannot bring the scope that it writes. */
function inOtherScope({ replay }: Context, name: string, others: readonly string[]): string | undefined {
  const editsManifest = replay.targets.some(
    ({ path, reference }) => nameOf(path) === 'package.json' && isEdit(reference),
  );
  return name.startsWith('@') && !editsManifest ? others.find((other) => nameOf(other) === nameOf(name)) : undefined;
}

function lookUp(context: Context, operand: Operand, from: string): Promise<Lookup> {
  const { tool, role, value } = operand.reference;
  if (tool === 'cargo') return role === 'package' ? cargoPackage(context, value) : cargoTarget(context, operand);
  if (tool === 'go') return goPackage(context, value, from);
  if (tool === 'node') return workspacePackage(context, value);
  return tool === 'maven' ? mavenModule(context, value) : gradleProject(context, value);
}

async function mayBePlanned(context: Context, { reference: { value, tool, role, option } }: Operand): Promise<boolean> {
  if (option === 'lib')
    return (
      /\[lib\]|\bcargo (?:new|init)\b/.test(context.plan.text) ||
      (await plannedPaths(context)).some(({ path }) => /(?:^|\/)(?:lib\.rs|Cargo\.toml)$/.test(path))
    );
  const path = folderNamedBy(value);
  if (tool === 'go') {
    // A plan may describe a new package by its name alone. A folder of that name elsewhere shows a wrong path instead.
    const said = context.tree.foldersEndingWith(nameOf(path)).length ? `/${path}` : nameOf(path);
    return (await plannedAt(context, path)).length > 0 || isSaidElsewhere(context, said);
  }
  const spelled = (text: string): string => text.replaceAll('-', '_');
  const name = spelled(nameOf(path));
  // A new package's name need not be that of its folder.
  const planned = await plannedPaths(context);
  const hasOwnPath = planned.some((one) => spelled(one.path).split(/[/.]/).includes(name));
  const bringsManifest = planned.some((one) =>
    /(?:Cargo\.toml|package\.json|pom\.xml|build\.gradle.*)$/.test(one.path),
  );
  return hasOwnPath || (role === 'package' && bringsManifest) || (await isSaidElsewhere(context, value));
}

function folderNamedBy(value: string): string {
  return posix.normalize(value.replaceAll(':', '/').replace(/\/?\.{3}$/, '')).replace(/^\/|\/$/g, '');
}

async function cargoPackage(context: Context, name: string): Promise<Lookup> {
  const crates = await cratesOf(context);
  const found = crates?.find((crate) => crate.name === name || crate.dependencies.includes(name));
  if (found) return { foundIn: found.file };
  return crates?.length ? { noun: 'Cargo package', others: crates.map((crate) => crate.name) } : undefined;
}

async function cargoTarget(context: Context, { reference: { value, option = '', within } }: Operand): Promise<Lookup> {
  const crates = (await cratesOf(context))?.filter(({ name }) => !within.length || within.includes(name)) ?? [];
  if (crates.length < Math.max(1, within.length) || !/^[\w-]+$/.test(value)) return undefined;
  const found = crates.find((crate) => (option === 'lib' ? crate.hasLibrary : crate.targets[option]?.includes(value)));
  if (found) return { foundIn: found.file };
  return {
    noun: option === 'feature' ? option : option === 'lib' ? 'library to run with' : `${option} target`,
    others: crates.flatMap(({ targets }) => targets[option] ?? []),
    manifest: crates.length === 1 ? crates[0]?.file : undefined,
  };
}

async function goPackage(context: Context, value: string, from: string): Promise<Lookup> {
  const { tree } = context;
  const path = folderNamedBy(value);
  if (path.includes('..') || path === '.' || !filesNamed(tree, 'go.mod').length) return undefined;
  const folders = from ? [posix.join(from, path)] : tree.foldersEndingWith(path);
  const files = folders.flatMap((folder) => (value.endsWith('...') ? tree.filesUnder(folder) : tree.filesIn(folder)));
  const foundIn = files.find((file) => file.endsWith('.go'));
  if (foundIn) return { foundIn };
  return (await mayBeHidden(context, posix.join(from, path, 'x.go'))) ? undefined : { noun: 'Go package', others: [] };
}

async function workspacePackage(context: Context, selector: string): Promise<Lookup> {
  const packages = await scriptFilesOf(context, 'package');
  const selected = selectedPackages(packages, selector);
  if (!selected || !packages.length) return undefined;
  const others = packages.flatMap(({ name }) => name ?? []);
  return selected[0] ? { foundIn: selected[0].file } : { noun: 'workspace package', others };
}

async function mavenModule({ tree, codebase }: Context, value: string): Promise<Lookup> {
  const poms = filesNamed(tree, 'pom.xml');
  const [, artifact] = value.split(':');
  const texts = artifact ? await Promise.all(poms.map((pom) => textOf(codebase, pom))) : [];
  const foundIn = artifact
    ? poms.find((_, at) => texts[at]?.includes(`>${artifact}<`))
    : tree.filesEndingWith(posix.join(value.replace(/\/pom\.xml$/, ''), 'pom.xml'))[0];
  if (foundIn) return { foundIn };
  return poms.length ? { noun: 'Maven module', others: poms.map(folderOf).filter(Boolean) } : undefined;
}

/** Settings are a program, so a project counts where they or a folder have its name. */
async function gradleProject({ tree, codebase }: Context, value: string): Promise<Lookup> {
  const name = nameOf(folderNamedBy(value));
  const [manifest] = filesNamed(tree, 'settings.gradle', 'settings.gradle.kts');
  const settings = manifest && (await textOf(codebase, manifest));
  if (!manifest || !settings) return undefined;
  if (settings.includes(name)) return { foundIn: manifest };
  const isComputed = /\$|\beach|forEach|\bapply\b/.test(settings) || /[A-Z]/.test(name);
  return isComputed || tree.foldersEndingWith(name).length
    ? undefined
    : { noun: 'Gradle project', others: [], manifest };
}

function surplus(operand: Operand): Draft {
  return {
    ...about(operand),
    code: 'command-refused',
    classification: 'risky',
    summary: 'a second filter',
    message: `cargo test takes one filter, and refuses ${operand.reference.text}. Put several filters after "--".`,
    evidence: [inPlan(operand.item)],
  };
}
