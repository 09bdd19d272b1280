import { taskOf } from '../../plan/steps';
import { about, type Check, type Cited, type Draft, inCode, judgeEach } from '../check';
import { isDistinctive } from '../likeness';
import { fileOf } from '../replay';
import type { Scene } from '../scene';

/** "There is no X yet" is true of the code. */
export const assumptions: Check = {
  async run(scene) {
    const paths = scene.replay.targets
      .filter(
        (target) =>
          isAssumption(scene, target) && (target.reference.path.includes('/') || target.reference.path === target.path),
      )
      .flatMap((target) => (fileOf(target) ? disproved(target, target.path, 1) : []));
    return [
      ...paths,
      ...(await judgeEach(
        scene.cited('symbol').filter((cited) => isAssumption(scene, cited)),
        (cited) => judgeSymbol(scene, cited),
      )),
    ];
  },
};

/** Inside a task, "X does not exist" is more often what a step expects to see afterwards. */
function isAssumption({ plan }: Scene, { item, reference }: Cited<'path'> | Cited<'symbol'>): boolean {
  const isCheck = /\b(?:verify|confirm|assert|ensure|expect\w*|test|when|given|fails?)\b/i.test(
    item.text.slice(0, reference.start - item.start),
  );
  return (
    reference.mention === 'denied' &&
    !item.done &&
    !isCheck &&
    (!taskOf(plan, item) || /\b(?:yet|currently|today|assum\w+)\b/i.test(item.text))
  );
}

async function judgeSymbol(scene: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const {
    item,
    reference: { name, file, owner, isCode, start, end },
  } = cited;
  const within = file === undefined ? undefined : fileOf(scene.locate(file, item));
  const place = isDistinctive(name) || isCode || /^[A-Z]/.test(name) ? await scene.names.find(name, within) : undefined;
  // "`Cart` has no `total`" and "no `total` on `Cart`" deny it of one thing only.
  const isNarrowed =
    owner !== undefined ||
    /\bha(?:s|ve) no \W*$/.test(item.text.slice(0, start - item.start)) ||
    /^\S*(?: \w+)? (?:on|in|for|of|at|inside)\b(?! the (?:code|repo|project))|^\S* (?:call|field|column|option|key|flag|test)/.test(
      item.text.slice(end - item.start),
    );
  return place?.declared && (within ? place.file === within : !isNarrowed)
    ? disproved(cited, place.file, place.line)
    : undefined;
}

function disproved(cited: Cited<'path'> | Cited<'symbol'>, file: string, line: number): Draft {
  const message = `The plan assumes that there is no ${cited.reference.text}, but ${cited.reference.kind === 'path' ? 'it exists' : `${file}:${line} declares it`}.`;
  return {
    ...about(cited),
    code: 'assumption-disproved',
    classification: 'stale',
    summary: 'it exists',
    message,
    evidence: [inCode(file, line)],
    explainedByWork: true,
  };
}
