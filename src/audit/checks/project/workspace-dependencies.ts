import type { Item } from '../../../plan/item';
import type { Plan } from '../../../plan/plan';
import { taskOf } from '../../../plan/steps';
import { type Check, type Draft, inCode } from '../check';

const IN_MANIFEST = /^\+?[ \t]*([a-z][\w-]*)(?:\.workspace| *= *\{[^}\n]*\bworkspace) *= *true/dgm;
const IN_WORDS = /`([a-z][\w-]*)` \(workspace\)/dg;
/** What a package inherits that is no dependency. */
const PACKAGE_KEY =
  /^(?:version|edition|authors|license(?:-file)?|repository|homepage|description|documentation|readme|keywords|categories|publish|rust-version|include|exclude|lints|badges)$/;
const ROOT_MANIFEST =
  /\[workspace\b|workspace\.dependencies|\b(?:workspace|root)[ `*]+(?:dep|root|manifest|Cargo\.toml)|\bto the workspace\b/i;

/** A dependency that a crate takes from its Cargo workspace is in the workspace's manifest, or a step puts it there. */
export const workspaceDependencies: Check = {
  async run({ plan, codebase, replay, companions }) {
    const inherited = plan.items.flatMap(inheritedIn);
    if (!inherited.length) return [];
    const { readWorkspace } = await import('../../../codebase/project/cargo');
    const workspace = await readWorkspace(codebase);
    if (!workspace) return [];
    const { file, dependencies } = workspace;
    const editing = replay.targets.filter(({ path, reference }) => path === file && reference.force === 'label');
    const others = await companions();
    const isThere = (name: string): boolean =>
      dependencies.includes(name) ||
      mayBeAdded(
        plan,
        name,
        editing.map(({ item }) => item),
      ) ||
      others.some(({ text }) => text.includes(name) && ROOT_MANIFEST.test(text));
    return inherited
      .filter(({ target }) => !isThere(target))
      .map((use): Draft => ({
        ...use,
        code: 'dependency-not-found',
        classification: 'missing',
        summary: 'not in the workspace',
        message: `${file} has no ${use.target} in [workspace.dependencies], and no step adds it there.`,
        evidence: [inCode(file)],
      }));
  },
};

function inheritedIn(item: Item): Pick<Draft, 'item' | 'at' | 'target'>[] {
  if (item.done || (item.shape !== 'code' && !item.text.includes('Cargo.toml'))) return [];
  return [...item.text.matchAll(item.shape === 'code' ? IN_MANIFEST : IN_WORDS)].flatMap(
    ({ 1: name = '', indices }) => {
      const start = item.start + (indices?.[1]?.[0] ?? 0);
      return PACKAGE_KEY.test(name) ? [] : { item, at: { start, end: start + name.length }, target: name };
    },
  );
}

/** A task that names it also speaks of the workspace's manifest, or lists that file. */
function mayBeAdded(plan: Plan, name: string, editing: readonly Item[]): boolean {
  const aboutRoot = plan.items.filter((item) => ROOT_MANIFEST.test(item.text) || editing.includes(item));
  const places = new Set(aboutRoot.map((item) => taskOf(plan, item) ?? item));
  return plan.items.some((item) => item.text.includes(name) && places.has(taskOf(plan, item) ?? item));
}
