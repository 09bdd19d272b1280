import { isPlaceholder, namesFile, normalizePath } from './path-syntax';
import type { OperandReference, Tool } from './reference';
import { type Argument, type Command, partOf, partsOf, readOptions } from './shell';
import { type Filter, keywordFilters, regexFilters } from './test-filters';

/** A name that only shows how a command is written. */
const STAND_IN = /^(?:(?:class|test|method|module|package|crate)_?name|(?:My|Some|Your)Test\w*)$/i;
type Operand = Pick<OperandReference, 'role' | 'tool'> &
  Partial<Pick<OperandReference, 'within' | 'patterns' | 'option'>> & { readonly argument: Argument };
type Reader = (words: readonly Argument[]) => Operand[];

/** Words that only start another program. */
const LAUNCHERS =
  /^(?:(?:(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|npm|yarn) exec|npx|bunx|(?:\S*[/\\])?(?:python[\d.]*|py)(?:\.exe)? -m|timeout \d+\w?|php(?: -d \S+)*(?= \S*(?:artisan|pest|phpunit) )|(?:pnpm|yarn|bun)(?= (?:vitest|jest|playwright|mocha|tsx) )) )*/;
const LONGEST_LAUNCH = 12;
const INTERPRETER = /^(?:python[\d.]*|node|tsx|ts-node|bash|sh|zsh|ruby|php|bun)$/;
const TEST_SWITCHES =
  /^-(?:[vqxs]+|u|-(?:run|verbose|quiet|silent|compact|parallel|coverage|ci|runInBand|no-[\w-]+|stop-on-\w+|lf|reuse-db|headed|test))$/;
const SEARCH_SWITCHES = /^(?!-[ABCmgtTef]$|--(?:include|exclude|exclude-dir|glob|type|regexp|file|max-count)$)/;
const GO_SWITCHES = /^-(?:v|race|short|cover|failfast|json|x|a)$/;
/** Filters that are meant to select nothing, so that tests are only compiled. */
const NO_TEST = /^\^?(?:none|nope|nothing|x{3,}|z{3,}|no_?(?:match|tests?|such\w*)|\w*not_?exist\w*)\$?$/i;
const CARGO_SWITCHES =
  /^-(?:[qv]+|-(?:lib|bins|tests|doc|release|workspace|all|all-\w+|no-[\w-]+|locked|offline|quiet|verbose))$/;

/** What a command counts on: the folder of `cd`, its build tool, a script to run, packages, targets and tests. */
export function operandReferences({ words, folders, mayFail }: Command): OperandReference[] {
  const launched = withoutLauncher(words);
  const program = normalizePath(launched[0]?.text ?? '').replace(
    /^(?:.*\/)?(?:\.?bin|Scripts)\/|\.(?:bat|cmd|exe)$/g,
    '',
  );
  const operands = (READERS.get(program) ?? readProgram)(launched);
  return operands.flatMap(({ argument: { value, ...written }, ...operand }) =>
    value && !mayFail && !STAND_IN.test(value) && !isPlaceholder(value.replace(/\/\.{3}$/, ''))
      ? { kind: 'operand', intent: 'use', force: 'sentence', within: [], ...written, ...operand, value, folders }
      : [],
  );
}

function withoutLauncher(words: readonly Argument[]): readonly Argument[] {
  const opening = words.slice(0, LONGEST_LAUNCH).map(({ text }) => `${text.replaceAll(' ', '_')} `);
  const launchers = LAUNCHERS.exec(opening.join(''))?.[0] ?? '';
  return words.slice(launchers.split(' ').length - 1);
}

function valuesOf(words: readonly Argument[]): string[] {
  return words.flatMap(({ value }) => value ?? []);
}

function each(words: readonly (Argument | undefined)[], operand: Omit<Operand, 'argument'>): Operand[] {
  return words.flatMap((argument) => (argument ? { ...operand, argument } : []));
}

function filtering(tool: Tool, filters: readonly Filter[], within: readonly Argument[]): Operand[] {
  return filters.map((filter) => ({ role: 'test-name', tool, within: valuesOf(within), ...filter }));
}

function isPath({ text }: Argument): boolean {
  return /^[\w.][\w./\\@[\]()-]*$/.test(text) && /\w/.test(text) && (/\/|\\\w/.test(text) || namesFile(text));
}

/** `./check.sh`, or `python check.py`. */
function readProgram([program, first]: readonly Argument[]): Operand[] {
  const isDirect = program && /^\.\/|^(?:scripts?|tools|bin)\//.test(program.text);
  const file = isDirect ? program : INTERPRETER.test(program?.text ?? '') ? first : undefined;
  const isFile = file && isPath(file) && namesFile(file.text);
  return isFile ? [{ role: 'program', tool: 'shell', argument: file }] : [];
}

