import { check } from '../../support/check';

const NO_NAME = '> risky code-name-not-found';

describe('code is read as the plan means it', () => {
  it('gives a C# class the primary constructor that the plan shows', async () => {
    const plan = (given: string, mark: string) => `
      //- plan.md
      Change the head of ´src/Till.cs´:
      ´´´csharp
      public class Till(int rate, int floor)
      {
          public Till() : this(${given}) { }
      ${mark}
      ´´´
      //- src/Till.cs
      public class Till(int rate)
      {
          public Till() : this(1) { }
          public int Rate() => rate;
      }
    `;
    await check(plan('1, 2', ''));
    await check(plan('1, 2, 3', '> risky wrong-arguments'));
  });

  it('finds the callers of a primary constructor that changes', async () => {
    const plan = (parameter: string, mark: string) => `
      //- plan.md
      Change the head of ´src/Till.cs´:
      ´´´csharp
      public class Till(int rate, ${parameter})
      ${mark}
      {
          public int Rate() => rate;
      }
      ´´´
      //- src/Till.cs
      public class Till(int rate)
      {
          public int Rate() => rate;
      }
      //- src/Shop.cs
      public class Shop
      {
          public Till Open() => new Till(1);
      }
    `;
    await check(plan('int floor = 0', ''));
    await check(plan('int floor', '> risky signature-in-use'));
  });

  it('puts a new C# type into the namespace of its file', async () => {
    const plan = (type: string, mark: string) => `
      //- plan.md
      Add to ´src/Till.cs´:
      ´´´csharp
      public class Receipt { public object kind = ${type}; }
      ${mark}
      ´´´
      //- src/Till.cs
      using System;
      namespace Shop
      {
          public enum Payment { Cash }
      }
    `;
    await check(plan('Payment.Cash', ''));
    await check(plan('Payment.Card', '> risky code-member-not-found'));
  });

  it('keeps a block in the file that its step was last about', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      ## Task 1: Refunds
      - Modify: ´shop/till.py´
      - Modify: ´shop/dock.py´

      Add the import to ´shop/till.py´:
      ´´´python
      import os
      ´´´
      Add this function:
      ´´´python
      def give_back(crate_count, crate_size, crate_weight):
          return os.sep
      ´´´
      Create ´shop/run.py´:
      ´´´python
      from shop.${name} import give_back
      ${mark}
      ´´´
      Then add to ´shop/dock.py´:
      ´´´python
      def unload():
          return 1
      ´´´
      //- shop/__init__.py
      //- shop/till.py
      def total():
          return 1
      //- shop/dock.py
      def load(crate_count, crate_size, crate_weight):
          return 1
    `;
    await check(plan('till', ''));
    await check(plan('dock', '> risky import-not-exported'));
  });

  it("does not take a constructor for a sign of a package's __init__.py", async () => {
    const plan = (call: string, mark: string) => `
      //- plan.md
      ## Task 1: Rates
      - Modify: ´shop/till.py´
      - Modify: ´shop/__init__.py´

      The new ´__init__´ of ´Till´:
      ´´´python
      def __init__(self, rate):
          self.rate = rate
      ´´´
      Create ´shop/run.py´:
      ´´´python
      from shop.till import Till
      till = Till(${call})
      ${mark}
      ´´´
      //- shop/__init__.py
      class Registry:
          def __init__(self):
              self.all = []
      //- shop/till.py
      class Till:
          def __init__(self):
              self.rate = 0
    `;
    await check(plan('1', ''));
    await check(plan('1, 2', '> risky wrong-arguments'));
  });

  it('doubts the file of a block whose lacking names are in another file of its task', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ## Task 1: Refunds
      - Modify: ´shop/dock.py´
      - Modify: ´shop/till.py´

      ${words}:
      ´´´python
      def refund():
          return weigh(stack(1))
      ${mark}
      ´´´
      //- shop/till.py
      def total():
          return 1
      //- shop/dock.py
      def weigh(crate):
          return crate
      def stack(crate):
          return crate
    `;
    await check(plan('After ´total´, add', ''));
    await check(plan('In ´shop/till.py´, add', '> stale import-missing'));
  });

  it('puts the imports of Rust tests into the module of tests', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      Add to the tests of ´src/till.rs´:
      ´´´rust
          use super::${name};
      ${mark}

          #[test]
          fn counts() {}
      ´´´
      //- Cargo.toml
      [package]
      name = "shop"
      //- src/lib.rs
      mod till;
      //- src/till.rs
      pub fn total() {}
      #[cfg(test)]
      mod tests {
          #[test]
          fn opens() {}
      }
    `;
    await check(plan('total', ''));
    await check(plan('refund', '> risky import-not-exported'));
  });

  it('takes a block of one import for that line as it is to be', async () => {
    const plan = (rest: string, mark: string) => `
      //- plan.md
      Add to ´src/lib.rs´:
      ´´´rust
      use std::collections::{HashMap, HashSet};
      ${mark}
      ${rest}
      ´´´
      //- Cargo.toml
      [package]
      name = "shop"
      //- src/lib.rs
      use std::collections::HashMap;
    `;
    await check(plan('', ''));
    await check(plan('pub fn open() {}', '> risky does-not-compile'));
  });

  const CONFIG = `
      Then add to ´shop/config.go´:
      ´´´go
      func Depth(c Config) int {
          return c.Git.CloneDepth
      MARK
      }
      ´´´
      //- go.mod
      module shop
      //- shop/config.go
      package shop

      type Config struct {
          Git struct {
              Remote string
          }
      }
  `;

  it('lets a field be added to a struct that is written out in another', async () => {
    const plan = (field: string, mark: string) => `
      //- plan.md
      In ´Config.Git´ of ´shop/config.go´ add:
      ´´´go
      ${field} int ´json:"depth"´
      ´´´${CONFIG.replace('MARK', mark)}`;
    await check(plan('CloneDepth', ''));
    await check(plan('Branch', '> risky code-member-not-found: Git has no member CloneDepth'));
  });

  it('takes a key that the words add for the field of that name', async () => {
    const plan = (key: string, mark: string) => `
      //- plan.md
      Persist ´${key}´ with the settings.
      ${CONFIG.replace('MARK', mark)}`;
    await check(plan('clone_depth', ''));
    await check(plan('fetch_tags', '> risky code-member-not-found'));
  });

  const TILL = `
      //- go.mod
      module shop
      //- shop/till.go
      package shop

      func Total() int { return 1 }
  `;

  it('reports a missing name once, at its first use', () =>
    check(`
      //- plan.md
      Add to ´shop/till.go´:
      ´´´go
      func Open() int { return countCoins() }
      ${NO_NAME}
      ´´´
      Add to ´shop/till.go´:
      ´´´go
      func Shut() int { return countCoins() }
      ´´´${TILL}`));

  it('leaves its new names to a plan that is written as an outline', async () => {
    const plan = (sum: string, mark: string) => `
      //- plan.md
      Add to ´shop/till.go´:
      ´´´go
      func Open() int { return ${sum} }
      ${mark}
      ´´´${TILL}`;
    await check(plan('countCoins() + countNotes() + countCards() + countChecks()', ''));
    await check(plan('countCoins() + Total()', NO_NAME));
  });

  it('takes "new helper" for a promise', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      The count (${words} in ´shop/till.go´):
      ´´´go
      func Open() int { return countCoins() }
      ${mark}
      ´´´${TILL}`;
    await check(plan('new helper', ''));
    await check(plan('add it', NO_NAME));
  });

  it('looks for what a built file exports in its source', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      Create ´src/run.ts´:
      ´´´ts
      import { ${name} } from '../dist/till.js';
      ${mark}
      ´´´
      //- src/till.ts
      export function open() {}
    `;
    await check(plan('open', ''));
    await check(plan('shut', '> risky import-not-exported'));
  });

  it('does not take "Task 2" for words about a type called Task', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      Create ´src/run.ts´:
      ´´´ts
      import { start } from './jobs';
      start({ id: 1 });
      ${mark}
      ´´´
      ${words}
      //- src/jobs.ts
      export interface Task { id: number; title: string }
      export function start(task: Task) {}
    `;
    await check(plan('The title of Task becomes optional.', ''));
    await check(plan('The signature is that of Task 2.', '> risky wrong-fields'));
  });
});
