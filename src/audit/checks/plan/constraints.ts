import { isUnder, nameOf } from '../../../codebase/file-tree';
import { isDependency } from '../../../codebase/manifests';
import type { Item } from '../../../plan/item';
import type { Plan } from '../../../plan/plan';
import { has, says, sentencesOf } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import { type Cited, representatives } from '../../context/cited';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { about, type Check, type Draft, inPlan, judgeEach } from '../check';

const EARLIER_IN_LIST = /(?:`[^`]{1,200}`(?:,? (?:and|or|nor) |, | ?\/ ?)){1,20}`$/;

/** No step does what the plan itself rules out: "do not touch X", "out of scope", "no new dependencies". */
export const constraints: Check = {
  run: async (context) => [
    ...forbiddenEdits(context),
    ...forbiddenSymbols(context),
    ...(await forbiddenDependencies(context)),
  ],
};

/** A constraint inside a task binds that task alone. */
function binds(plan: Plan, rule: Item, item: Item): boolean {
  const task = taskOf(plan, rule);
  if (rule === item) return false;
  return !task || task.items.includes(item) || (task.item === rule && rule.kind === 'constraint' && !rule.level);
}

/** The rule must be about the whole thing: "do not touch `a.ts`", not "do not change the order in `a.ts`". */
export function forbids(rule: Cited<'path'> | Cited<'symbol'>): boolean {
  const {
    item,
    reference: { mention, intent, force, start, end },
  } = rule;
  // What is said before a list is said of all that it lists.
  const before = item.text.slice(0, start - item.start).replace(EARLIER_IN_LIST, '`');
  const after = item.text.slice(end - item.start);
  const [next] = sentencesOf(after.slice(0, 40))[0] ?? [];
  const endsPhrase =
    /^[`*]*(?:$|[.,;:)。、]| ?[(—–-]| (?:at all|in any|is|are|must|stays?|remains?)\b| ?は)/.test(after) ||
    (has(next, 'joint', 'frozen', 'negation', 'exception', 'objectMark') && next?.text !== 'without');
  const isWhole =
    endsPhrase &&
    !item.references.some((other) => other.kind === 'lines' && other.file === rule.reference.text) &&
    !/\b(?:until|yet|only|here|for now|directly|manually|by hand)\b/i.test(after.slice(0, 120)) &&
    // An exception in words alone may allow anything.
    (!says(after.slice(0, 120), 'exception') ||
      item.references.some((other) => other.mention === 'excepted' && other.kind === rule.reference.kind)) &&
    !/\b(?:if|when|calling|using|with)\b[^.;]*$/i.test(before.slice(-120));
  if (mention === 'out-of-scope')
    return (
      isWhole &&
      /^\W*(?:(?:out of scope|changes? to|changing|modifying|editing|touching|refactoring|any|no|not|do|touch|modify|change|anything|in|under|the)\W+)*$/i.test(
        before,
      ) &&
      !/^`? ?[(—–:-]/.test(after)
    );
  return (
    mention === 'negated' &&
    intent !== 'use' &&
    intent !== 'touch' &&
    force !== 'named' &&
    isWhole &&
    (!/\b(?:in|of|from|to) `?$/.test(before) || /\b(?:anything|files?|code|changes) \w+ `?$/.test(before))
  );
}

function isPlainEdit({ reference: { intent, force, mention } }: Cited<'path'> | Cited<'symbol'>): boolean {
  return !mention && force !== 'named' && intent !== 'use' && intent !== 'touch';
}

function breach(step: Cited<'path'> | Cited<'symbol'> | Cited<'package'>, rule: Item, what: string): Draft {
  const message = `This step ${what}, which line ${rule.line} rules out.`;
  return {
    ...about(step),
    code: 'breaks-constraint',
    classification: 'risky',
    summary: `against line ${rule.line}`,
    message,
    evidence: [inPlan(rule)],
  };
}

/** "Do not delete X" leaves it free to edit; "do not touch X" leaves nothing. */
function covers(rule: Cited<'path'> | Cited<'symbol'>, step: Cited<'path'> | Cited<'symbol'>): boolean {
  return (
    rule.reference.intent === step.reference.intent ||
    rule.reference.intent === 'modify' ||
    rule.reference.mention === 'out-of-scope'
  );
}

function forbiddenEdits({ plan, replay }: Context): Draft[] {
  const rules = representatives(replay.targets.filter(({ reference }) => reference.mention)).filter(forbids);
  const isAbout = (rule: Target, { path }: Target): boolean =>
    path === rule.path ||
    (rule.form === 'folder' && isUnder(path, rule.path)) ||
    (rule.form === 'glob' && rule.matches.includes(path));
  const exceptions = representatives(replay.targets.filter(({ reference }) => reference.mention === 'excepted'));
  return (rules.length ? replay.targets.filter(isPlainEdit) : []).flatMap((step) => {
    if (exceptions.some((one) => isAbout(one, step))) return [];
    const rule = rules.find((one) => isAbout(one, step) && covers(one, step) && binds(plan, one.item, step.item));
    return rule
      ? breach(step, rule.item, `${step.reference.intent === 'create' ? 'creates' : 'changes'} ${nameOf(step.path)}`)
      : [];
  });
}

function forbiddenSymbols(context: Context): Draft[] {
  return representatives(context.cited('symbol').filter(({ item }) => item.kind === 'constraint'))
    .filter(forbids)
    .flatMap((rule) =>
      context.names
        .citing(rule.reference.name)
        .filter(
          (step) =>
            isPlainEdit(step) &&
            step.reference.intent !== 'create' &&
            covers(rule, step) &&
            binds(context.plan, rule.item, step.item),
        )
        .map((step) => breach(step, rule.item, `changes ${step.reference.name}`)),
    );
}

async function forbiddenDependencies(context: Context): Promise<Draft[]> {
  const added = context.cited('package').filter(({ reference }) => !reference.mention);
  const rules = added.length ? context.plan.items.filter(bansDependencies) : [];
  return judgeEach(rules.length ? added : [], async (step) => {
    const name = step.reference.text.replace(/(?<=.)[@=<>].*/, '');
    const allows = ({ text }: Item): boolean => text.toLowerCase().includes(name.toLowerCase());
    const rule = rules.find((one) => binds(context.plan, one, step.item) && !allows(one));
    return rule && !(await isDependency(context.codebase, name))
      ? breach(step, rule, `adds the dependency ${name}`)
      : undefined;
  });
}

function bansDependencies({ shape, text }: Item): boolean {
  return (
    shape !== 'code' &&
    /dep|librar|package|依/i.test(text) &&
    !/\b(?:runtime|production)\b/i.test(text) &&
    !says(text, 'exception') &&
    sentencesOf(text).some((words) => {
      const at = words.findIndex((word) => has(word, 'dependency'));
      // A negation that follows is another phrase's: "a new package, with no cycles".
      const phrase = words.slice(Math.max(0, at - 4), at + 5);
      const isDenied = phrase.some(
        (word) => has(word, 'negationAfter') || (has(word, 'negation') && words.indexOf(word) < at),
      );
      return (
        at >= 0 &&
        isDenied &&
        phrase.some((word) => has(word, 'created', 'add', 'added') || /^(?:extra|external|additional)$/.test(word.text))
      );
    })
  );
}
