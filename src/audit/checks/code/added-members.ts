import { languageOf } from '../../../base/languages';
import { textOf } from '../../../codebase/codebase';
import { nameOf } from '../../../codebase/file-tree';
import { lineAt, readCode } from '../../../codebase/lexical';
import { parametersIn } from '../../../overlay/heads';
import type { Outcome } from '../../../overlay/overlay';
import { DIALECTS } from '../../../overlay/wrappers';
import type { CodeEdit } from '../../../plan/edit';
import { has, sentencesOf } from '../../../plan/sentences';
import { loadOutliner } from '../../../semantics/index';
import { allDeclarations, type Declaration } from '../../../semantics/outline';
import type { Context } from '../../context/context';
import { type Check, type Draft, inCode, judgeEach } from '../check';

/** All that "Add this method to `Cart`:" says besides its verb. Any other word may be what is added to the member. */
const FILLER = /^(?:this|the|following|a|new|to|in|class|method|field|property|member|[:,])$/;
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

/** A member that a step plainly adds is not one that its class had before the plan was written. */
export const addedMembers: Check = {
  async run(context) {
    const { outcomes } = (await context.dryRun()).overlay;
    return judgeEach([...outcomes], ([edit, outcome]) => checkAddition(context, edit, outcome));
  },
};

async function checkAddition(context: Context, edit: CodeEdit, outcome: Outcome): Promise<Draft | undefined> {
  const { file, choice, pieces } = outcome;
  const [piece, another] = pieces?.pieces ?? [];
  const language = languageOf(file ?? '');
  if (!file || !language || !choice?.isSure || edit.kind !== 'insert' || piece?.role !== 'member' || another)
    return undefined;
  const { name } = piece.declaration;
  const text = await textOf(context.codebase, file);
  if (!text?.includes(name) || CONSTRUCTOR.test(name) || pieces?.elisions.length) return undefined;
  const types = allDeclarations((await loadOutliner(language))?.(file, text).declarations ?? []).filter(
    ({ kind }) => kind === 'type',
  );
  const type = types.length === 1 ? types[0] : types.find((one) => edit.anchors.includes(one.name));
  const allowsOverloads = DIALECTS[language].isAllMembers || language === 'cpp';
  const rival = type?.children.find(
    (one) =>
      one.name === name &&
      (!allowsOverloads || typesTaken(text, one) === typesTaken(piece.source.text, piece.declaration)),
  );
  if (!type || !rival || name === type.name || !onlyAdds(context, edit, [type.name, file, nameOf(file)]))
    return undefined;
  // One that came after the plan is this step's work.
  const before = await (await context.past.baselineOf(name))?.read(file);
  if (before === undefined || readCode(before, language).declarationOf(name) === undefined) return undefined;
  return {
    item: edit.item,
    at: edit.at,
    target: name,
    code: 'symbol-exists',
    classification: 'risky',
    summary: 'already declared',
    message: `${type.name} declared ${name} before the plan was written.`,
    evidence: [inCode(file, lineAt(text, rival.nameAt))],
    explainedByWork: true,
  };
}

function typesTaken(text: string, declaration: Declaration): string {
  return parametersIn(text, declaration)
    .map((parameter) => parameter.replace(/\s*\w+\s*(?:=.*)?$/, ''))
    .join();
}

/** Whether the sentence before the block says to add it, and names nothing but one of these places. */
function onlyAdds({ plan }: Context, { item }: CodeEdit, places: readonly string[]): boolean {
  const lead = plan.items[item.index - 1]?.text ?? '';
  const words = sentencesOf(
    lead.replace(/`([^`]*)`/g, (_, name: string) => (places.includes(name) ? ' ' : ' something ')),
  ).at(-1);
  return (
    words?.some((word) => has(word, 'add')) === true &&
    words.every((word) => has(word, 'add') || FILLER.test(word.text))
  );
}