/** The paths after the pattern. */
const readSearch: Reader = ([, ...rest]) => {
  const options = readOptions(rest, SEARCH_SWITCHES);
  const paths = options.operands.slice(options.has(/^-(?:[a-zA-Z]*[ef]|-regexp|-files?)$/) ? 0 : 1);
  return each(paths.filter(isPath), { role: 'searched', tool: 'shell' });
};

const readGo: Reader = ([program, action, ...rest]) => {
  if (!/^(?:test|build|vet|run|generate)$/.test(action?.text ?? '')) return [];
  const options = readOptions(rest, GO_SWITCHES);
  if (options.has(/^-C$/)) return [];
  const given = action?.text === 'run' ? options.operands.slice(0, 1) : options.operands;
  const packages = given.filter(({ text }) => /^\.\/[\w./-]+$/.test(text) && !text.endsWith('.go'));
  // What follows a slash selects subtests, whose names are made as the test runs.
  const filters = options
    .valuesOf(/^--?run$/)
    .map((filter) => partOf(filter, filter.text.split('/')[0] ?? ''))
    .filter(({ text }) => /\w{3}/.test(text) && !NO_TEST.test(text) && !options.has(/^-(?:bench|fuzz)$/));
  return [
    ...each([program], { role: 'tool', tool: 'go' }),
    ...each(
      packages.filter(({ text }) => text !== './...'),
      { role: 'package', tool: 'go' },
    ),
    ...filtering('go', filters.flatMap(regexFilters), packages),
  ];
};

const readCargo: Reader = ([program, ...words]) => {
  const [action, ...rest] = words.filter(({ text }) => !text.startsWith('+'));
  if (!/^(?:test|build|check|clippy|run|bench|doc|nextest)$/.test(action?.text ?? '')) return [];
  const end = rest.findIndex(({ text }) => text === '--');
  const options = readOptions(end < 0 ? rest : rest.slice(0, end), CARGO_SWITCHES);
  const passedOn = readOptions(end < 0 ? [] : rest.slice(end), /^--(?:nocapture|exact|ignored|show-output)$/);
  const packages = options.valuesOf(/^(?:-p|--package)$/).filter(({ text }) => /^[\w-]+$/.test(text));
  const within = valuesOf(packages);
  const isName = ({ text }: Argument): boolean => /^[\w:]+$/.test(text) && /_|::/.test(text);
  const runsTests = action?.text === 'test' && !options.has(/^--doc$/);
  const [filter, extra] = runsTests && options.operands.every(isName) ? options.operands : [];
  const filters = [...(filter ? [filter] : []), ...(runsTests ? passedOn.operands.filter(isName) : [])];
  const features = options.valuesOf(/^(?:-F|--features)$/).flatMap((list) => partsOf(list, /[^, ]+/g));
  return [
    ...each([program], { role: 'tool', tool: 'cargo' }),
    ...each(packages, { role: 'package', tool: 'cargo' }),
    ...['test', 'bin', 'example', 'bench'].flatMap((option) =>
      each(options.valuesOf(new RegExp(`^--${option}$`)), { role: 'target', tool: 'cargo', option, within }),
    ),
    ...each([rest.find(({ text }) => text === '--lib')], { role: 'target', tool: 'cargo', option: 'lib', within }),
    ...each(features, { role: 'target', tool: 'cargo', option: 'feature', within }),
    ...each([extra], { role: 'surplus', tool: 'cargo' }),
    ...filtering(
      'cargo',
      filters.map((argument) => ({ argument, patterns: [`*${argument.text}*`] })),
      packages,
    ),
  ];
};

