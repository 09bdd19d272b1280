import { type Codebase, textOf } from '../../codebase/codebase';
import { nameOf } from '../../codebase/file-tree';
import { plainText } from '../../plan/item';
import type { ReviewContext } from '../context';
import type { InterviewQuestion, SparState } from '../record';
import { blocksOf, entriesOf, type Gap, gapsIn, withEntries, withoutBlock } from './draft';
import { readEndeavor } from './endeavor';
import { recordAdr, recordTerm } from './settled';
import { entriesIn, partsIn } from './typed-list';

const PARK = 'Park it under the risks';
const NOTHING = 'Nothing more';
const COMMON = new Set([
  'add',
  'and',
  'fix',
  'for',
  'from',
  'into',
  'make',
  'new',
  'only',
  'that',
  'the',
  'use',
  'with',
]);
const IN_PARTS = 'Separate several with line breaks or semicolons.';

/** The file that shows how a project runs its tests, what it must hold, and the command. */
const TEST_COMMANDS: readonly (readonly [file: string, holds: RegExp, command: string])[] = [
  ['package.json', /"test"\s*:\s*"(?!echo \\"Error: no test)/, 'npm test'],
  ['Makefile', /^test:/m, 'make test'],
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['pytest.ini', /^/, 'pytest'],
  ['pom.xml', /^/, 'mvn test'],
  ['gradlew', /^/, './gradlew test'],
];

export const ANYTHING_ELSE: InterviewQuestion = {
  topic: 'more',
  prompt: 'What else do you want to settle?',
  recommended: NOTHING,
  detail:
    'A plain answer is a decision. Or begin with "risk:", "step:", "out:" (of scope), "term: Name = meaning; avoid a, b", ' +
    'or "adr: Title: why" for a trade-off that is hard to reverse.',
};

export async function testCommand(codebase: Codebase): Promise<string | undefined> {
  for (const [file, holds, command] of TEST_COMMANDS) {
    const text = await textOf(codebase, file);
    if (text !== undefined && holds.test(text)) return command;
  }
  return undefined;
}

/** A gap is known by its section, and by its entry's words where it has one. */
function topicOf({ section, block }: Gap): string {
  return block ? `${section} ${plainText(block)}` : section;
}

/** The question about a gap, with an answer drawn from the workspace. */
export async function questionAbout(
  gap: Gap,
  text: string,
  { slice, notes }: SparState,
  codebase: Codebase,
): Promise<InterviewQuestion> {
  const topic = topicOf(gap);
  const task = slice.replace(/\.$/, '').replace(/^./, (first) => first.toUpperCase());
  const command = await testCommand(codebase);
  const check = command ? `\`${command}\` passes` : 'as under Verification';
  if (gap.block && gap.section === 'decisions')
    return { topic, prompt: `How is this settled? ${plainText(gap.block)}`, recommended: PARK };
  if (gap.block)
    return { topic, prompt: `How do you tell that this is done? ${plainText(gap.block)}`, recommended: check };
  switch (gap.section) {
    case 'goal':
      return {
        topic,
        prompt: `What is true when "${slice}" is done?`,
        recommended: notes ? `${task}: ${notes}` : `${task}.`,
      };
    case 'approach': {
      const files = (await filesAbout(`${slice} ${notes}`, codebase)).map((file) => `\`${file}\``);
      const detail = [files.length ? `Files whose names match: ${files.join(', ')}.` : '', IN_PARTS]
        .filter(Boolean)
        .join(' ');
      return {
        topic,
        prompt: 'What are the steps, in order?',
        recommended: `${task}${files[0] ? `, starting from ${files[0]}` : ''}; Cover it with tests`,
        detail,
      };
    }
    case 'outOfScope': {
      const others = (await readEndeavor(codebase.root)).hardpoints.filter(
        ({ name, status }) => status !== 'complete' && name !== slice,
      );
      return {
        topic,
        prompt: 'What is left out?',
        recommended: others.map(({ name }) => name).join('; ') || 'Anything that the goal does not need',
        detail: IN_PARTS,
      };
    }
    case 'verification':
      return {
        topic,
        prompt: 'How is the result verified?',
        recommended: 'Try the change by hand, and compare it with the goal',
        detail: 'No test command was found.',
      };
    case 'checklist': {
      const steps = entriesOf(blocksOf(text), 'approach')
        .filter(({ shape }) => shape === 'list-item')
        .map((step) => plainText(step).replace(/\.$/, ''));
      const recommended = (steps.length ? steps : [task])
        .map((step) => `${step.replaceAll(';', ',')} — check: ${check}`)
        .join('; ');
      return {
        topic,
        prompt: 'What is on the checklist, and how is each item checked?',
        recommended,
        detail: IN_PARTS,
      };
    }
    default:
      return {
        topic,
        prompt: 'Which choices have you made, and at what cost?',
        recommended: 'Follow the patterns that the code already has',
        detail: IN_PARTS,
      };
  }
}

