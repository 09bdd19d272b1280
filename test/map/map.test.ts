import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { openCodebase } from '../../src/codebase/codebase';
import { layOut } from '../../src/map/layout';
import { type Box, drawingSchema, type Layout, type PlanMap } from '../../src/map/map';
import { mapPlan, MOST_OTHER_FILES, MOST_PLANNED_FILES } from '../../src/map/map-plan';
import { loadPlanFile } from '../../src/plan/input';
import { renderPage } from '../../src/report/page-view';
import { filesOf } from '../support/check';
import { memoryCodebase } from '../support/memory';
import { scratchRepository } from '../support/scratch';
import { verifyOnDisk } from '../support/verify';

async function mapped(files: Record<string, string>) {
  const input = { text: files['plan.md']!, origin: 'file', path: '/shop/plan.md' } as const;
  const codebase = memoryCodebase(files);
  const report = await auditPlan(input, codebase);
  return { report, ...(await mapPlan(input, codebase, { report })) };
}

const rowsOf = ({ files }: PlanMap) =>
  files
    .map(({ path, change, broken, work }) => [path, change, broken && 'broken', work].filter(Boolean).join(' '))
    .sort();
const arrowsOf = ({ imports }: PlanMap) => imports.map(({ from, to }) => `${from} > ${to}`).sort();
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));

const SHOP = filesOf(`
  //- plan.md
  # Coupons

  ## Task 1: Keep coupons

  Create ´src/coupons/store.ts´:

  ´´´ts
  import { total } from '../cart';
  export const discounted = () => total() - 1;
  ´´´

  ## Task 2: Apply them

  - Modify ´src/cart.ts´ to round the total. See ´src/notes.ts´.
  - Delete ´src/legacy.ts´.
  //- src/cart.ts
  export const total = () => 3;
  //- src/legacy.ts
  export const old = 1;
  //- src/notes.ts
  // The cart is not imported here.
  export const notes = [];
  //- app/page.ts
  export { total } from '../src/cart';
  //- app/report.ts
  import { old } from '../src/legacy';
  export const report = old;
`);

describe('the map of a plan', () => {
  it('holds the touched files, their importers and the broken ones, and no file that is only named', async () => {
    const map = await mapped(SHOP);
    assert.deepEqual(rowsOf(map), [
      'app/page.ts none',
      'app/report.ts none broken',
      'src/cart.ts change',
      'src/coupons/store.ts create',
      'src/legacy.ts delete',
    ]);
    assert.deepEqual(arrowsOf(map), [
      'app/page.ts > src/cart.ts',
      'app/report.ts > src/legacy.ts',
      'src/coupons/store.ts > src/cart.ts',
    ]);
    assert.deepEqual(map.files.find(({ path }) => path === 'src/cart.ts')?.steps, [
      { line: 14, name: 'task 2', title: 'Apply them' },
    ]);
    assert.deepEqual([...map.texts.keys()], ['src/coupons/store.ts']);
  });

  it('draws a move as a deletion and a creation', async () => {
    const map = await mapped({ ...SHOP, 'plan.md': '# Move\n\n1. Move `src/notes.ts` to `lib/notes.ts`.\n' });
    assert.deepEqual(rowsOf(map), ['lib/notes.ts create', 'src/notes.ts delete']);
  });

  it('draws no file for code that has no place', async () => {
    const plan =
      "# Round\n\nFor example:\n\n```ts\nimport { total } from './src/cart';\ntotal();\n```\n\n## Steps\n\n1. Modify `src/cart.ts`.\n";
    assert.deepEqual(rowsOf(await mapped({ ...SHOP, 'plan.md': plan })), ['app/page.ts none', 'src/cart.ts change']);
  });

  it('finds importers in Python, and not those of a namesake', async () => {
    const map = await mapped({
      'plan.md': '# Round\n\n1. Modify `shop/cart.py` to round.\n',
      'shop/cart.py': 'def total():\n    return 3\n',
      'toys/cart.py': 'def total():\n    return 4\n',
      'web/page.py': 'from shop.cart import total\n\nprint(total())\n',
      'web/toys.py': 'from toys.cart import total\n\nprint(total())\n',
    });
    assert.deepEqual(arrowsOf(map), ['web/page.py > shop/cart.py']);
  });

  it('says what it leaves out past its limits', async () => {
    const importers = times(MOST_OTHER_FILES + 2, (index) => [`app/p${index}.ts`, SHOP['app/page.ts']]);
    assert.deepEqual((await mapped({ ...SHOP, ...Object.fromEntries(importers) })).notes, [
      'Not drawn: 3 more importing files.',
    ]);
    const steps = times(MOST_PLANNED_FILES + 1, (index) => `- Create \`src/f${index}.ts\`.\n`);
    const { files, notes } = await mapped({ ...SHOP, 'plan.md': `# Many\n\n${steps.join('')}` });
    assert.deepEqual([files, notes], [[], ['The plan touches 151 files, and a map is drawn for at most 150.']]);
  });

  it('shows what was built after verify', async () => {
    const folder = scratchRepository(SHOP);
    folder.write({
      'src/coupons/store.ts': "import { total } from '../cart';\nexport const discounted = () => total() - 1;\n",
      'app/login.ts': 'export const attempts = 30;\n',
    });
    const [input, codebase] = [await loadPlanFile(folder.path('plan.md')), openCodebase(folder.root)];
    const results = {
      report: await auditPlan(input, codebase),
      verification: await verifyOnDisk(folder.root, { since: 'HEAD' }),
    };
    assert.deepEqual(
      rowsOf(await mapPlan(input, codebase, results)).filter((row) => !/page|report/.test(row)),
      [
        'app/login.ts none unplanned',
        'src/cart.ts change not-built',
        'src/coupons/store.ts create built',
        'src/legacy.ts delete not-built',
      ],
    );
  });
});