/** `Class`, `pkg.Class#a+b`, or Gradle's `pkg.Class.method`. */
function javaFilters(tool: Tool, selector: Argument, modules: readonly Argument[]): Operand[] {
  const [, type, methods = ''] =
    /^(?:[a-z*][\w*]*\.)*([A-Z*][\w*]*)(?:[#.]([a-z*][\w*+]*))?$/.exec(selector.text) ?? [];
  if (!type) return [];
  const named = (argument: Argument): Filter => ({ argument, patterns: [argument.text] });
  const members = partsOf(partOf(selector, methods, selector.text.length - methods.length), /[^+]+/g);
  return [
    ...filtering(tool, [named(partOf(selector, type))], modules),
    ...(type.includes('*') ? [] : filtering(tool, members.map(named), [partOf(selector, `${type}.java`)])).map(
      (operand) => ({ ...operand, option: 'member' }),
    ),
  ];
}

const readMaven: Reader = ([program, ...rest]) => {
  const options = readOptions(rest, /^-(?:[qoBUXeN]|amd?|ntp|D.*|P.+)$/);
  const modules = options
    .valuesOf(/^(?:-pl|--projects)$/)
    .flatMap((list) => partsOf(list, /[^,]+/g))
    .filter(({ text }) => /^[\w./:][\w./:-]+$/.test(text));
  const selectors = options.valuesOf(/^-D(?:it\.)?test$/).flatMap((list) => partsOf(list, /[^,]+/g));
  const isWider = options.has(/^-(?:amd?|-also-make.*)$/);
  return [
    ...each(
      rest.some(({ text }) => /^(?:clean|compile|test|package|verify|install|\S+:run)$/.test(text)) ? [program] : [],
      { role: 'tool', tool: 'maven' },
    ),
    ...each(modules, { role: 'package', tool: 'maven' }),
    ...selectors.flatMap((selector) => javaFilters('maven', selector, isWider ? [] : modules)),
  ];
};

const readGradle: Reader = ([program, ...rest]) => {
  const options = readOptions(rest, /^-(?:[qi]|-(?:no-[\w-]+|info|stacktrace|continue))$/);
  const projects = options.operands.flatMap((task) => partsOf(task, /^:[\w:-]+(?=:\w+$)/g));
  return [
    ...each(options.operands.some(({ text }) => text !== 'init') ? [program] : [], { role: 'tool', tool: 'gradle' }),
    ...each(projects, { role: 'package', tool: 'gradle' }),
    ...options.valuesOf(/^--tests$/).flatMap((selector) => javaFilters('gradle', selector, [])),
  ];
};

const readPytest: Reader = ([, ...rest]) => {
  const options = readOptions(rest, TEST_SWITCHES);
  const nodes = options.operands.map((node) => partsOf(node, /\[.*|[^:[]+/g).filter(({ text }) => text[0] !== '['));
  const paths = nodes.flatMap(([path]) => (path && isPath(path) ? path : []));
  return [
    ...each(paths, { role: 'tests', tool: 'pytest', within: valuesOf(paths) }),
    ...nodes.flatMap(([path, ...names]) =>
      names.map((argument, depth): Operand => ({
        role: 'test-name',
        tool: 'pytest',
        argument,
        patterns: [argument.text],
        within: valuesOf(path ? [path] : []),
        option: depth ? 'member' : undefined,
      })),
    ),
    ...filtering('pytest', options.valuesOf(/^-k$/).flatMap(keywordFilters), paths),
  ];
};

/** A runner that takes paths, and a regular expression for the names of tests. */
function runner(tool: Tool, filterOption: RegExp): Reader {
  return ([, ...rest]) => {
    const options = readOptions(rest, TEST_SWITCHES);
    const paths = options.operands.map((path) => partOf(path, path.text.replace(/(?::\d+)+$/, ''))).filter(isPath);
    return [
      ...each(paths, { role: 'tests', tool }),
      ...filtering(tool, options.valuesOf(filterOption).flatMap(regexFilters), paths),
    ];
  };
}

const readNodeTests = runner('node', /^(?:-t|-g|--grep|--testNamePattern|--test-name-pattern)$/);
const readPhpTests = runner('php', /^--filter$/);

/** Reads the command as one of tests only where its words say so. */
function testsIf(pattern: RegExp, read: Reader): Reader {
  return (words) => (words.slice(1, 5).some(({ text }) => pattern.test(text)) ? read(words) : readProgram(words));
}

const readPackageManager = testsIf(/^test(?::[\w:-]+)?$/, readNodeTests);

const READERS = new Map(
  Object.entries<Reader>({
    cd: ([, folder, more]) => each(more ? [] : [folder], { role: 'folder', tool: 'shell' }),
    grep: readSearch,
    rg: readSearch,
    go: readGo,
    cargo: readCargo,
    mvn: readMaven,
    mvnw: readMaven,
    gradle: readGradle,
    gradlew: readGradle,
    pytest: readPytest,
    vitest: readNodeTests,
    jest: readNodeTests,
    mocha: readNodeTests,
    playwright: testsIf(/^test$/, readNodeTests),
    node: testsIf(/^--test$/, readNodeTests),
    npm: readPackageManager,
    pnpm: readPackageManager,
    yarn: readPackageManager,
    bun: readPackageManager,
    phpunit: readPhpTests,
    pest: readPhpTests,
    artisan: testsIf(/^test$/, readPhpTests),
    rspec: runner('ruby', /^(?:-e|--example)$/),
    rails: testsIf(/^test$/, runner('ruby', /^$/)),
  }),
);
