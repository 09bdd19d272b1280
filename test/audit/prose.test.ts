import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { numberedLines } from '../support/check';
import { memoryCodebase } from '../support/memory';

const FILES = {
  'package.json': '{}',
  'README.md': '# Shop',
  'docs/release notes.md': '# Notes',
  'Shop App/Views/Home.swift': '',
  'src/cart.ts': 'export function total() {\n  return 1;\n}\nexport const legacyRate = 2;\n',
  'src/tax.ts': 'export function tax() {}\n',
  'src/tax.test.ts': 'it("rounds", () => {});\n',
  'src/cart.module.css': '',
  'src/auth/login.ts': '',
  'src/auth/log.ts': '',
  'src/mocks/mailer.ts': '',
  'src/web/README.md': '',
  'vendor/lib/queue.go': '',
  'core/src/pool.rs': 'pub fn poll() {}\n',
  'shop/orders/models.py': '',
  'src/sweep.ts': `function sweepAll() {\n${'  sweep();\n'.repeat(30)}}\n${numberedLines(50)}`,
  'src/jobs.ts': numberedLines(400, { 20: 'function startJobs() {}', 300: 'function drainQueue() {}' }),
};

async function alarms(plan: string) {
  const text = plan.replaceAll('´', '`');
  return alarmsOf(await auditPlan({ text, origin: 'inline' }, memoryCodebase(FILES)));
}

/** Each row is a plan that raises the code, and its nearest twin that raises nothing. */
function rings(code: string, rows: readonly (readonly [faulty: string, sound: string])[]) {
  for (const [faulty, sound] of rows) {
    it(`${code}: ${sound.replaceAll('\n', ' ')}`, async () => {
      assert.deepEqual([...new Set((await alarms(faulty)).map((alarm) => alarm.code))], [code]);
      assert.deepEqual(
        (await alarms(sound)).map(({ message }) => message),
        [],
      );
    });
  }
}

const wrongPath = (plan: string) => [plan.replace('@', 'src/basket.ts'), plan.replace('@', 'src/cart.ts')] as const;
const takenPath = (plan: string) => [plan.replace('@', 'src/tax.test.ts'), plan.replace('@', 'src/vat.ts')] as const;
const wrongLine = (plan: string) => [plan.replace('@', '120'), plan.replace('@', '300')] as const;

describe('paths in prose', () => {
  rings('file-not-found', [
    wrongPath('## Context\n- The totals: ´@´'),
    wrongPath('## Inputs\n- ´@´ — the totals'),
    wrongPath('## Modified files\n- ´@´'),
    wrongPath('**Files modified (whichever option we take):**\n- ´@´'),
    ['Modify ´src/{cart,vat}.ts´.', 'Modify ´src/{cart,tax}.ts´.'],
    ['Update "docs/release plan.md".', 'Update "docs/release notes.md".'],
    ['- Modify: ´Shop App/Views/Cart.swift´', '- Modify: ´Shop App/Views/Home.swift´'],
    ['- Files: ´core/src/pool/mod.rs´', '- Files: ´core/src/retry/mod.rs´'],
    ['## References\n- ´shop/orders/models/order.py´', '## References\n- ´shop/orders/models.py´'],
    ['´´´sh\ngit add src/auth/cart.ts\n´´´', '´´´sh\ngit add src/auth/vat.ts\n´´´'],
    ['Modify ´src/vat.ts´ to round.', 'Modify ´src/vat.ts´ to round; create it if absent.'],
    ['- Modify: ´src/vat.ts´ — check the rate', '- Modify: ´src/vat.ts´ — check the actual filename'],
    ['- Modify: ´.theme.css´ files', '- Modify: ´.module.css´ files'],
    ['See ´src/vat.ts´.', 'See the upstream ´src/vat.ts´.'],
    [
      '1. Run ´npm create vite@latest admin´.\n2. Modify ´shop/src/main.ts´.',
      '1. Run ´npm create vite@latest admin´.\n2. Modify ´admin/src/main.ts´.',
    ],
    [
      '1. Run ´php artisan make:model Coupon´.\n2. Modify ´app/Voucher.php´.',
      '1. Run ´php artisan make:model Coupon´.\n2. Modify ´app/Coupon.php´.',
    ],
    [
      '## Task 1: A\nRound.\n## Task 2: B\n- Modify: ´src/vat.ts´',
      '## Task 1: A\n´´´sh\ntouch src/vat.ts\n´´´\n## Task 2: B\n- Modify: ´src/vat.ts´',
    ],
    ['- ´src/vat.js´ → ´src/rate.js´', 'Rewrite these imports:\n- ´src/vat.js´ → ´src/rate.js´'],
  ]);
  rings('file-exists', [takenPath('| File | Change |\n|---|---|\n| ´@´ | Add (new) |')]);
  rings('used-before-created', [
    [
      '1. Modify ´src/vat.ts´.\n2. Create the types in ´src/vat.ts´.',
      '1. Create the types in ´src/vat.ts´.\n2. Modify ´src/vat.ts´.',
    ],
  ]);
  rings('used-after-removed', [
    [
      '1. Delete ´src/tax.ts´.\n2. Change the rate in ´src/tax.ts´.',
      '1. Delete ´src/tax.ts´.\n2. Change the link from ´src/tax.ts´ to ´src/cart.ts´.',
    ],
    [
      '1. Rename ´legacyRate´ to ´baseRate´.\n2. Update ´legacyRate´.',
      '1. Rename ´legacyRate´ to ´baseRate´.\n2. Update every ´legacyRate´ reference.',
    ],
  ]);
  rings('outside-workspace', [['- Modify: ´~/other/agents/a.md´', '- Modify: ´~/.tool/agents/a.md´']]);

  it('guesses only at a related file of the project', async () => {
    const guess = async (path: string) => (await alarms(`- Modify: ´${path}´`)).map(({ fix }) => fix?.newText);
    assert.deepEqual(await guess('src/auth/tax.ts'), ['src/tax.ts']);
    assert.deepEqual(await guess('readme.md'), ['README.md']);
    for (const path of ['src/auth/mailer.ts', 'src/auth/README.md', 'src/queue.go', 'src/vat.test.ts'])
      assert.deepEqual(await guess(path), [undefined], path);
  });
});

