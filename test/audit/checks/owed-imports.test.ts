import { check } from '../../support/check';

describe('an import that is owed', () => {
  const vitest = (config: string, alarm = '') => `
    //- plan.md
    Append to ´src/cart.test.ts´:

    ´´´ts
    test('waits', () => {
      vi.useFakeTimers();${alarm}
    });
    ´´´
    //- src/cart.test.ts
    import { test } from 'vitest';
    //- vitest.config.ts
    export default { test: { ${config} } };
  `;

  it("includes Vitest's names, unless its globals are on", async () => {
    await check(vitest('globals: true'));
    await check(vitest('', '\n      ^^ stale import-missing'));
  });

  const go = (call: string, alarm = '') => `
    //- plan.md
    In ´cmd/main.go´, add:

    ´´´go
    err := store.${call}${alarm}
    ´´´
    //- go.mod
    module example.test/shop
    //- cmd/main.go
    package main

    import "os"

    func main() { os.Exit(0) }
    //- store/store.go
    package store

    func Migrate(path string) error { return nil }
  `;

  it('includes a Go package that has the function, where the name could be a local', async () => {
    await check(go('Close()'));
    await check(go('Migrate("a")', '\n           ^^^^^ stale import-missing'));
  });

  const created = (imports: string, alarm = '') => `
    //- plan.md
    Create ´cmd/path.go´:

    ´´´go
    package main

    import "${imports}"

    var separator = ${imports.replace(/.*\//, '')}.Separator
    ´´´

    Append to ´cmd/path.go´:

    ´´´go
    func socket() string {
      // Keep it short.
      return filepath.Join("a", "b")${alarm}
    }
    ´´´
    //- cmd/main.go
    package main
  `;

  it('is held against a block with a gap, in a file that an earlier block gives whole', async () => {
    await check(created('path/filepath'));
    await check(created('os', '\n             ^^^^^^^^ stale import-missing'));
  });
});