async function filesAbout(topic: string, codebase: Codebase): Promise<string[]> {
  const words = (topic.toLowerCase().match(/[a-z]{3,}/g) ?? [])
    .filter((word) => !COMMON.has(word))
    .slice(0, 20)
    .map((word) => word.replace(/s$/, ''));
  const score = (file: string): number => {
    const parts = nameOf(file)
      .replace(/\.\w+$/, '')
      .toLowerCase();
    return words.filter((word) => (word.length > 3 ? parts.includes(word) : parts.split(/[^a-z]/).includes(word)))
      .length;
  };
  return (await codebase.tree()).files
    .filter((file) => !/^\.|\.(?:md|json|lock|txt)$|test|spec/i.test(file) && score(file))
    .sort((a, b) => score(b) - score(a) || a.length - b.length)
    .slice(0, 3);
}

/** The draft with an answer written into it. An answer that fits no gap, such as one to a model's question, is kept as a decision. */
export async function withAnswer(
  context: ReviewContext,
  text: string,
  { topic, prompt }: InterviewQuestion,
  answer: string,
): Promise<string> {
  if (topic === ANYTHING_ELSE.topic) return answer === NOTHING ? text : withRemark(context, text, answer);
  const gap = gapsIn(text).find((own) => topicOf(own) === topic);
  if (!gap) {
    const [first, ...more] = entriesIn(answer).map((entry) => entry.replace(/\?$/, '.'));
    return withEntries(text, 'decisions', [`${prompt} ${first}`, ...more]);
  }
  const { section, block } = gap;
  if (!block) return withEntries(text, section, section === 'goal' ? [answer] : partsIn(answer));
  if (section === 'checklist')
    return `${text.slice(0, block.end)} — check: ${answer.replace(/\s+/g, ' ')}${text.slice(block.end)}`;
  if (answer === PARK) return withEntries(withoutBlock(text, block), 'risks', [plainText(block)]);
  const open = plainText(block)
    .replace(/\b(?:TBD|TODO|undecided|to be decided)\b[.:]?/gi, '')
    .trim();
  return withEntries(withoutBlock(text, block), 'decisions', [`${open} ${answer}`]);
}

async function withRemark({ run, say }: ReviewContext, text: string, remark: string): Promise<string> {
  const [, kind = '', rest = ''] = /^(risk|step|out|term|adr):(.+)$/is.exec(remark.trim()) ?? [];
  const [head = '', body = ''] = rest.split(/[=:](.*)/s).map((part) => part.trim());
  switch (kind.toLowerCase()) {
    case 'risk':
      return withEntries(text, 'risks', entriesIn(rest));
    case 'step':
      return withEntries(text, 'approach', partsIn(rest));
    case 'out':
      return withEntries(text, 'outOfScope', partsIn(rest));
    case 'adr':
      return withEntries(text, 'decisions', [`${head} (${await recordAdr(run.root, head, body || head)})`]);
    case 'term': {
      const [definition = '', avoid] = body.split(/[;,.] ?avoid:? /i);
      if (definition && (await recordTerm(run.root, { term: head, definition, avoid: avoid?.split(/, ?/) })))
        return text;
      const cause = definition ? `it has "${head}" already` : 'the term has no meaning after "="';
      say?.(`CONTEXT.md was left as it is, since ${cause}. Your answer is kept as a decision.`);
      return withEntries(text, 'decisions', [rest]);
    }
    default:
      return withEntries(text, 'decisions', entriesIn(remark));
  }
}
