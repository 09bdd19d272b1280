import { uniqueBy } from '../../../base/collections';
import { languageNamed, languageOf } from '../../../base/languages';
import type { Span } from '../../../base/text-edit';
import { textOf } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { endsWithPath } from '../../../codebase/file-tree';
import type { Ecosystem } from '../../../codebase/project/dependencies/ecosystem';
import { isTestCode } from '../../../codebase/project/tests';
import { fenceLanguage } from '../../../plan/block-references';
import type { Item } from '../../../plan/item';
import type { Plan } from '../../../plan/plan';
import { isEdit } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import { thingsOf } from '../../../plan/things';
import type { Problem } from '../../../semantics/semantics';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import type { Planned } from '../../dry-run/dry-run';
import { type Check, type Draft, inCode, inPlan, judgeEach } from '../check';
import { listingWithNew, newManifests } from './new-manifests';

/** An import in the plan's code, or a package that its words take to be there. */
interface Use {
  readonly item: Item;
  readonly at: Span;
  readonly specifier: string;
  readonly file: string;
  readonly isInCode: boolean;
  /** The plan leaves no doubt that it is for that file. */
  readonly isFileSure: boolean;
}

/** Commands that add packages without naming them. */
const ADDS_UNNAMED =
  /\bgo mod tidy\b|\bshadcn\S* (?:add|init)\b|\b(?:npm|pnpm|yarn|bun) (?:create|init)\b|\bnpx create-|\b(?:ng|astro|sv|nuxi module) add\b/;
const TOOLING =
  /(?:^|\/)(?:scripts?|tools?|bin|build|examples?|docs?|\.\w+)\/|[.-]config\.\w+$|(?:^|\/)(?:tasks|setup|noxfile|build)\.\w+$|(?:dev|local)\w*\.py$/;
/** Code that copes without the package, or that names its own packages. */
const OPTIONAL = /\b(?:ImportError|ModuleNotFoundError|LoadError|importorskip)\b|^# \/\/\/ script/m;
/** Code that needs a package only for types, tests or debugging. */
const NOT_SHIPPED =
  /\bimport type\b|\bTYPE_CHECKING\b|cfg\(test\)|\btest\]|\bmod tests\b|\bassert|\b(?:expect|describe)\b|\bdef test|\bDEBUG\b/;

