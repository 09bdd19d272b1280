import type { Language } from '../base/languages';

/** What a fragment is: the top level of a file, members of a type, statements, or entries of a literal, a call or a switch. */
export type Form = 'file' | 'members' | 'statements' | 'entries';

/** Code around a fragment, with which a parser takes it for a whole file. `%` stands for the fragment. */
export interface Wrapper {
  readonly form: Form;
  readonly around: string;
  /** It is tried only for a fragment that matches. */
  readonly when?: RegExp;
  /** For entries: what makes a statement of them. */
  readonly statement?: string;
}

interface Dialect {
  /** Of a file, for a fragment whose own file is not known. */
  readonly extension: string;
  /** In the order in which they are tried. */
  readonly wrappers: readonly Wrapper[];
  /** What holds statements that have no function of their own. */
  readonly function: string;
  /** The same, as a member. */
  readonly method: string;
  /** A parameter that a caller must give. */
  readonly parameter: string;
  /** Blocks are told by indentation or by `end`, not by braces. */
  readonly isIndented?: boolean;
  /** Every function is a member, and may leave out `this`. */
  readonly isAllMembers?: boolean;
}

/** The name of whatever a wrapper declares. */
export const SYNTHETIC = '__planned';

const file = (when?: RegExp): Wrapper => ({ form: 'file', around: '%', when });
const members = (around: string, when?: RegExp): Wrapper => ({ form: 'members', around, when });
const statements = (around: string): Wrapper => ({ form: 'statements', around });
const entries = (holder: string, ...forms: readonly string[]): Wrapper[] =>
  forms.map((statement) => ({ form: 'entries', around: holder.replace('%', statement), statement }));

const CLASS = `class ${SYNTHETIC} {\n%\n}`;
const ENUM = `enum ${SYNTHETIC} {\n%\n}`;
const SCRIPT = `async function ${SYNTHETIC}() {\n%\n}`;
const GO = `func ${SYNTHETIC}() {\n%\n}`;
const RUST = `async fn ${SYNTHETIC}() {\n%\n}`;
const VOID = `void ${SYNTHETIC}() {\n%\n}`;
const PHP = `function ${SYNTHETIC}() {\n%\n}`;
const inClass = (member: string): string => CLASS.replace('%', member);

const CLASS_BASED: Omit<Dialect, 'extension'> = {
  wrappers: [
    file(/^[^{(=]*\b(?:class|interface|enum|record|struct|namespace) \w|^\s*(?:package|import|using) [\w.* ]+;/),
    members(CLASS, /^\s*(?:@\w|\[\w|(?:public|private|protected|internal|static|default|abstract|void)\b)/),
    statements(inClass(VOID)),
    members(CLASS),
    members(ENUM, /^\s*[A-Z]\w*\s*[,(=]/),
    ...entries(inClass(VOID), 'switch (0) {\n%\n}', '%\n;'),
  ],
  function: inClass(VOID),
  method: VOID,
  parameter: `int ${SYNTHETIC}`,
  isAllMembers: true,
};

export const DIALECTS: Readonly<Record<Language, Dialect>> = {
  typescript: {
    extension: 'tsx',
    wrappers: [
      // These also parse as a labelled statement, or as a call followed by a block.
      members(CLASS, /^\s*(?:(?:readonly )?\w+\??: [^\n]*;\s*$|(?!if|for|while|switch|catch)\w+\([^()]*\) \{)/my),
      ...entries(SCRIPT, '({\n%\n});', '[\n%\n];').map((wrapper) => ({
        ...wrapper,
        when: /^\s*(?:(?:\{\s*)?(?:\w+|["'].*["']):(?: |\s+["'])|["'].*["'],)/,
      })),
      file(),
      members(CLASS),
      members(`interface ${SYNTHETIC} {\n%\n}`),
      members(ENUM, /^\s*[A-Z]\w* = /),
      ...entries(
        SCRIPT,
        `switch (${SYNTHETIC}) {\n%\n}`,
        '({\n%\n});',
        '[\n%\n];',
        '(<>\n%\n</>);',
        `${SYNTHETIC}\n%\n;`,
      ),
    ],
    function: SCRIPT,
    method: `async ${SYNTHETIC}() {\n%\n}`,
    parameter: `${SYNTHETIC}: unknown`,
  },
  python: {
    extension: 'py',
    wrappers: [file(), ...entries('%', `${SYNTHETIC}(\n%\n)`, '{\n%\n}')],
    function: `async def ${SYNTHETIC}():\n    %`,
    method: `async def ${SYNTHETIC}(self):\n    %`,
    parameter: SYNTHETIC,
    isIndented: true,
  },
  go: {
    extension: 'go',
    wrappers: [
      file(/^\s*(?:package|import|func|type|const|var)\b/),
      // `till *Till` also parses as a product.
      members(`type ${SYNTHETIC} struct {\n%\n}`, /^\s*\w+ +\*\w/),
      statements(GO),
      members(`type ${SYNTHETIC} struct {\n%\n}`),
      members(`type ${SYNTHETIC} interface {\n%\n}`),
      ...entries(GO, 'switch {\n%\n}', `_ = ${SYNTHETIC}{\n%\n}`),
    ],
    function: GO,
    method: GO,
    parameter: `${SYNTHETIC} any`,
  },
  rust: {
    extension: 'rs',
    wrappers: [
      file(/^\s*(?:#|(?:pub|use|mod|fn|async fn|impl|struct|enum|trait|type|const|static)\b)/),
      members(`struct ${SYNTHETIC} {\n%\n}`, /^\s*(?:#|pub)|^\s*\w+: [A-Za-z&][^\n(]*$/my),
      members(ENUM, /^\s*(?:#|[A-Z]\w*\s*(?:,|\(.*\),|\{[^]*\},))/),
      statements(RUST),
      ...entries(RUST, `match ${SYNTHETIC} {\n%\n}`, `${SYNTHETIC} {\n%\n};`, `${SYNTHETIC}\n%\n;`),
    ],
    function: RUST,
    method: `async fn ${SYNTHETIC}(&self) {\n%\n}`,
    parameter: `${SYNTHETIC}: ()`,
  },
  java: { ...CLASS_BASED, extension: 'java' },
  'c-sharp': { ...CLASS_BASED, extension: 'cs' },
  cpp: {
    extension: 'cpp',
    wrappers: [file(), members(`${CLASS};`), statements(VOID), ...entries(VOID, 'switch (0) {\n%\n}')],
    function: VOID,
    method: VOID,
    parameter: `int ${SYNTHETIC}`,
  },
  ruby: {
    extension: 'rb',
    wrappers: [file(), ...entries('%', `case ${SYNTHETIC}\n%\nend`, '{\n%\n}')],
    function: `def ${SYNTHETIC}\n  %\nend`,
    method: `def ${SYNTHETIC}\n  %\nend`,
    parameter: SYNTHETIC,
    isIndented: true,
  },
  php: {
    extension: 'php',
    wrappers: [
      file(/^\s*<\?php/),
      members(`<?php\n${CLASS}`, /^\s*(?:#\[|(?:public|private|protected)\b|use \w+;)/),
      { form: 'file', around: '<?php\n%' },
      members(`<?php\n${ENUM}`),
      ...entries(`<?php\n${PHP}`, '[\n%\n];', 'match (0) {\n%\n};', 'switch (0) {\n%\n}', `$${SYNTHETIC}\n%\n;`),
    ],
    function: PHP,
    method: PHP,
    parameter: `$${SYNTHETIC}`,
  },
};
