import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- go.mod
  module example.test/shop
  //- cart/cart.go
  package cart
  //- cart/cart_test.go
  package cart
  import "testing"
  func TestRefund_KeepsFee(t *testing.T) {}
  func TestBuildOrderLineTotals(t *testing.T) {}
  func TestAddsTax(t *testing.T) {}
  //- Cargo.toml
  [workspace]
  //- till/Cargo.toml
  [package]
  name = "till"
  //- till/src/main.rs
  fn main() {}
  //- rates/Cargo.toml
  [package]
  name = "rates"
  //- rates/src/lib.rs
  pub fn rate() {}
  //- tests/test_cart.py
  def test_total(): pass
  //- tests/unit/test_tax.py
  def test_rate(): pass
`);

const block = (tag: string, code: string) => `\n\n´´´${tag}\n${code}\n´´´\n\n`;
const GO_TASK = '### Task 1: Fees\n\n- Modify: ´cart/cart_test.go´\n\n';
const FEE_TEST = block('go', 'func TestAddsFee(t *testing.T) {}');
const RUN_BOTH = `Run ´go test ./cart -run 'TestAddsFee|TestRefusesDebt'´.`;

describe('commands that run less than they say', () =>
  testTwins(SHOP, {
    'missing build-target-not-found': [
      'Run ´cargo test -p «rates¦till» --lib´.',
      '«1. Create ´till/src/lib.rs´.\n¦»2. Run ´cargo test -p till --lib´.',
    ],
    'stale tests-not-found': [
      `Run ´go test ./cart -run 'AddsTax|«Refund¦refund»'´.`,
      `Run ´go test ./cart -run '«Refund¦AddsTax»|refund'´.`,
      `Run ´go test ./cart -run 'AddsTax|«Coupon¦TestRefund_.*keeps-fee»'´.`,
      `Run ´go test ./cart -run 'AddsTax|«NetTotals¦NetOrderLineTotals»'´.`,
    ],
    'missing tests-not-found': [
      `${GO_TASK}Add tests that expect:\n\n1. A fee is added.\n«2. A debt is refused.¦»${FEE_TEST}${RUN_BOTH}`,
      `${GO_TASK}Add tests.\n\n«Example¦The» test:${FEE_TEST}${RUN_BOTH}`,
      `Run:${block('powershell', '.\\.venv\\Scripts\\python.exe -m pytest tests\\«unit¦units»')}`,
      `Run:${block('powershell', 'py -m pytest tests\\test_cart.py ´\n  tests\\unit\\test_«tax¦fees».py')}`,
      `## Phase A: Fees\n\n«¦- Modify: ´tests/test_cart.py´»\n\n**Step 1: Add tests for fees**\n\n**Step 2: Run**${block('sh', 'pytest tests/test_fees.py')}`,
      `### Task 1: Fees\n\nAdd tests for fees.\n\n### Task 2: Tax\n\n«¦- Modify: ´tests/test_cart.py´»\n\nRun:${block('sh', 'pytest tests/test_cart.py tests/test_fees.py')}`,
    ],
  }));

const manifest = (more: string) =>
  `Create ´kiosk/pyproject.toml´:${block('toml', `[project]\nname = "kiosk"\ndependencies = ["rich>=13"${more}]`)}`;

describe('packages that no manifest will list', () =>
  testTwins(SHOP, {
    'missing dependency-not-found': [
      `${GO_TASK}Add:${block('go', 'func TestFee(t *testing.T) {\n\t«t.Log¦assert.Equal»(t, 1, 1)\n}')}`,
      `${GO_TASK}Add:${block('go', 'func TestFee(t *testing.T) {\n\t_ = «max¦cmp.Diff»(1, 2)\n}')}`,
      `${manifest('«, "aiofiles>=23"¦»')}Create ´kiosk/read.py´:${block('python', 'import aiofiles\nimport rich')}`,
    ],
  }));