describe('the drawing of a map', () => {
  async function drawn(count: number, folders: number) {
    const paths = times(count, (index) => `src/part${index % folders}/file${index}.ts`);
    const code = paths.map((own, index) => [own, `import '../../${paths[(index * 7 + 3) % count]}';\n`]);
    const plan = `# Many\n\n${paths.map((own) => `- Modify \`${own}\`.\n`).join('')}`;
    return drawingSchema.parse(layOut(await mapped({ 'plan.md': plan, ...Object.fromEntries(code) })));
  }

  function assertApart({ folders, imports, bundles, width, height }: Layout, count: number) {
    const boxes = folders.flatMap(({ files }) => files.map(({ box }) => box));
    const overlap = (a: Box, b: Box) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    assert.deepEqual([boxes.length, imports.length], [count, count]);
    assert.doesNotMatch([...bundles, ...imports.map(({ route }) => route)].join(), /NaN/);
    for (const box of boxes) {
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height);
      assert.equal(boxes.filter((other) => overlap(box, other)).length, 1);
    }
  }

  it('spreads a few files with cyclic imports out, and has them in one column for a narrow panel', async () => {
    const drawing = await drawn(8, 4);
    for (const layout of [drawing, drawing.narrow!]) assertApart(layout, 8);
    const columns = ({ folders }: Layout) => new Set(folders.map(({ box }) => box.x)).size;
    assert.deepEqual([drawing.bundles, columns(drawing) > 1, columns(drawing.narrow!)], [[], true, 1]);
  });

  it('stacks 60 files to fit a panel, with one line for all imports of a folder', async () => {
    const drawing = await drawn(60, 10);
    assertApart(drawing, 60);
    assert.ok(drawing.width < 480);
    assert.equal(drawing.bundles.length, 10);
  });

  it('stacks the folders that the plan leaves alone last', async () => {
    const plan = '# Tax\n\n- Modify `src/tax.ts`.\n';
    const files = { 'src/tax.ts': 'export const tax = 1;\n', 'app/page.ts': "import { tax } from '../src/tax';\n" };
    const { narrow } = layOut(await mapped({ 'plan.md': plan, ...files }));
    assert.deepEqual(
      narrow!.folders.map(({ path }) => path),
      ['src', 'app'],
    );
  });

  it("folds a folder's own lines into one where they would be too many", async () => {
    const gutter = async (count: number) => {
      const drawing = await drawn(count, 1);
      return (drawing.narrow ?? drawing).folders[0]!.box.x;
    };
    assert.ok((await gutter(60)) < (await gutter(4)));
  });

  it('stands on the verdict page in words, with no script and no markup from a name', async () => {
    const map = await mapped({ ...SHOP, 'app/<script>a.ts': SHOP['app/page.ts']! });
    const page = renderPage(map.report, '', new Date(0), layOut(map));
    assert.match(page, /<title>app\/report\.ts: broken/);
    assert.match(page, /<title>app\/&lt;script>a\.ts: untouched/);
    assert.doesNotMatch(page, /<script| on\w+=/i);
  });
});

describe('a map after an audit', () => {
  it("takes the audit's edits, and is the same as one that applies them itself", async () => {
    const { report, ...anew } = await mapped(SHOP);
    const [input, codebase] = [
      { text: SHOP['plan.md']!, origin: 'file', path: '/shop/plan.md' } as const,
      memoryCodebase(SHOP),
    ];
    let audited;
    await auditPlan(input, codebase, { keep: (context) => (audited = context) });
    // With no text, only what the audit kept can give this map.
    assert.deepEqual(await mapPlan({ ...input, text: '' }, codebase, { report }, { audited }), anew);
  });
});
