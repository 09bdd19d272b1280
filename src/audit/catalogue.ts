import type { Classification } from './classes';

type Entry = readonly [classes: readonly Classification[], meaning: string];

/** Every finding of an audit. Waivers name these codes, so a released one keeps its meaning. */
export const CATALOGUE = {
  // Files
  'file-not-found': [['missing', 'stale'], 'A path that a step counts on is not there, and no step creates it.'],
  'file-deleted': [['missing', 'stale'], 'The file was deleted after the plan was written.'],
  'file-renamed': [['stale'], 'The file was renamed after the plan was written, with git or without.'],
  'file-exists': [['risky'], 'A step creates a file that holds something else, or that exists in another letter case.'],
  'step-done': [['stale'], "The file to create holds this step's work, or the file to delete or rename is gone."],
  'plan-done': [['stale'], "Most of the plan's files show its work done."],
  'ticked-not-done': [['stale'], 'A ticked step creates a file that is not there.'],
  'file-unreadable': [
    ['unsupported'],
    'A file to edit cannot be read: permissions, its size, or a link to outside or to an ignored file.',
  ],
  'not-checked-out': [
    ['unsupported'],
    'A step edits a file that a sparse checkout leaves out, or one in a submodule that is not checked out; or a name that was not found may be there.',
  ],
  'intent-unread': [
    ['unsupported'],
    'A step names a source file that is not there, in words that could not be read, so it may or may not create it.',
  ],
  'outside-workspace': [['unsupported'], 'A step edits code outside the workspace.'],
  'other-repository': [
    ['unsupported'],
    'A section names another repository, and edits files in folders that this one lacks; or a plan lists three or more such files, and none that is here.',
  ],

  // Symbols
  'symbol-not-found': [
    ['missing', 'stale'],
    'Nothing declares a name that the plan edits, works in or calls existing.',
  ],
  'member-not-found': [
    ['missing', 'stale'],
    'The type named, and its bases, lack the member, or the first link of a dotted chain.',
  ],
  'symbol-elsewhere': [
    ['stale'],
    'The symbol is not in the file named, but in another; or the file that is said to declare it only uses it.',
  ],
  'symbol-exists': [
    ['risky'],
    'A step adds a function, type or member to a file or type that declared it before the plan was written.',
  ],
  'symbol-renamed': [['stale'], 'Another name has taken its place since the plan was written.'],
  'symbol-deleted': [
    ['missing', 'stale'],
    'Its declaration was removed after the plan was written, even if a caller is left.',
  ],

  // Proposed code
  'import-not-found': [['risky'], "An import of the project's own code resolves to nothing, and no step creates it."],
  'import-not-exported': [['risky'], 'The module lacks the name that an import or a `patch` target takes.'],
  'import-missing': [['stale'], 'A name, or the trait of a well-known Rust method, only lacks its import.'],
  'code-name-not-found': [
    ['risky'],
    'Nothing declares, imports or binds a name, or only another function or a Go test does.',
  ],
  'code-member-not-found': [['risky'], 'A type, enum or package of the project lacks the member, variant or constant.'],
  'wrong-arguments': [['risky'], 'A call or constructor has the wrong number or names of arguments.'],
  'wrong-fields': [['risky'], 'A literal has a field that its type lacks, or lacks one that it needs.'],
  'wrong-type': [['risky'], 'An argument, field or result has the wrong type, or a value that its union lacks.'],
  'fixture-not-found': [['risky'], "No pytest fixture has the name of a test's parameter."],
  'not-implemented': [['risky'], 'A new type lacks members of what it implements.'],
  'does-not-compile': [
    ['risky'],
    'The compiler refuses an unused import or variable, a name declared twice, an `await` outside `async`, a `match` that lacks a variant, an `assert_eq!` on a type without `PartialEq`, or an unchecked index.',
  ],

  // Lines and quotes
  'line-past-end': [['stale'], 'The line is past the end of the file.'],
  'line-mismatch': [['stale'], 'What the plan puts at a line is elsewhere.'],
  'lines-moved': [['stale'], 'The lines have shifted since the plan was written.'],
  'quote-not-found': [
    ['stale'],
    'Code shown as current is not in the file, allowing for elisions, comments, emphasis and formatting.',
  ],
  'quote-changed': [['stale'], 'A block that a file held when the plan was written has changed there.'],
  'edit-done': [
    ['stale'],
    'The file already has the replacement, or the symbol, import or ignored pattern to add, or the symbol to remove is gone.',
  ],

  // Commands
  'script-not-found': [
    ['missing'],
    'The `package.json`, `composer.json`, makefile or justfile lacks the script, and no step adds it.',
  ],
  'folder-not-found': [
    ['missing', 'stale'],
    'A command changes into a folder that is not there, is not ignored, and that no step makes.',
  ],
  'build-tool-not-used': [
    ['missing'],
    'The project has no manifest or wrapper for Gradle, Maven, Cargo or Go, and is built by something else.',
  ],
  'build-target-not-found': [
    ['missing'],
    'No such Cargo package, target, library (`--lib`) or feature, Go package, Maven module, Gradle project or workspace package.',
  ],
  'tests-not-found': [
    ['missing', 'stale'],
    'A path, node id or filter selects no test, counting those that the plan shows.',
  ],
  'command-refused': [['risky'], '`cargo test` is given two filters before `--`.'],

  // Dependencies
  'dependency-not-found': [['missing'], 'The package is not there, and no step adds it.'],
  'dependency-for-development': [['risky'], 'Production code imports what is listed only for development.'],
  'version-mismatch': [['stale'], 'The manifest asks for another major version than the plan gives.'],

  // Migrations, tables and settings
  'migration-number-taken': [
    ['risky'],
    "Another migration in that folder has the number, and the folder's numbers are otherwise unique.",
  ],
  'table-not-found': [
    ['missing'],
    'A query or a sentence counts on a table that no file names, no model implies and no step adds.',
  ],
  'column-not-found': [['missing'], "The table's definition and its migrations lack the column, and no step adds it."],
  'setting-not-found': [
    ['missing'],
    "An environment variable, setting or flag is called existing, or code reads a key of the project's Laravel settings, and no spelling of it is there.",
  ],
  'route-not-found': [
    ['missing'],
    'A route is called existing and a piece of its path is nowhere, or code requests an API route that a Next.js project has no file for.',
  ],

  // Ripple
  'removed-file-in-use': [['risky'], 'A deleted or renamed file or folder is still imported, or opened by its path.'],
  'removed-symbol-in-use': [['risky'], 'A deleted, moved or renamed export or member is still used.'],
  'signature-in-use': [
    ['risky'],
    'A function gets another signature, or a field another type, and a use or an implementation no longer fits.',
  ],
  'new-member-lacking': [
    ['risky'],
    'A type gains a required member or a union a string, and an implementer, a literal or a Rust `match` of it does not.',
  ],
  'dropped-column-in-use': [['risky'], 'A migration drops a column that a query still names.'],

  // The plan against itself
  'used-before-created': [['risky'], 'A task edits or runs what only a later task creates.'],
  'used-after-removed': [['risky'], 'A task edits what an earlier task deleted or renamed.'],
  'breaks-constraint': [
    ['risky'],
    'A step edits what the plan rules out or puts out of scope, or adds a dependency against "no new dependencies".',
  ],
  contradiction: [
    ['risky'],
    'Two items say the same words with opposite sense, or choose differently for one purpose.',
  ],
  superseded: [['stale'], 'A later item replaces this one.'],
  'step-not-found': [
    ['risky'],
    'A step depends on a number or id that no step has, in a plan that names its steps that way.',
  ],
  'parallel-conflict': [['risky'], 'Steps that follow each other and are marked parallel write one file.'],
  'file-not-listed': [['risky'], "A step edits a source file that the plan's `files_modified` leaves out."],
  'step-cycle': [['risky'], 'Steps depend on each other in a circle.'],
  'assumption-disproved': [
    ['stale'],
    'The plan says that the project, a file, a function or a type lacks what it has; or that a file already imports or has a name that it never says.',
  ],
  'model-judgement': [['stale', 'risky'], 'Only on request: a model judged an item that names nothing.'],

  // What agrees
  'path-found': [['correct'], 'The file, folder or pattern exists.'],
  'file-is-new': [['correct'], 'The file to create does not exist yet.'],
  'file-planned': [['correct'], 'A step, or a plan that this one depends on, creates the file.'],
  'symbol-found': [['correct'], 'The code declares the name.'],
  'symbol-planned': [['correct'], 'A step introduces the name.'],
  'code-checked': [['correct'], 'The dry run looked up what a block uses.'],
  'not-checked': [['correct'], 'Why a block, or another part of an item, was not looked up.'],
  'lines-found': [['correct'], 'The lines are in the file.'],
  'quote-found': [['correct'], 'The file holds the quote.'],
  'script-found': [['correct'], 'The script or target exists.'],
  'script-planned': [['correct'], 'A step adds the script or target.'],
  'operand-found': [['correct'], 'The folder, tool, package, target or test that a command names exists.'],
  'operand-planned': [['correct'], 'A step adds what a command names.'],
  'dependency-found': [['correct'], 'A manifest has the package.'],
  'dependency-planned': [['correct'], 'A step adds the package.'],
  'table-found': [['correct'], 'The schema has the table that a query names.'],
  'name-found': [['correct'], 'The project has the variable, setting, flag, route, table or column.'],
  done: [['correct'], 'The code shows what the plan intends.'],
} as const satisfies Record<string, Entry>;

export type FindingCode = keyof typeof CATALOGUE;
