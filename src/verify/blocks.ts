import { type Language, languageOf } from '../base/languages';
import type { Span } from '../base/text-edit';
import { declaredIn } from '../codebase/declared';
import { type Code, readCode } from '../codebase/lexical';
import { chooseFile, type Option } from '../overlay/choose-file';
import { codePastLimits } from '../overlay/limits';
import type { CodeEdit } from '../plan/edit';
import { type Step, stepOf, taskOf } from '../plan/steps';
import { type Context, isWork } from './context';
import type { FileState } from './work';

/** Code that the plan gives, with the file that it is for. */
export interface Block {
  readonly edit: CodeEdit;
  readonly code: Code;
  /** The plan's offset of `code`. */
  readonly start: number;
  readonly file?: FileState;
  readonly isFileSure: boolean;
  readonly hasTests: boolean;
  /** It has tests, or is in a sub-step that gives tests. */
  readonly isBesideTests: boolean;
}

/** With the code that cannot be compared, each with the reason as a clause. */
export function blocksOf(context: Context): { blocks: Block[]; unread: ReadonlyMap<CodeEdit, string> } {
  const unread = codePastLimits(context.plan.edits.filter(({ item }) => isWork(context.plan, item)));
  const blocks = context.plan.edits.flatMap((edit): Omit<Block, 'isBesideTests'> | [] => {
    if (edit.subject !== 'code' || !edit.code || !isWork(context.plan, edit.item) || unread.has(edit)) return [];
    const options = optionsOf(context, edit);
    const language: Language | undefined = edit.language ?? options.map(({ path }) => languageOf(path)).find(Boolean);
    if (!language) return [];
    const firm = chooseFile(
      edit,
      language,
      options.filter(({ reference }) => !reference.mention),
    );
    const choice = firm ?? chooseFile(edit, language, options);
    const file = options.find(({ path }) => path === choice?.path)?.file;
    if (file?.unreadable) {
      unread.set(edit, `${file.path} was not read, since ${file.unreadable}`);
      return [];
    }
    const code = readCode(edit.code.text, language);
    const hasTests =
      declaredIn(code).some(({ kind }) => kind === 'test') && (language !== 'rust' || !/^pub /m.test(code.text));
    return { edit, code, start: edit.code.start, file, isFileSure: firm?.isSure ?? false, hasTests };
  });
  const subStepOf = ({ item }: CodeEdit): Step | undefined => {
    const step = stepOf(context.plan, item);
    return step === taskOf(context.plan, item) ? undefined : step;
  };
  const ofTests = new Set(blocks.flatMap(({ edit, hasTests }) => (hasTests ? (subStepOf(edit) ?? []) : [])));
  const told = blocks.map((block) => {
    const step = subStepOf(block.edit);
    return { ...block, isBesideTests: block.hasTests || (step !== undefined && ofTests.has(step)) };
  });
  return { blocks: told, unread };
}

export function inPlan({ start }: Block, span: Span): Span {
  return { start: start + span.start, end: start + span.end };
}

function optionsOf({ replay, fileOf }: Context, { files }: CodeEdit): (Option & { file: FileState })[] {
  return files.flatMap((candidate) => {
    const target = replay
      .targetsIn(candidate.item)
      .find(({ reference }) => reference.path === candidate.reference.path);
    const file = target && (candidate.reference.mention ?? 'hedged') === 'hedged' ? fileOf(target) : undefined;
    return file ? { ...candidate, file, path: file.path, text: (file.after ?? file.before)?.text } : [];
  });
}
