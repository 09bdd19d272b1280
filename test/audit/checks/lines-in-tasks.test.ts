import { numberedLines } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = {
  'src/cart.ts': numberedLines(300, {
    100: 'export function netTotal(lines) {',
    101: '  const net = sum(lines) ?? 0;',
    102: '  return net;',
    103: '}',
    200: 'const options = { ...defaults };',
    250: 'export function init() {}',
    280: 'export function sum(lines) {}',
  }),
  'src/tax.ts': numberedLines(60, { 20: 'export function init() {}', 30: '  rounding: null,' }),
  'web/shop.css': numberedLines(200, { 150: '.cart-badge { color: red; }' }),
  '.pre-push': numberedLines(100),
};

const TASK = '### Task 1: Fees\n\n- Modify: ´src/cart.ts´\n- Modify: ´src/tax.ts´\n\n';
const REWRITE = '´´´ts\nexport function netTotal(lines) {\n  return sum(lines) + 1;\n}\n´´´';

describe('lines in a task', () =>
  testTwins(SHOP, {
    'stale line-mismatch': [
      `${TASK}Replace ´netTotal´ (lines «100-103¦20-23»).`,
      `${TASK}In ´netTotal´, round the result before it is returned (line «102¦40»).`,
      `${TASK}Change line «101¦40» from ´const net = sum(lines) ?? 0´ to a loop.`,
      `In ´src/cart.ts´, replace lines «100-103¦20-23» with:\n\n${REWRITE}`,
      `In ´src/cart.ts´, «add a copy below¦rewrite» line 20:\n\n${REWRITE}`,
      'From ´src/«tax¦cart».ts´ (line 30):\n\n´´´ts\nconst options = {«¦ ...defaults };»\n  rounding: null, // or a mode\n´´´',
      'Modify ´web/shop.css´ (´.cart-badge´ rules ~line «140¦120»).',
      'Modify ´src/cart.ts´ (~line «95¦40» for ´netTotal´).',
      '### Task 1: Fees\n\n- Modify: ´src/cart.ts´\n- [ ] Step 1: Set up, and tidy ´src/cart.ts´\n\n«In ´src/tax.ts´, add a rate.¦Add a rate.»\n\nRegister it in ´init()´ (line 20).',
    ],
    'stale line-mismatch src/cart.ts:20-30': [
      '### Task 1: Fees\n\n- Modify: ´src/cart.ts:«100-110¦20-30»´\n- Modify: ´src/tax.ts´\n\nReplace ´netTotal´ (line «100¦20»).',
      `### Task 1: Fees\n\n- Modify: ´src/cart.ts:«100-110¦20-30»´\n\nRewrite it:\n\n${REWRITE}`,
    ],
    'stale line-past-end': [
      '### Task 1: Fees\n\n- Modify: ´src/cart.ts:«55¦400»´\n- Modify: ´src/tax.ts´\n\nChange line «55¦400».',
      '### Task 1: Hooks\n\n- Modify: ´src/tax.ts´\n- «Modify: ´.pre-push´. ¦»Update the hint (~L98).',
      'In ´src/«cart¦tax».ts´, extend the import from ´./«tax¦cart».js´ and change line 290.',
      'Keep the thresholds of ´src/tax.ts´: «branches 90, ¦»lines 95.',
    ],
  }));
