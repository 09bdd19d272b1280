import assert from 'node:assert/strict';
import { check, codesOf } from '../../support/check';

describe('commands', () => {
  it('looks for a script in the package that the command selects', () =>
    check(`
      //- plan.md
      1. Run ´cd web && npm run build && npm run lint´.
                                                 ^^^^ missing script-not-found: web/package.json has no
      2. Run ´npm --prefix web run lint´.
                                   ^^^^ missing script-not-found
      3. Run ´npm run lint -w @shop/web´.
                      ^^^^ missing script-not-found
      4. Run ´pnpm --filter web lint´.
                                ^^^^ missing script-not-found
      5. Run ´pnpm --filter till build´.
                            ^^^^ missing build-target-not-found
      6. Run ´pnpm -w lint´, ´yarn workspace @shop/web build´, ´cd web/src && npm run build´ and ´npm run build´.
      ´´´sh
      (cd web && npm run build)
      cd ../billing && npm run bill
      cd /shop && cd web && npm run lint
                                    ^^^^ missing script-not-found
      cd web && npm run build
      npm run lint
      cd web
      npm run lint || true
      npm run lint
              ^^^^ missing script-not-found
      ´´´
      //- package.json
      { "scripts": { "lint": "eslint" } }
      //- web/package.json
      { "name": "@shop/web", "scripts": { "build": "vite build" } }
      //- web/src/main.ts
    `));

  it('knows recipes and Composer scripts', () =>
    check(`
      //- plan.md
      1. Run ´just check fast´, ´just c´ and ´composer test:unit´.
      2. Run ´just ship´.
                   ^^^^ missing script-not-found
      3. Run ´composer test:types´.
                       ^^^^^^^^^^ missing script-not-found
      //- justfile
      alias c := check
      check mode="all": build
      //- composer.json
      { "scripts": { "test:unit": "pest" } }
    `));

  it('needs the folder after cd, unless something makes it', () =>
    check(`
      //- plan.md
      <automated>cd clients/till &amp;&amp; npm run lint</automated>
                    ^^^^^^^^^^^^ missing folder-not-found

      1. Create ´kiosk/main.ts´, then run ´cd kiosk && ls´.
      ´´´sh
      git worktree add trial && cd trial
      cd coverage
      cd <your-folder>
      cd "$HOME/x"
      cd shop/web
      ´´´
      //- .gitignore
      coverage/
      //- web/package.json
      {}
    `));

  it('reads a transcript by its prompts, and leaves the text of a document alone', () =>
    check(`
      //- plan.md
      1. Add to ´README.md´:
      ´´´sh
      cd my-app
      ´´´
      2. Run from ´../billing´:
      ´´´sh
      cd my-app
      ´´´
      3. Try it:
      ´´´console
      $ ls
      can't open
      $ cd my-app
           ^^^^^^ missing folder-not-found
      ´´´
      //- README.md
    `));

  it('needs the build tool to be the project’s', () =>
    check(`
      //- plan.md
      1. Run ´./gradlew test´.
              ^^^^^^^^^ missing build-tool-not-used: built from pom.xml
      2. Run ´./mvnw test´.
              ^^^^^^ missing build-tool-not-used: no mvnw
      3. Run ´mvn test´.
      - Detect commands like ´go test ./...´ in the log.
      4. Create ´agent/src/main.rs´ and run ´cargo build´.
      //- pom.xml
    `));

  it('needs a script to be created before it is run', () =>
    check(`
      //- plan.md
      ### Task 1: Sort
      - Run: ´python tools/check.py´
                     ^^^^^^^^^^^^^^ risky used-before-created
      - Run: ´python tools/check.py´. Expected: FAIL
      - Run: ´npm run audit´
                      ^^^^^ risky used-before-created
      - Run: ´./tools/sort.sh --all´
              ^^^^^^^^^^^^^^^ missing file-not-found
      ### Task 2: Check
      - Create: ´tools/check.py´
      - Add an ´audit´ script.
      - Run: ´uv run python tools/check.py && npm run audit´
      //- tools/index.py
      //- package.json
      {}
    `));

  it('knows Cargo’s packages, targets, features and filters', () =>
    check(`
      //- plan.md
      ´´´sh
      cargo test -p till --test flow --test named --features fast,serde
      cargo test -p till cart::tests::adds_ -- --nocapture
      cargo test -p tills
                    ^^^^^ missing build-target-not-found: Did you mean till?
      cargo test -p till --test checkout
                                ^^^^^^^^ missing build-target-not-found
      cargo build --features slow
                             ^^^^ missing build-target-not-found
      cargo test -p till refund_flow
                         ^^^^^^^^^^^ missing tests-not-found: is a file
      cargo test adds_tax adds_fee
                          ^^^^^^^^ risky command-refused
      ´´´
      //- till/Cargo.toml
      [package]
      name = "till"
      [features]
      fast = []
      [dependencies]
      serde = { version = "1", optional = true }
      [[test]]
      name = "named"
      //- till/src/lib.rs
      mod cart;
      //- till/src/cart.rs
      mod tests { #[test] fn adds_tax() {} }
      //- till/tests/flow.rs
      //- till/tests/refund_flow.rs
      #[tokio::test]
      async fn pays_back() {}
    `));

  const GO = `
      //- api/go.mod
      //- api/cart/cart_test.go
      func TestAddsTax(t *testing.T) {}
      //- api/till/till_test.go
      func TestOpens(t *testing.T) {}`;

  it('matches a Go filter against the tests of its packages and of the plan', async () => {
    const report = await check(`
      //- plan.md
      ### Task 1: Fees
      Add a test to ´api/cart/cart_test.go´:
      ´´´go
      func TestAddsFee(t *testing.T) {}
      ´´´
      ´´´sh
      cd api
      go test ./cart -run 'TestAdds(Tax|Tip)/zero' -v
      go test ./... -run 'Opens|Closes'
      go test ./... -run NONE
      go test ./cart -run '^TestAddsFee$'
      go test ./cart -run 'TestAddsTax|TestOpens'
                                       ^^^^^^^^^ missing tests-not-found
      go test ./api/cart
              ^^^^^^^^^^ missing build-target-not-found
      ´´´
      Run ´go test ./cart -run TestAddsCharge´. Expected: FAIL
                               ^^^^^^^^^^^^^^ missing tests-not-found
      Then commit.${GO}
    `);
    assert.ok(codesOf(report).includes('operand-planned'));
  });

  it('leaves a filter unchecked where tests are asked for and not named', () =>
    check(`
      //- plan.md
      1. Run ´go test ./cart -run TestRefund´.
                                  ^^^^^^^^^^ missing tests-not-found
      2. Write tests for paying back, and run ´go test ./cart -run TestPayBack´.${GO}
    `));

  it('knows pytest’s paths, node ids and keywords', () =>
    check(`
      //- plan.md
      ´´´sh
      uv run pytest -q tests/test_cart.py::TestCart::test_tax[zero] -k "tax or tip"
      pytest tests/test_cart.py::TestCart::test_inherited -k "not slow" --cov shop/x
      python -m pytest tests/test_cart.py::TestBasket
                                           ^^^^^^^^^^ missing tests-not-found
      pytest tests/ -k refund
                       ^^^^^^ missing tests-not-found
      pytest till/ tests/
      pytest till/ -v
             ^^^^^ missing tests-not-found: holds no tests
      pytest tests/test_till.py
             ^^^^^^^^^^^^^^^^^^ missing tests-not-found
      ´´´
      //- till/drawer.py
      //- tests/base.py
      class Base:
          def test_inherited(self): pass
      //- tests/test_cart.py
      class TestCart(Base):
          def test_tax(self): pass
    `));

  it('knows the modules and tests of Maven and Gradle', () =>
    check(`
      //- plan.md
      ´´´sh
      mvn test -DskipAssembly -pl core -Dtest='CartTest#addsTax,Cart*'
      mvn test -pl core,web -Dtest=CartTest
                        ^^^ missing build-target-not-found
      mvn test -pl core -Dtest=CartTest#addsTax+addsFee
                                                ^^^^^^^ missing tests-not-found
      gradle :core:test --tests shop.CartTest.addsTax --tests shop.TillTest
                                                                   ^^^^^^^^ missing tests-not-found
      gradle :till:test
             ^^^^^ missing build-target-not-found
      ´´´
      //- settings.gradle
      include 'core'
      //- core/pom.xml
      //- core/src/test/java/shop/CartTest.java
      class CartTest { @Test void addsTax() {} }
    `));

  it('matches titles across their groups, in JavaScript and PHP', () =>
    check(`
      //- plan.md
      ´´´sh
      npx vitest run src/cart -t "cart adds tax"
      npx vitest run src/cart.test.ts -t "pays back"
                                          ^^^^^^^^^ missing tests-not-found
      npx vitest run path/to/one.test.ts
      php artisan test --compact --filter=CartTest
      vendor/bin/pest --filter='shuts the drawer'
                                ^^^^^^^^^^^^^^^^ missing tests-not-found
      ´´´
      //- src/cart.test.ts
      describe('cart', () => it('adds tax', () => {}));
      //- tests/CartTest.php
      it('opens the till', function () {});
    `));
});
