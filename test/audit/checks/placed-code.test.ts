import { check } from '../../support/check';

describe('proposed code, read with the words around it', () => {
  const patching = (inner: string, mark: string) => `
    //- plan.md
    Create ´shop/help/jobs/ask.py´:
    ´´´python
    ${inner}
    ´´´
    Create ´shop/help/jobs/__init__.py´:
    ´´´python
    from shop.help.jobs import ask
    ´´´
    Create ´tests/test_ask.py´:
    ´´´python
    from unittest import mock
    def test_ask():
        with mock.patch("shop.help.jobs.ask.open_line"):
            ${mark}
            pass
    ´´´
    //- shop/__init__.py
    //- shop/help/__init__.py
    //- shop/lines.py
    def open_line(): pass
    //- tests/__init__.py
  `;

  it('finds a patch target that its module imports only inside a function', async () => {
    await check(patching('from shop.lines import open_line\n    def run(): open_line()', ''));
    await check(
      patching(
        'import os\n    def run():\n        from shop.lines import open_line',
        '> risky import-not-exported: open_line',
      ),
    );
  });

  const calling = (helper: string, mark: string) => `
    //- plan.md
    Add a case with ´ticket.paid = true´ to ´src/till.rs´:
    ´´´rust
    pub struct Sale {
        pub ticket: u32,
    }
    fn sells() -> Sale { Sale { ticket: ticket(1) } }
    ${mark}
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod till;
    //- src/till.rs
    fn ${helper}(number: u32) -> u32 { number }
  `;

  it('takes a field of the same name for no function', async () => {
    await check(calling('ticket', ''));
    await check(calling('stub', '> risky code-name-not-found: ticket'));
  });

  const listed = (field: string, mark: string) => `
    //- plan.md
    | # | File | Change |
    |---|---|---|
    | 1 | ´till/till.go´ | add ´Till.Close´ |

    ## The till
    Add to ´till/till.go´:
    ´´´go
    func (t *Till) Close() int { return t.${field} }
    ${mark}
    ´´´
    //- go.mod
    module shop
    //- till/till.go
    package till
    type Till struct { cash int }
  `;

  it('takes a table of all changes for no further edit in words', async () => {
    await check(listed('cash', ''));
    await check(listed('float', '> risky code-member-not-found: float'));
  });

  const titled = (method: string, mark: string) => `
    //- plan.md
    ## Task 1: Labels
    - Modify: ´src/Labelled.php´

    **Example, CashTill::makeLabel():**
    ´´´php
    public function makeLabel(): string { return $this->${method}(); }
    ${mark}
    ´´´
    //- src/Labelled.php
    <?php
    interface Labelled { public function makeLabel(): string; }
    //- src/CashTill.php
    <?php
    class CashTill { public function ownName(): string { return ''; } }
  `;

  it('puts a method into the class that its title names', async () => {
    await check(titled('ownName', ''));
    await check(titled('fullName', '> risky code-member-not-found: CashTill has no member fullName'));
  });

  const importing = (verb: string, mark: string) => `
    //- plan.md
    Modify ´src/a.ts´. ${verb} the imports that are now unused. In that file:
    ´´´ts
    import { gone } from './gone';
    ${mark}
    ´´´
    Delete ´src/gone.ts´.
    //- src/a.ts
    ${verb === 'Remove' ? "import { gone } from './gone';" : 'export {};'}
    //- src/gone.ts
    export const gone = 1;
  `;

  it('reads a block as removed where only its place stands between', async () => {
    await check(importing('Remove', ''));
    await check(importing('Add', '> risky import-not-found'));
  });

  const outside = (method: string, mark: string) => `
    //- plan.md
    Add to ´src/shop/Door.java´:
    ´´´java
    void open(WebRequest request) { request.${method}(); }
    ${mark}
    ´´´
    //- src/shop/Door.java
    package shop;
    import org.outside.WebRequest;
    class Door {}
    //- src/shop/Cart.java
    package shop;
    class Cart { int countItems() { return 0; } }
  `;

  it("finds a project's method that is called on a dependency's class", async () => {
    await check(outside('getHeaders', ''));
    await check(outside('countItems', '> risky code-member-not-found: WebRequest has no member countItems'));
  });
});