/** Go packages that code is apt to use without showing the import, by how it then begins. */
const WELL_KNOWN_IN_GO: readonly (readonly [RegExp, string])[] = [
  [/^(?:assert|require)\.[A-Z]\w*\((?:t|b|s\.T\(\))[,)]/, 'github.com/stretchr/testify'],
  [/^cmp\.(?:Diff|Equal)\(|^cmpopts\./, 'github.com/google/go-cmp'],
  [/^errgroup\.|^singleflight\./, 'golang.org/x/sync'],
  [/^uuid\.(?:New|NewString|MustParse)\(/, 'github.com/google/uuid'],
];
const LONGEST_USE = 60;
/** Modules of widely used crates, which code calls by their last name. */
const COMMON_RUST_MODULE =
  /^(?:header|middleware|routing|extract|response|body|mpsc|oneshot|broadcast|watch|task|signal|stream|future|event|terminal|de|ser)$/;

/** A package that the plan uses is one of the project's dependencies, or a step adds it. */
export const dependencies: Check = {
  async run(context) {
    const uses = [...(await importsOf(context)), ...saidToBeThere(context)];
    return judgeEach(
      uniqueBy(uses, ({ at }) => at.start),
      (use) => checkUse(context, use),
    );
  },
};

async function importsOf(context: Context): Promise<Use[]> {
  const { problems } = await context.dryRun();
  const useOf = ({ placement, at, file }: Planned<Problem>, specifier: string): Use => ({
    item: placement.edit.item,
    at,
    specifier,
    file,
    isInCode: true,
    isFileSure: placement.isFileSure,
  });
  const unimported = problems
    .filter(({ kind, file }) => (kind === 'unknown-name' || kind === 'missing-import') && languageOf(file) === 'go')
    .sort((a, b) => a.at.start - b.at.start)
    .flatMap((problem) => {
      const written = context.plan.text.slice(problem.at.start, problem.at.start + LONGEST_USE);
      const [, module] = WELL_KNOWN_IN_GO.find(([opening]) => opening.test(written)) ?? [];
      return module && !problem.definition ? useOf(problem, module) : [];
    });
  return [
    ...problems.flatMap((problem) => (problem.kind === 'external-module' ? useOf(problem, problem.name) : [])),
    ...uniqueBy(unimported, ({ specifier }) => specifier),
  ];
}

/** The file that the step is about tells whose package it is. */
function saidToBeThere({ plan, replay }: Context): Use[] {
  return thingsOf(plan).flatMap((thing) => {
    const around = thing.kind === 'package' ? replay.filesAround(thing.item) : [];
    const file = around.find(
      ({ path, form }) => form === 'file' && /^(?:typescript|python|rust)$/.test(languageOf(path) ?? ''),
    );
    return file
      ? { item: thing.item, at: thing, specifier: thing.text, file: file.path, isInCode: false, isFileSure: false }
      : [];
  });
}

async function checkUse(context: Context, use: Use): Promise<Draft | undefined> {
  const { item, at, specifier, file, isInCode, isFileSure } = use;
  const { ECOSYSTEMS, importerOf } = await import('../../../codebase/project/dependencies/index');
  const language = languageOf(file);
  const ecosystem = language && ECOSYSTEMS[language];
  const name = ecosystem?.packageOf(isInCode || language === 'typescript' ? specifier : specifier.replaceAll('-', '_'));
  if (!language || !ecosystem || !name) return undefined;
  const listing = await context.remember(`listing ${name} ${file}`, () =>
    listingWithNew(context, ecosystem, name, file),
  );
  if (!listing) return undefined;
  const evidence = [listing.block ? inPlan(listing.block) : inCode(listing.file)];
  const about = { item, at, target: isInCode ? name : specifier, evidence };
  const correct = { ...about, classification: 'correct' } as const;
  const isMisplaced =
    listing.status === 'development' && isFileSure && isProduction(file) && !NOT_SHIPPED.test(item.text);
  if (listing.status !== 'absent' && !isMisplaced)
    return listing.block
      ? { ...correct, code: 'dependency-planned', summary: 'planned', message: `The new ${listing.file} has ${name}.` }
      : { ...correct, code: 'dependency-found', summary: 'a dependency', message: `${listing.file} has ${name}.` };
  const adder = adderOf(context.plan, ecosystem, name);
  if (adder) {
    const message = `Line ${adder.line} adds ${name}.`;
    return { ...correct, code: 'dependency-planned', summary: 'planned', message, evidence: [inPlan(adder)] };
  }
  if (OPTIONAL.test(item.text) || (await mayBeAdded(context, ecosystem, name))) return undefined;
  const counts = (other: string): boolean =>
    (!isMisplaced || isProduction(other)) &&
    (language !== 'rust' || !isFileSure || other.startsWith(listing.file.replace('Cargo.toml', 'src/')));
  if (await importerOf(context.codebase, language, name, counts)) return undefined;
  if (!isFileSure && (await isInAnyManifest(context, ecosystem, name))) return undefined;
  if (language === 'rust' && isInCode && (await mayBeModule(context, use, name))) return undefined;
  // In prose, the word may be any name that the code has.
  if (!isInCode && (await isOwnName(context, specifier))) return undefined;
  return isMisplaced
    ? {
        ...about,
        code: 'dependency-for-development',
        classification: 'risky',
        summary: 'only for development',
        message: `${listing.file} lists ${name} only for development, but ${file} is production code.`,
      }
    : {
        ...about,
        code: 'dependency-not-found',
        classification: 'missing',
        summary: 'not a dependency',
        message: `${listing.file} does not list ${name}, and no step adds it.`,
      };
}

/** Where the file is a guess, so is the package of the workspace that it lies in. */
async function isInAnyManifest({ tree, codebase }: Context, ecosystem: Ecosystem, name: string): Promise<boolean> {
  const manifests = tree.files.filter((file) => ecosystem.manifests.test(file) && !isCopy(file));
  const texts = await Promise.all(manifests.map((file) => textOf(codebase, file)));
  return texts.some((text) => text !== undefined && ecosystem.isNamedIn(text, name));
}

/** Outside a `use` line, `header::ACCEPT` may start with another crate's module whose import the plan leaves out. */
async function mayBeModule({ plan, names, codebase }: Context, { at }: Use, name: string): Promise<boolean> {
  if (/\buse (?:::)?$/.test(plan.text.slice(Math.max(0, at.start - 'use ::'.length), at.start))) return false;
  const asModule = new RegExp(`(?<!\\b${name})::(?:\\{[^};]*\\b)?${name}\\b(?!\\()`);
  if (COMMON_RUST_MODULE.test(name) || asModule.test(plan.text)) return true;
  for (const file of (await names.filesWith(name)).filter((one) => languageOf(one) === 'rust'))
    if (asModule.test((await textOf(codebase, file)) ?? '')) return true;
  return false;
}

function isProduction(file: string): boolean {
  return !isTestCode(file) && !TOOLING.test(file);
}

async function isOwnName({ names, tree }: Context, word: string): Promise<boolean> {
  const isPath = tree.files.some((file) => file.split(/[/.]/).includes(word));
  return isPath || (await names.filesWith(word.replaceAll('-', '_'))).length > 0;
}

/** The step that installs a package, shows it in a manifest, or says to add it. */
function adderOf(plan: Plan, ecosystem: Ecosystem, name: string): Item | undefined {
  return plan.items.find((item) => {
    if (item.references.some(({ kind, text }) => kind === 'package' && ecosystem.isNamedIn(text, name))) return true;
    if (item.shape === 'code') return ecosystem.isNamedIn(listingIn(item), name);
    const namesManifest = item.references.some((one) => one.kind === 'path' && ecosystem.manifests.test(one.path));
    const adds =
      /\binstall/i.test(item.text) ||
      (says(item.text, 'add', 'added', 'created', 'rename') && says(item.text, 'dependency'));
    return (namesManifest || adds) && ecosystem.isNamedIn(item.text, name);
  });
}

/** The part of a block that may list packages: all of a manifest's text, and a script's lines that install. */
function listingIn({ label, text }: Item): string {
  const tag = fenceLanguage(label);
  if (languageNamed(tag)) return text.match(/^\s*gem .*/gm)?.join() ?? '';
  if (/^(?:jsonc?|toml|xml|groovy|gradle|kotlin|kts|diff|te?xt|ini|ya?ml|)$/.test(tag))
    return text.replace(/^.?\s*(?:import|from|use) .*/gm, '');
  return text.match(/^(?!\s*git ).*\b(?:install|add|get|require)\b.*/gm)?.join() ?? '';
}

/** A step may change a manifest without saying how, and a generator or an earlier plan may add packages. */
async function mayBeAdded(context: Context, ecosystem: Ecosystem, name: string): Promise<boolean> {
  const { plan, replay } = context;
  const manifests = replay.targets.filter(
    ({ path, reference }) => ecosystem.manifests.test(path) && isEdit(reference) && !reference.mention,
  );
  const isInProse = plan.items.some(({ shape, text }) => shape !== 'code' && ecosystem.isNamedIn(text, name));
  const isUnshown = ({ matches, path }: Target): boolean =>
    !matches.length && ![...newManifests(context, ecosystem).keys()].some((shown) => endsWithPath(shown, path));
  if (ADDS_UNNAMED.test(plan.text) || manifests.some((manifest) => isInProse || isUnshown(manifest))) return true;
  return (await context.companions()).some((companion) => ecosystem.isNamedIn(companion.text, name));
}
