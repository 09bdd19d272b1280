import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsIn, filesOf } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

/** `«sound¦faulty»` marks where two twins differ. The sound one must have no alarm, and the other only this one. */
async function twins(plan: string, code: string, alarm: string) {
  const alarms = async (choice: string) => {
    const files = filesOf(`//- plan.md\n${plan}${code}`.replace(/«([^«»¦]*)¦([^«»¦]*)»/g, choice));
    const input = { text: files['plan.md']!, origin: 'file', path: '/shop/plan.md' } as const;
    return alarmsIn(await auditPlan(input, memoryCodebase(files)));
  };
  assert.deepEqual(await alarms('$1'), [], 'the sound twin');
  assert.deepEqual(await alarms('$2'), [alarm]);
}

const block = (words: string, language: string, code: string) => `${words}\n\n´´´${language}\n${code}\n´´´\n\n`;
const step = (words: string, language: string, code: string) => `## Task 1: Seats\n\n${block(words, language, code)}`;
const GO = '//- go.mod\nmodule example.test/ferry\n//- dock/dock.go\npackage dock\n\n';
const CARGO = '//- Cargo.toml\n[package]\nname = "ferry"\n[dependencies]\nanyhow = "1"\nfutures = "0.3"\n';

describe('a name that is there, but out of scope', () => {
  it('finds a variable only where no function of the file has it', () =>
    twins(
      step('In ´dock/dock.go´, add to ´Board´:', 'go', 'println(deck.Rows)'),
      `${GO}type Deck struct{ Rows int }\n\nfunc Board() {\n\tprintln()\n}\n\nfunc Leave(«deck¦gate» Deck) {\n\tprintln()\n}\n`,
      'risky code-name-not-found deck',
    ));

  it('takes a variable that another file of the task has', () =>
    twins(
      '## Task 1: Seats\n\n- Modify: ´ferry/till.py´\n\n' +
        block('In ´ferry/dock.py´, add to ´board´:', 'python', 'print(seat_map)'),
      '//- ferry/dock.py\ndef board():\n    pass\n//- ferry/till.py\ndef pay(«seat_map¦fare»):\n    pass\n',
      'risky code-name-not-found seat_map',
    ));

  it('takes a plain variable where the words name two functions', () =>
    twins(
      step('In ´dock/dock.go´, «call ´Leave´ and ¦»add to ´Board´:', 'go', 'println(deck.Rows)'),
      `${GO}func Board() {\n\tprintln()\n}\n\nfunc Leave() {\n\tprintln()\n}\n`,
      'risky code-name-not-found deck',
    ));

  it('takes words that give the function that variable', () =>
    twins(
      step('In ´dock/dock.go´, add to ´Board´«, which now gets ´deck´¦»:', 'go', 'println(deck.Rows)'),
      `${GO}func Board() {\n\tprintln()\n}\n`,
      'risky code-name-not-found deck',
    ));

  it("takes no argument's keyword for a variable", () =>
    twins(
      step('In ´ferry/dock.py´, add to ´board´:', 'python', 'print(«on_seat¦seat_hook»)'),
      '//- ferry/dock.py\ndef board(on_seat):\n    dict(seat_hook=on_seat)\n',
      'risky code-name-not-found seat_hook',
    ));

  it('finds what only the tests of a Go package declare', () =>
    twins(
      step('Create ´dock/«deck¦deck_test».go´:', 'go', 'package dock\n\ntype fullDeck struct{}') +
        block('Create ´dock/seat.go´:', 'go', 'package dock\n\nfunc Seat() any { return fullDeck{} }'),
      GO,
      'risky code-name-not-found fullDeck',
    ));

  it('finds a patch of what a module imports only inside a function', () =>
    twins(
      step(
        'Add a test of ´set_sail´ to ´tests/test_cli.py´:',
        'python',
        'def test_go():\n    with patch("ferry.«boat¦cli».set_sail"):\n        pass',
      ),
      '//- tests/test_cli.py\nfrom unittest.mock import patch\n//- ferry/__init__.py\n//- ferry/boat.py\ndef set_sail():\n    pass\n' +
        '//- ferry/cli.py\ndef go():\n    from ferry.boat import set_sail\n    set_sail()\n',
      'risky import-not-exported set_sail',
    ));

  it('finds a fixture that a test with a gap asks for', () =>
    twins(
      step('Add to ´tests/test_dock.py´:', 'python', 'def test_board(«open_gate¦wet_deck»):\n    assert 1\n    # ...'),
      '//- tests/test_dock.py\nimport pytest\n\n@pytest.fixture\ndef open_gate():\n    pass\n',
      'risky fixture-not-found wet_deck',
    ));

  it('finds a Rust method whose trait is not imported', async () => {
    const create = (code: string) => step('Create ´src/seat.rs´:', 'rust', code);
    const crate = `${CARGO}//- src/lib.rs\nmod seat;\n`;
    await twins(
      create(
        'use anyhow::{«Context, ¦»Result};\n\npub fn seat(row: Option<u8>) -> Result<u8> {\n    row.context("full")\n}',
      ),
      crate,
      'stale import-missing Context',
    );
    await twins(
      create(
        'use futures::{«StreamExt, ¦»stream};\n\npub async fn seat() {\n    let mut rows = stream::empty();\n    while let Some(_) = rows.next().await {}\n}',
      ),
      crate,
      'stale import-missing StreamExt',
    );
  });

  it("finds a binary that takes its library's module for its own", () =>
    twins(
      step('Add to ´src/main.rs´:', 'rust', 'fn board() {\n    «ferry¦crate»::deck::open();\n}'),
      `${CARGO}//- src/lib.rs\npub mod deck;\n//- src/deck.rs\npub fn open() {}\n//- src/main.rs\nfn main() {}\n`,
      'risky code-member-not-found deck',
    ));

  it('finds a Rust comparison of a type that cannot be compared', async () => {
    const plan = (words: string) =>
      step(
        `Add to ´src/lib.rs´${words}:`,
        'rust',
        'fn same(a: Option<Deck>, b: Option<Deck>) {\n    assert_eq!(a, b);\n}',
      );
    const crate = (derives: string, rest = '') =>
      `${CARGO}//- src/lib.rs\n#[derive(Debug${derives})]\npub struct Deck {}\n${rest}\n`;
    const alarm = 'risky does-not-compile assert_eq';
    await twins(plan(''), crate('«, PartialEq¦»'), alarm);
    await twins(plan(''), crate('', '«impl PartialEq for Deck {}¦»'), alarm);
    await twins(plan('«, and derive ´PartialEq´¦»'), crate(''), alarm);
  });

  it('takes a longer list of imports for the old line', () =>
    twins(
      step('Add the imports to ´src/lib.rs´:', 'rust', 'use std::sync::{Arc, «Mutex, ¦»Weak};'),
      `${CARGO}//- src/lib.rs\nuse std::sync::{Arc, Mutex};\n`,
      'risky does-not-compile Arc',
    ));

  it('finds an import that the words only take for granted', () =>
    twins(
      step(
        '«Import ´Decimal´¦´Decimal´ is already imported». Add to ´ferry/dock.py´:',
        'python',
        'def fare():\n    return Decimal(1)',
      ),
      '//- ferry/dock.py\nimport os\n//- ferry/till.py\nfrom decimal import Decimal\n',
      'stale import-missing Decimal',
    ));

  it('finds a Rust import that is added a second time', () =>
    twins(
      step('«Update¦Add» the imports in ´src/lib.rs´:', 'rust', 'use std::sync::Arc;\nuse std::rc::Rc;'),
      `${CARGO}//- src/lib.rs\nuse std::sync::Arc;\n`,
      'risky does-not-compile Arc',
    ));
});

