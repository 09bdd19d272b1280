import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsIn, filesOf } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

/** `«sound¦faulty»` marks where two twins differ. The sound one must have no alarm, and the other only this name refused. */
async function twins(fixture: string, name: string) {
  const alarms = async (choice: string) => {
    const files = filesOf(fixture.replace(/«([^«»¦]*)¦([^«»¦]*)»/g, choice));
    const input = { text: files['plan.md']!, origin: 'file', path: '/shop/plan.md' } as const;
    return alarmsIn(await auditPlan(input, memoryCodebase(files)));
  };
  assert.deepEqual(await alarms('$1'), [], 'the sound twin');
  assert.deepEqual(await alarms('$2'), [`risky does-not-compile ${name}`]);
}

function step(words: string, language: string, code: string, task = 1) {
  return `## Task ${task}: Seats\n\n${words}\n\n´´´${language}\n${code}\n´´´\n\n`;
}

const DOCK = '//- go.mod\nmodule example.test/ferry\n//- dock/dock.go\npackage dock\n\nfunc rowOf() int { return 1 }\n';
const createGo = (code: string, file = 'seat.go') =>
  `//- plan.md\n${step(`Create ´dock/${file}´:`, 'go', `package dock\n\n${code}`)}`;

describe('code that a compiler refuses', () => {
  describe('in Go', () => {
    it('finds an import that a new file never uses', async () => {
      await twins(createGo('import "os"\n\nfunc Seat() { «os.Exit(1)¦println("os.Exit")» }') + DOCK, 'os');
    });

    it('takes left-out code as using it', async () => {
      await twins(createGo('import "os"\n\nfunc Seat() {\n\t«// ...¦println()»\n}') + DOCK, 'os');
    });

    it('finds an import that only a later task uses, where this one compiles the file', async () => {
      const later = step('Append to ´dock/seat.go´:', 'go', 'func Leave() { os.Exit(1) }', 2);
      await twins(`${createGo('import "os"\n\nfunc Seat() {}')}«¦Run ´go build ./...´.»\n\n${later}${DOCK}`, 'os');
    });

    it('finds a variable that nothing reads', async () => {
      await twins(createGo('func Seat() int {\n\trow := rowOf()\n\treturn «row¦1»\n}') + DOCK, 'row');
    });

    it('finds a name that another file of the package has', async () => {
      await twins(createGo('func «deckOf¦rowOf»() int { return 2 }') + DOCK, 'rowOf');
      await twins(createGo('func rowOf() int { return 2 }', 'seat«_linux¦».go') + DOCK, 'rowOf');
    });

    it('takes a name that the words speak of as moved', async () => {
      await twins(`${createGo('func rowOf() int { return 2 }')}«This takes the place of ´rowOf´.¦»\n${DOCK}`, 'rowOf');
    });

    it('finds a test that takes no parameter', async () => {
      await twins(createGo('func «check¦Test»Seat() {}', 'seat_test.go') + DOCK, 'TestSeat');
    });
  });

  it('finds an await outside an async function', async () => {
    const create = (file: string, language: string, code: string) =>
      `//- plan.md\n${step(`Create ´src/${file}´:`, language, code)}//- src/notes.txt\n`;
    await twins(create('a.ts', 'ts', 'export «async ¦»function wait(it: unknown) {\n  await it;\n}'), 'await');
    await twins(create('a.py', 'python', '«async ¦»def wait(it):\n    await it'), 'await');
    await twins(create('a.rs', 'rust', 'fn wait(it: u8) {\n    «async ¦»{ it.await };\n}'), 'await');
  });

  it('finds a Rust match that lacks a variant', async () => {
    const code =
      'use std::fmt;\n\npub enum Deck { Upper, Lower }\n\npub fn rank(deck: Deck) -> u8 {\n    match deck { Deck::Upper «| Deck::Lower¦» => 1 }\n}';
    await twins(`//- plan.md\n${step('Create ´src/deck.rs´:', 'rust', code)}//- src/notes.txt\n`, 'Deck');
  });

  it('finds a class that PHP is told to import twice', async () => {
    const code = 'use App\\Seat;\n\nfunction seat() { return new Seat(); }';
    await twins(
      `//- plan.md\n${step('Append to ´app/helpers.php´:', 'php', code)}//- app/helpers.php\n<?php\n«¦use App\\Seat;»\n//- app/Seat.php\n<?php\nnamespace App;\nclass Seat {}`,
      'Seat',
    );
  });

  describe("by TypeScript's options", () => {
    const project = (code: string, config: string) =>
      `//- plan.md\n${step('Create ´src/seat.ts´:', 'ts', code)}//- src/rows.ts\nexport const rows = [{ free: 1 }];\n//- tsconfig.json\n${config}`;

    it('finds an unused import where the project compiles the file with noUnusedLocals', async () => {
      const code = "import { rows } from './rows';\n\nexport function seat() {}";
      await twins(project(code, '{ "compilerOptions": { "noUnusedLocals": «false¦true» } }'), 'rows');
      await twins(project(code, '{ "compilerOptions": { "noUnusedLocals": true }, "include": ["«lib¦src»"] }'), 'rows');
    });

    it('finds an index that noUncheckedIndexedAccess wants checked', async () => {
      const config = '{ "compilerOptions": { "strict": true, "noUncheckedIndexedAccess": true } }';
      const code = (body: string) => `import { rows } from './rows';\n\nexport function seat() {\n  ${body}\n}`;
      await twins(project(code('return rows[0]«?¦».free;'), config), 'rows');
      await twins(project(code('«if (!rows[0]) return 0;¦» return rows[0].free;'), config), 'rows');
    });
  });
});