describe('cited lines', () => {
  rings('line-mismatch', [
    wrongLine('- The loop is at ´src/jobs.ts:@´ — ´drainQueue´ runs it'),
    wrongLine('- Modify: ´src/jobs.ts:@´ - the drainQueue function'),
    wrongLine('- ´src/jobs.ts:298,@´ — ´drainQueue()´'),
    wrongLine('- ´src/jobs.ts´ (line @): update ´drainQueue´'),
    wrongLine('- ´src/jobs.ts:20´ (´startJobs´) and ´src/jobs.ts:@´ (´drainQueue´)'),
    wrongLine('| File | Line | Function |\n|---|---|---|\n| ´src/jobs.ts´ | @ | ´drainQueue´ |'),
    wrongLine('Add a flag to ´src/jobs.ts´ (after ´drainQueue´, line @).'),
    wrongLine('Today ´src/jobs.ts:@´ declares ´drainQueue´.'),
    wrongLine('In ´src/jobs.ts´, find line @:\n´´´ts\nfunction drainQueue() {}\n´´´'),
    wrongLine('Ändere ´drainQueue´ in ´src/jobs.ts´ (Zeile @).'),
  ]);
  rings('line-mismatch', [
    ['Add it after ´sweepAll´ (´src/sweep.ts:60´).', 'Add it after ´sweepAll´ (´src/sweep.ts:32´).'],
  ]);
  rings('line-past-end', [['See ´cart.ts:900´.', 'Copy from ´../market/src/cart.ts´. See ´cart.ts:900´.']]);
});

describe('quoted code', () => {
  const block = '\n´´´ts\nexport function total() {\n  return 5;\n}\n´´´\n';
  rings('quote-not-found', [
    [`In ´src/cart.ts´, remove ´total´:${block}`, `In ´src/cart.ts´, remove ´legacyRate´:${block}`],
    [`In ´src/cart.ts´, delete:${block}`, `In ´src/cart.ts´, delete the rate, leaving:${block}`],
    [`In ´src/cart.ts´, change:${block}To this:`, `In ´src/cart.ts´, change:${block}To verify, run it.`],
  ]);
});

