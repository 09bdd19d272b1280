import { check } from '../../support/check';

describe('what a name in proposed code may mean', () => {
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

  it("finds a test's helper that nothing has in a new file without its head, but not the code under test", async () => {
    const plan = (line: string, mark: string, holder = 'bank') => `
      //- plan.md
      ## Task 1: Test the till
      Create ´till/open_test.go´:
      ´´´go
      func TestOpens(t *testing.T) {
          ${line}
          ${mark}
      }
      ´´´
      //- go.mod
      module shop
      //- till/till.go
      package till
      //- ${holder}/clock_test.go
      package ${holder}
      var testNow = 1
    `;
    await check(plan('openTill(t, 2)', '> risky code-name-not-found'));
    await check(plan('seedSales(2)', '> risky code-name-not-found'));
    await check(plan('openTill(2)', ''));
    await check(plan('print(testNow)', '> risky code-name-not-found'));
    await check(plan('print(testNow)', '', 'till'));
  });

  it('takes a field of the same name for no function', async () => {
    await check(calling('ticket', ''));
    await check(calling('stub', '> risky code-name-not-found: ticket'));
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

  it('knows no more of a package that is imported at run time than of any other', async () => {
    const plan = (module: string, mark: string) => `
      //- plan.md
      Add to ´src/dock.ts´:
      ´´´ts
      export async function load() { const { useEffect } = await import('${module}'); return useEffect; }
      ${mark}
      ´´´
      //- src/dock.ts
      import { useState } from 'react';
      //- src/till.ts
      export const one = 1;
    `;
    await check(plan('react', ''));
    await check(plan('./till', '> risky code-member-not-found'));
  });

  it('takes a class that is shown for no file for an outline, but for a slip', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      A stage looks like this:
      ´´´python
      class Stage(Base):
          def check_sale(self): pass
          def run(self): self.${name}()
          ${mark}
      ´´´
      //- shop/till.py
      class Till:
          def open_drawer(self): pass
    `;
    await check(plan('open_drawer', ''));
    await check(plan('check_sales', '> risky code-member-not-found'));
  });
});
