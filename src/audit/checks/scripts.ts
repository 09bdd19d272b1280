import { once } from '../../base/collections';
import { escapeRegExp } from '../../base/words';
import { makeTargets, packageScripts, type Script } from '../../codebase/manifests';
import type { Item, Plan } from '../../plan/plan';
import { brings } from '../../plan/reference';
import { says } from '../../plan/sentences';
import { about, type Check, type Cited, type Draft, inCode, inPlan, judgeEach, searched } from '../check';
import { didYouMean, nearestName } from '../likeness';
import type { Scene } from '../scene';

/** A package script or make target exists, or a step adds it. */
export const scripts: Check = {
  run(scene) {
    const known = {
      package: once(() => packageScripts(scene.codebase)),
      make: once(() => makeTargets(scene.codebase)),
    };
    return judgeEach(
      scene.cited('script').filter(({ reference }) => !reference.mention),
      async (cited) => judge(scene, cited, await known[cited.reference.runner]()),
    );
  },
};

async function judge(
  scene: Scene,
  cited: Cited<'script'>,
  known: readonly Script[] | undefined,
): Promise<Draft | undefined> {
  const { text: name, runner } = cited.reference;
  const noun = runner === 'make' ? 'make target' : 'package script';
  if (!known) return undefined;
  const found = known.find(
    (script) =>
      script.name === name ||
      (script.name.includes('%') && new RegExp(`^${escapeRegExp(script.name).replace('%', '.+')}$`).test(name)),
  );
  const correct = { ...about(cited), classification: 'correct' } as const;
  if (found)
    return {
      ...correct,
      code: 'script-found',
      summary: 'exists',
      message: `${found.file} has the ${noun} ${name}.`,
      evidence: [inCode(found.file, found.line)],
    };
  const plans = [scene.plan, ...(await scene.companions()).map(({ plan }) => plan)];
  const adder = scene.remember(`adder ${name}`, () => plans.map((plan) => adderOf(plan, name)).find(Boolean));
  if (adder)
    return {
      ...correct,
      code: 'script-planned',
      summary: 'planned',
      message: `A step adds the ${noun} ${name}.`,
      evidence: [inPlan(adder)],
    };
  const manifest = runner === 'make' ? /makefile$/i : /package\.json$/;
  const bringsManifest = scene.remember(`manifest ${runner}`, () =>
    scene.replay.targets.some(
      ({ path, matches, reference }) => manifest.test(path) && !matches.length && brings(reference),
    ),
  );
  // Yarn and Bun also run a dependency's program by this form, and a target may be made of variables.
  const mayBeProgram =
    !name.includes(':') &&
    /\b(?:yarn|bun) run $/.test(scene.plan.text.slice(cited.reference.start - 9, cited.reference.start));
  const meant =
    nearestName(
      name,
      known.map((script) => script.name),
    ) ?? known.findLast((script) => name.startsWith(`${script.name}:`))?.name;
  if (!meant && (bringsManifest || mayBeProgram || known.some((script) => script.name.startsWith('$'))))
    return undefined;
  const nearest = known.find((script) => script.name === meant);
  return {
    ...about(cited),
    code: 'script-not-found',
    classification: 'missing',
    summary: `no such ${noun}`,
    message: `There is no ${noun} ${name}, and no step adds it.${didYouMean(meant)}`,
    evidence: [
      searched(`${name} in every ${runner === 'make' ? 'makefile' : 'package.json'}`),
      ...(nearest ? [inCode(nearest.file, nearest.line)] : []),
    ],
    fix: meant ? { at: cited.reference, newText: meant, certain: false } : undefined,
  };
}

function adderOf(plan: Plan, name: string): Item | undefined {
  const defines = new RegExp(`"${escapeRegExp(name)}"\\s*:|^\\s*${escapeRegExp(name)}:(?!\\w)`, 'm');
  const adds = (sentence: string): boolean =>
    sentence.includes(name) &&
    /\b(?:scripts?|targets?|package\.json|makefile)\b|スクリプト|脚本/i.test(sentence) &&
    says(sentence, 'add', 'added', 'create', 'created', 'rename');
  return plan.items.find(
    ({ text, shape }) =>
      text.includes(name) && (defines.test(text) || (shape !== 'code' && text.split(/[.。]\s/).some(adds))),
  );
}
