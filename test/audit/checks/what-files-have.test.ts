import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsIn, filesOf, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- src/cart.ts
  export class Cart {
    private opened = false;
    netTotal() {
      return this.lines.length + 1;
    }
  }
  export function formatPrice(amount) {}
  //- src/cart.test.ts
  function fullCart() {}
  function openTillTwice() {}
  //- src/till.test.ts
  function openTill() {}
  //- src/order.rs
  pub struct Order {
      pub paid_at: u32,
  }
  #[cfg(test)]
  mod tests {
      fn paid_order() {}
  }
  //- src/till.rs
  fn empty_till() {}
  //- shop/pay.py
  def charge(card):
      assert card.is_valid is True
  //- src/long.ts
  export function firstTotal() {}
  ${'more();\n  '.repeat(80)}
  //- docs/tax.md
  Tax
`);

const task = (file: string) => `### Task 1: Fees\n\n- Modify: ´${file}´\n\n`;
const block = (tag: string, code: string) => `\n\n´´´${tag}\n${code}\n´´´\n\n`;

describe('what prose says that a file or a type has', () =>
  testTwins(SHOP, {
    'stale assumption-disproved': [
      "Append to ´src/cart.test.ts´, reusing the file's own helpers (´«fullCart¦openTill»´).",
      '- Modify: ´src/cart.test.ts´ (tests only — it has the full harness including ´«fullCart¦openTill»´, which ´src/cart.ts´ lacks)',
      `${task('src/cart.test.ts')}Use the ´«fullCart¦openTill»´ helper already in this file.`,
      `${task('src/order.rs')}测试 mod 内 ´empty_till()´ «新写¦照旧»。`,
      `${task('src/order.rs')}´tests´ mod 内 ´«paid_order¦empty_till»()´ 会编译失败。till.rs 不动。`,
      '´src/order.rs´ 已有 ´«paid_order¦empty_till»´。',
    ],
    'stale edit-done': [
      'Add ´«sent_at¦paid_at»: u32´ to ´Order´.',
      'Add field ´«sent_at¦paid_at»´ to ´Order´.',
      '给 ´Order´ 加 ´pub «sent_at¦paid_at»: u32´。',
      '在 ´Order´ 中新增 ´«sent_at¦paid_at»´ 字段。',
      '´cart.ts´:加 ´@Input() «wide¦opened» = false;´ 與一顆按鈕。',
    ],
    'stale quote-not-found': [
      `${task('shop/pay.py')}在 ´assert card.is_valid is «True¦False»´ 之后追加日志。`,
      `${task('src/cart.ts')}把 ´return this.lines.length + «1¦2»;´ 改为 ´return 0;´。`,
      `${task('src/cart.ts')}«把加一从求和里¦把以下代码»去掉：${block('ts', 'netTotal() {\n  return this.lines.size;\n}')}`,
    ],
    'missing symbol-not-found': [
      `${task('src/cart.ts')}«´formatPrice´ 测¦»改 ´formatAmount()´。`,
      `${task('src/cart.ts')}统一改«成¦» ´roundToCents()´。`,
      `${task('src/cart.ts')}«Add:${block('ts', 'export function fee() {\n  throw new globalThis.NotReadyYet();\n}')}¦»Remove ´NotReadyYet´.`,
      `${task('src/cart.ts')}改«调¦函数» ´roundToCents()´。`,
      `${task('src/cart.ts')}修改 ´formatPrice´«，返回¦、» ´MoneyAmount´。`,
      `${task('src/cart.ts')}Follow ´formatPrice´, plus «a new ¦»´roundToCents´.`,
      `${task('src/cart.ts')}Update ´formatPrice´ and «return ¦»´MoneyAmount´.`,
      `${task('src/cart.ts')}Update ´formatPrice´, «returning¦remaining» ´MoneyAmount´.`,
      `${task('src/cart.ts')}´MoneyAmount´ を«返す¦以下の»ように変更する。`,
      `${task('src/cart.ts')}´MoneyAmount´를 «반환하도록 ¦»변경한다.`,
      `${task('src/cart.ts')}Update «tests expecting¦the rounding» ´MoneyAmount´.`,
      `${task('src/cart.ts')}Remove ´formatPrice´ «in favour of¦and» ´formatAmount´.`,
      `${task('src/cart.ts')}Remove «any¦the» leftover ´legacyTotal()´.`,
      `${task('src/cart.ts')}Refactor «out ¦»´sumLines()´.`,
      `${task('src/cart.ts')}Remove «undefined ¦»´roundToCents´.`,
    ],
    'stale line-mismatch': ['- Modify: ´src/long.ts´ (append after ´firstTotal´, which ends at line «2¦70»)'],
    'missing member-not-found': ['此時可«抽¦改» ´Cart.applyScope()´。', '«Support¦Call» ´Cart.applyCoupon()´.'],
    'risky file-exists': [
      'Create «a test covering ¦»´docs/tax.md´.',
      '创建 ´docs/fees.md´，«照¦» ´docs/tax.md´ 结构。',
      '创建 ´docs/fees.md´，«供¦以及» ´docs/tax.md´ 使用。',
    ],
    'missing file-not-found': [
      'Delete ´docs/tax.md´ and «keep ¦»´src/fees.ts´.',
      'This phase should update docs and tracking:\n\n- ´docs/«tax.md¦contracts/»´',
      '先读«´temp/other-shop/´ 的¦» ´Assets/Core/pay.py:10-20´。',
      `«Run:${block('sh', 'npx -y @angular/cli@latest new web')}¦»- Modify: ´web/src/app/app.ts´`,
    ],
  }));

describe('a plan that gives its prerequisites by title', () => {
  async function alarmsWith(opening: string, earlier: string, name = '02-groundwork') {
    const path = 'plans/2026-03-02-slice1-fees.md';
    const plan = text(`# Fees\n\n${opening}\n\n- Create: ´src/fees.ts´\n- Modify: ´src/api.ts´`);
    const files = { ...SHOP, [path]: plan, [`plans/2026-03-${name}.md`]: text(earlier) };
    return alarmsIn(await auditPlan({ text: plan, origin: 'file', path: `/shop/${path}` }, memoryCodebase(files)));
  }
  const [NEEDS, API] = ['**Prerequisite:** the groundwork.', '- Create: ´src/api.ts´\n'];
  const MISSING = ['missing file-not-found src/api.ts'];

  it('counts on the files of an unbuilt plan beside it', async () => {
    assert.deepEqual(await alarmsWith(NEEDS, API), []);
    assert.deepEqual(await alarmsWith('Charge a fee.', API), MISSING);
  });

  it('does not count on a later plan, a built one or another draft of itself', async () => {
    assert.deepEqual(await alarmsWith(NEEDS, API, '03-groundwork'), MISSING);
    assert.deepEqual(await alarmsWith(NEEDS, API, '02-slice2-refunds'), MISSING);
    assert.deepEqual(await alarmsWith(NEEDS, `${API}- Create: ´src/cart.ts´`), MISSING);
    assert.deepEqual(await alarmsWith(NEEDS, `${API}- Create: ´src/fees.ts´`), MISSING);
  });
});