describe('a plan against itself', () => {
  const rule = '## Constraints\n- Do not touch ´src/auth/´, except ´src/auth/log.ts´.\n## Steps\n1. Modify ';
  rings('breaks-constraint', [
    [`${rule}´src/auth/login.ts´.`, `${rule}´src/auth/log.ts´.`],
    [
      'Do not change ´src/tax.ts´.\n\n1. Modify ´src/tax.ts´.',
      'Do not change code outside ´src/cart.ts´ and ´src/tax.ts´.\n\n1. Modify ´src/tax.ts´.',
    ],
    ['No new packages.\n\n1. Install ´zod´.', 'A new package, no cycles.\n\n1. Install ´zod´.'],
  ]);
  rings('contradiction', [
    ['- Show the total\n- Do not show the total', '- Test with coupons\n- Test with no coupons'],
  ]);
  rings('step-not-found', [
    ['### T1: A\n### T2: B\nDepends on: T7', '### T1: A\n### T2: B\nDepends on: T1'],
    [
      '## Task 1: A\n## Task 2: B\nDepends on Task 4.',
      '## Task 1: A\n## Task 2: B\nDepends on Task 4 of the cart plan.',
    ],
    ['## Task 1: A\n## Task 6: B\nDepends on Task 4.', '## Task 5: A\n## Task 6: B\nDepends on Task 4.'],
  ]);
  const parallel = (middle: string, file: string) =>
    `- [ ] T001 [P] Add rates to src/tax.ts\n${middle}- [ ] T003 [P] Add rounding to ${file}`;
  rings('parallel-conflict', [
    [parallel('', 'src/tax.ts'), parallel('', 'src/cart.ts')],
    [parallel('- [ ] T002 [P] Wait\n', 'src/tax.ts'), parallel('- [ ] T002 Wait\n', 'src/tax.ts')],
  ]);
  const listing = (files: string) =>
    `---\nfiles_modified: [${files}]\n---\n1. Modify ´src/cart.ts´.\n2. Modify ´src/tax.ts´.`;
  rings('file-not-listed', [[listing('src/cart.ts'), listing('src/cart.ts, src/tax.ts')]]);
});

describe('plans in other languages', () => {
  /** An order to modify, one to create, one that is negated, and a file in which something is added. */
  const LANGUAGES = [
    ['Ändere ´@´, damit es rundet.', 'Erstelle die Datei ´@´.', 'Ändere ´@´ nicht.', 'Füge eine Prüfung zu ´@´ hinzu.'],
    ['Die Datei ´@´ anpassen', '´@´ neu anlegen', '´@´ nicht ändern', 'In ´@´ die Rundung entfernen.'],
    ['Modifica ´@´ para redondear.', 'Crear el archivo ´@´.', 'No modificar ´@´.', 'Añade una prueba a ´@´.'],
    ['Altere ´@´ para arredondar.', 'Crie o arquivo ´@´.', 'Não altere ´@´.', 'Corrija o total no ´@´.'],
    [
      'Mettre à jour ´@´ pour arrondir.',
      'Créez le fichier ´@´.',
      'Ne modifiez pas ´@´.',
      "Dans ´@´, ajouter l'arrondi.",
    ],
    ['Изменить ´@´, чтобы округлять.', 'Создай файл ´@´.', 'Не трогать ´@´.', 'Исправить округление в ´@´.'],
    ['´@´를 수정한다.', '´@´ 파일 생성', '´@´는 수정하지 않는다.', '´@´에서 반올림을 제거합니다.'],
  ] as const;
  for (const [modify, create, negated, within] of LANGUAGES) {
    rings('file-not-found', [wrongPath(`1. ${modify}`), wrongPath(`1. ${within}`)]);
    rings('file-exists', [takenPath(`1. ${create}`)]);
    const ruled = (path: string) => `${negated.replace('@', path)}\n\n1. ${modify.replace('@', 'src/cart.ts')}`;
    rings('breaks-constraint', [[ruled('src/cart.ts'), ruled('src/vat.ts')]]);
  }
  // In Portuguese, "e" is "and" and "no" is "in".
  rings('file-not-found', [['E2E: edit ´src/vat.ts´.', 'E2E: no edit ´src/vat.ts´.']]);
  rings('intent-unread', [
    wrongPath('1. Zmień ´@´, aby zaokrąglał kwoty.'),
    ['1. Utwórz ´src/vat.ts´ dla stawek.', '1. Utwórz ´src/vat.ts´ (new) dla stawek.'],
    ['1. Stawki trafią do ´src/vat.ts´.', '1. The rates belong to ´src/vat.ts´.'],
  ]);
});