describe('what a type that grows breaks', () => {
  it('finds a record over a union that gains a string', () =>
    twins(
      step('Replace ´Deck´ in ´src/deck.ts´:', 'ts', "export type Deck = 'upper' | 'lower' | 'sun-deck';"),
      "//- src/deck.ts\nexport type Deck = 'upper' | 'lower';\n//- src/fares.ts\nimport type { Deck } from './deck';\n" +
        'export const fares: «Partial<Record<Deck, number>>¦Record<Deck, number>» = { upper: 2, lower: 1 };\n',
      'risky new-member-lacking Deck.sun-deck',
    ));

  it('finds a Rust literal though a re-export was put beside the type', () =>
    twins(
      step('Add to ´Deck´ in ´src/deck.rs´:', 'rust', 'pub rows: u8,') +
        block('Then add:', 'rust', 'pub use deck::Deck;'),
      `${CARGO}//- src/lib.rs\nmod deck;\nmod dock;\n//- src/deck.rs\npub struct Deck {\n    pub seats: u8,\n}\n` +
        '//- src/dock.rs\nuse crate::deck::Deck;\nfn open(old: Deck) -> Deck {\n    Deck { seats: 1«, ..old¦» }\n}\n',
      'risky new-member-lacking Deck.rows',
    ));
});

describe('what a file that is no code breaks when it goes', () => {
  it('finds the code that opens it by its path', () =>
    twins(
      '## Task 1: Fares\n\nDelete ´data/fares.csv´.\n\n',
      "//- data/fares.csv\n1,2\n//- ferry/till.py\n«# ¦»rows = open('data/fares.csv')\n",
      'risky removed-file-in-use data/fares.csv',
    ));
});

