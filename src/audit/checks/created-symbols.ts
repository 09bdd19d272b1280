import { languageOf } from '../../base/languages';
import { codeOf } from '../../codebase/codebase';
import { lineAt, lineBefore, readCode } from '../../codebase/lexical';
import { ALREADY_DONE } from '../already-done';
import { about, type Check, type Cited, type Draft, inCode, judgeEach } from '../check';
import { fileOf } from '../replay';
import type { Scene } from '../scene';

/** A step adds a function or type to a file that declares it: done where it came after the plan, and a clash where it came before. */
export const createdSymbols: Check = {
  run: (scene) => judgeEach(scene.cited('symbol').filter(isPlainCreation), (cited) => judge(scene, cited)),
};

function isPlainCreation({ item, reference }: Cited<'symbol'>): boolean {
  const before = item.text.slice(Math.max(0, reference.start - item.start - 40), reference.start - item.start);
  return (
    reference.intent === 'create' &&
    reference.isCode &&
    !reference.mention &&
    !item.done &&
    reference.file !== undefined &&
    /\b(?:add|create|introduce|define)(?: (?:an?|new|helper|function|method|class|type))* `$/i.test(before)
  );
}

async function judge({ codebase, locate, past }: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const {
    item,
    reference: { name, file: written = '' },
  } = cited;
  const file = fileOf(locate(written, item));
  const code = file && languageOf(file) ? await codeOf(codebase, file) : undefined;
  const at = code?.declarationOf(name);
  // A method of that name may belong to another class in the file, or be overloaded.
  if (!file || !code || at === undefined || !/^(?:export |pub )?(?:async )?[a-z]+ $/.test(lineBefore(code.text, at)))
    return undefined;
  const baseline = await past.baselineOf(name);
  const before = await baseline?.read(file);
  const common = { ...about(cited), evidence: [inCode(file, lineAt(code.text, at))], explainedByWork: true };
  if (before !== undefined && readCode(before, code.language).declarationOf(name) !== undefined) {
    return {
      ...common,
      code: 'symbol-exists',
      classification: 'risky',
      summary: 'already declared',
      message: `${file} declared ${name} before the plan was written.`,
    };
  }
  return {
    ...common,
    code: 'edit-done',
    classification: 'stale',
    summary: 'already done',
    message: `${file} already declares ${name}.`,
    rationale: ALREADY_DONE,
  };
}
