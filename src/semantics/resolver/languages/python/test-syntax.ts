import type { Argument, Binding, Term } from '../../forms';
import type { Node } from '../../node';
import { type Reader, word } from '../../reader';
import { BUILTINS } from './standard-names';

export const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests?)\.py$/;
export const FIXTURE = /^@(?:\w+\.)?fixture\b/;
const PATCH = /^(?:[\w.]+\.)?patch$/;
const PATCH_OBJECT = /^(?:[\w.]+\.)?patch\.object$|^monkeypatch\.(?:setattr|delattr)$/;
/** Decorators that are known to pass no arguments of their own. */
const PASSES_NOTHING =
  /^@(?:[\w.]+\.)?(?:mark\.\w+|fixture|staticmethod|classmethod|override_\w+|patch\.dict|freeze_time|travel|skip\w*|activate)\b/;

/** Tells which parameters of a test or a fixture pytest fills with fixtures, by name and by place after `self`. */
export function injectedNames(
  node: Node,
  { name, scope }: Binding,
  marks: readonly string[],
): (name: string, index: number) => boolean {
  const isTest = name.startsWith('test') && TEST_FILE.test(scope.file.path) && scope.kind !== 'block';
  if (!isTest && !marks.some((mark) => FIXTURE.test(mark))) return () => false;
  const decorated = [node.parent, scope.kind === 'members' ? classAround(node)?.parent : undefined];
  const decorators = decorated.flatMap((one) => one?.all('decorator') ?? []);
  const calls = decorators.filter(({ text }) => !PASSES_NOTHING.test(text)).map(({ children }) => children[0]);
  if (calls.some((call) => targetCountOf(call) === undefined)) return () => false;
  const mocks = calls.filter(passesMock).length;
  const moduleMarks = /^[ \t]*pytestmark\b[^]*?\n\n/m.exec(scope.file.text)?.[0] ?? '';
  const parametrized = [moduleMarks, ...decorators.map(({ text }) => text)].filter((text) =>
    text.includes('parametrize'),
  );
  // Names that are not written out could be any.
  if (parametrized.some((text) => /parametrize\(\s*(?!argnames\b)[\w*]/.test(text))) return () => false;
  const words = new Set(parametrized.join(' ').match(/\w+/g));
  return (parameter, index) => index >= mocks && !words.has(parameter);
}

function classAround(node: Node | undefined): Node | undefined {
  return !node || node.type === 'class_definition' ? node : classAround(node.parent);
}

/** How many arguments name the target of a call that patches. */
function targetCountOf(call: Node | undefined): number | undefined {
  const callee = call?.child('function')?.text ?? '';
  if (PATCH.test(callee)) return 1;
  return PATCH_OBJECT.test(callee) ? 2 : undefined;
}

/** A patch that is given its replacement passes no mock. */
function passesMock(call: Node | undefined): boolean {
  const given = call?.child('arguments')?.children ?? [];
  const positional = given.filter(({ type }) => type !== 'keyword_argument');
  return positional.length <= (targetCountOf(call) ?? 0) && !given.some((one) => one.child('name')?.text === 'new');
}

/** Reads the target of `patch("a.b.c")`, `patch.object(a, "b")` or `monkeypatch.setattr` as a use. */
export function readPatchTarget(call: Node, given: readonly Argument[], reader: Reader): void {
  const count = targetCountOf(call);
  const list = call.child('arguments');
  if (!count || !list || /\bcreate\s*=\s*True|\braising\s*=\s*False/.test(list.text)) return;
  const [path, attribute] = list.children.map((argument) =>
    argument.type === 'string' && argument.children.length === 3 ? argument.find('string_content') : undefined,
  );
  if (!path && attribute && count === 2 && given[0]) reader.member(given[0].value, attribute, { isImport: true });
  if (!path || !/^\w+(?:\.\w+)+$/.test(path.text)) return;
  let target: Term | undefined;
  for (const { 0: text, index } of path.text.matchAll(/\w+/g)) {
    const part = word(text, { start: path.start + index, end: path.start + index + text.length });
    // A module's use of a built-in can be patched there too.
    if (index + text.length === path.text.length && BUILTINS.has(text)) return;
    target = target ? reader.member(target, part, { isImport: true }) : reader.quiet().module(part);
  }
}