describe('code that is read as its plan means it', () => {
  it('keeps the statements of a failing test out of the product', () =>
    twins(
      '## Task 1: Seats\n\n- Modify: ´ferry/dock.py´\n- Modify: ´tests/test_dock.py´\n\n' +
        block(
          '### Step 1: «Write the failing test¦Count the seats»\n\nAround ´board´, add:',
          'python',
          'rows = seat_map.count()',
        ),
      '//- ferry/dock.py\ndef board():\n    pass\n//- tests/test_dock.py\ndef test_go():\n    pass\n',
      'risky code-name-not-found seat_map',
    ));

  it("puts a property into the named class, and not over another's field", () =>
    twins(
      step(
        'In ´ferry/dock.py´, add to ´Deck´:',
        'python',
        '    @property\n    def seat_ids(self) -> tuple[int, ...]:\n        return ()',
      ) +
        block(
          'Create ´ferry/till.py´:',
          'python',
          'from ferry.dock import Ticket\n\ndef sell():\n    return Ticket(«seat_ids¦row_count»=())',
        ),
      '//- ferry/__init__.py\n//- ferry/dock.py\nfrom dataclasses import dataclass\n\n@dataclass\nclass Deck:\n    name: str\n\n' +
        '@dataclass\nclass Ticket:\n    seat_ids: tuple[int, ...] = ()\n',
      'risky wrong-arguments row_count',
    ));

  it('takes a helper that a comment leaves to be written', () =>
    twins(
      step('Add to ´ferry/dock.py´:', 'python', 'def board():\n    return _free_seats()  # «new helper¦fast»'),
      '//- ferry/dock.py\nimport os\n',
      'risky code-name-not-found _free_seats',
    ));

  it('takes a private helper that the next words ask for', () =>
    twins(
      step('Add to ´ferry/dock.py´:', 'python', 'def board():\n    return _free_seats()') +
        '«Add the helper too¦It is fast», over ´os´.\n',
      '//- ferry/dock.py\nimport os\n',
      'risky code-name-not-found _free_seats',
    ));

  it('leaves a call to the later task that changes it with its function', () =>
    twins(
      step('Add to ´ferry/till.py´:', 'python', 'def sell():\n    return board(1)') +
        '## Task 2: Decks\n\n' +
        block('Replace ´board´ in ´ferry/dock.py´:', 'python', 'def board(row, deck):\n    return row') +
        block('In ´ferry/till.py´, add to ´sell´:', 'python', '«board¦print»(1, 2)'),
      '//- ferry/__init__.py\n//- ferry/dock.py\ndef board(row):\n    return row\n//- ferry/till.py\nfrom ferry.dock import board\n',
      'risky wrong-arguments board',
    ));

  it('keeps a definition that only leaves the exports', () =>
    twins(
      '## Task 1: Remove ´SeatMap´« from the public exports¦»\n\nIt is not needed.\n\n',
      '//- ferry/__init__.py\n//- ferry/dock.py\nclass SeatMap:\n    pass\n//- ferry/till.py\nfrom ferry.dock import SeatMap\nSeatMap()\n',
      'risky removed-symbol-in-use SeatMap',
    ));

  it('takes no function that a value is passed to for a new signature', () =>
    twins(
      '## Task 1: Seats\n\n«Add ´gap: float = 1.0´ to the ´sell()´ signature, forward¦Change the signature» to ´board()´ in ´ferry/dock.py´.\n\n',
      '//- ferry/__init__.py\n//- ferry/dock.py\ndef board(row):\n    pass\n\ndef sell():\n    pass\n//- ferry/till.py\nfrom ferry.dock import board\nboard(1)\n',
      'risky signature-in-use board()',
    ));

  it("puts Rust's imports beside the test that the words name", () =>
    twins(
      step('In ´src/lib.rs´, add these above ´«boards_all¦board»´:', 'rust', 'use std::sync::Arc;\nuse std::rc::Rc;'),
      `${CARGO}//- src/lib.rs\nuse std::sync::Arc;\n\nfn board() {}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    #[test]\n    fn boards_all() {}\n}\n`,
      'risky does-not-compile Arc',
    ));
});

describe('what words or another task do not hide', () => {
  it('finds a Rust literal that lacks a field given with its attribute', () =>
    twins(
      '## Task 1: Seats\n\nIn ´src/deck.rs´, add ´#[serde(default)] pub rows: u8,´ to ´Deck´.\n\n',
      `${CARGO}//- src/lib.rs\nmod deck;\nmod dock;\n//- src/deck.rs\npub struct Deck {\n    pub seats: u8,\n}\n` +
        '//- src/dock.rs\nuse crate::deck::Deck;\nfn open(old: Deck) -> Deck {\n    Deck { seats: 1«, ..old¦» }\n}\n',
      'risky new-member-lacking Deck.rows',
    ));

  it("finds a member that a test's own double lacks", () =>
    twins(
      step(
        'Add to ´tests/test_dock.py´:',
        'python',
        'class FakeDeck:\n    rows = 1\n\ndef test_rows():\n    assert FakeDeck().«rows¦free_seats»',
      ) + '## Task 2: Tidy\n\n- Modify: ´tests/test_dock.py´\n\nSort the tests.\n\n',
      '//- tests/test_dock.py\nimport os\n',
      'risky code-member-not-found free_seats',
    ));
});

describe('an argument that a block with no sure place declares anew', () => {
  it('has no known type', () =>
    twins(
      step('Then:', 'ts', "const «fare¦toll» = 'low';\nconsole.log(1);") +
        block('Add to ´src/till.ts´:', 'ts', 'export function sell(): void {\n  pay(\n    fare);\n}'),
      '//- src/till.ts\nconst fare = 1;\nfunction pay(sum: string): void {}\n',
      'risky wrong-type pay',
    ));
});
