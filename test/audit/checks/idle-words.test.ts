import { check } from '../../support/check';

describe('words that claim nothing, beside those that do', () => {
  const plan = (line: string, mark: string) => `
    //- plan.md
    ## Task 1: Refunds
    Modify ´src/till.ts´.

    - ${line}
    ${mark}
    //- src/till.ts
    export class CashTill { open() {} }
  `;

  it('reads a bullet of names alone as what the task writes', async () => {
    await check(plan('´CashTill.listRefunds()´, ´CashTill.findRefund(id)´.', ''));
    await check(plan('´CashTill.listRefunds()´ is what the page calls.', '> missing member-not-found'));
  });

  it("reads a commit's subject as no call", async () => {
    await check(plan('Inspect it, and commit the existing ´docs(till): record the refunds´.', ''));
    await check(plan('Update ´docs(till)´.', '> missing symbol-not-found'));
  });

  it('reads the block after a complaint as current code', async () => {
    const complaint = (code: string, mark: string) => `
      //- plan.md
      **Problem:** the till does not lock, and adds nothing:
      ´´´ts
      // src/till.ts
      ${mark}
      ${code}
      ´´´
      //- src/till.ts
      export class CashTill { open() {} }
    `;
    await check(complaint('export class CashTill { open() {} }', ''));
    await check(complaint('export class CashTill { unlock() {} }', '> stale quote-not-found'));
  });

  it('places a name in the file that opens its sentence, or that follows "existing"', async () => {
    const placing = (line: string, mark: string) => `${plan(line, mark)}
    //- src/dock.ts
    export function moorBoat() {}
  `;
    for (const line of ['In ´@´, the ´moorBoat´ function ties up.', 'The page uses the existing ´moorBoat´ in ´@´.']) {
      await check(placing(line.replace('@', 'src/dock.ts'), ''));
      await check(placing(line.replace('@', 'src/till.ts'), '> stale symbol-elsewhere'));
    }
  });

  it('finds a path in passing whose extension is wrong', async () => {
    await check(plan('´src/till.ts´: the till', ''));
    await check(plan('´src/dock.tsx´: the dock', '> missing file-not-found: src/dock.ts') + '  //- src/dock.ts\n');
  });

  it('takes no namesake in an old copy for a file to create', async () => {
    const creating = (there: string, mark: string) => `
      //- plan.md
      - Create: ´app/Models/Till.php´ with ´openDrawer()´
      ${mark}
      - Create: ´app/Models/Dock.php´
      - Modify: ´app/Models/User.php´
      //- app/Models/User.php
      //- old/app/Models/Dock.php
      <?php class Dock {}
      //- ${there}app/Models/Till.php
      <?php class Other {}
    `;
    await check(creating('old/', ''));
    await check(creating('', '> risky file-exists'));
  });

  it('takes a package that the plan creates for no dependency', async () => {
    const ruled = (line: string, mark: string) => plan(`No new dependencies.\n    - ${line}`, mark);
    await check(ruled('Create the ´limits´ package.', ''));
    await check(ruled('Add the ´limits´ package.', '> risky breaks-constraint'));
  });
});
