import assert from 'node:assert/strict';
import { check, codesOf } from '../../support/check';

describe('migrations', () => {
  it('need a number that is free in their folder', () =>
    check(`
      //- plan.md
      - Create ´db/migrations/0008_refunds.sql´.
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ risky migration-number-taken: The last migration there is 0010
      - Create ´db/migrations/0011_fees.sql´ and ´db/migrations/0010_tips.down.sql´.
      - Create ´till/migrations/0008_drawer.py´ and ´till/migrations/0001_squashed_0007.py´.
      - Create ´db/migrations/0008_credit.sql´ (or the next free number).
      - Create ´flyway/V2_1__credit.sql´.
                ^^^^^^^^^^^^^^^^^^^^^^^ risky migration-number-taken
      - Create ´flyway/V2_2__debit.sql´.
      //- db/migrations/0008_carts.sql
      //- db/migrations/0010_tips.up.sql
      //- till/migrations/0001_initial.py
      //- flyway/V2.1__carts.sql
    `));

  it('may be given by number alone, or take that of one that the plan deletes', () =>
    check(`
      //- plan.md
      1. Add SQLite migration ´0007´.
                               ^^^^ risky migration-number-taken
      2. Add a test of migration ´0007´.
      3. Delete ´migrations/0008_carts.sql´.
      4. Create ´migrations/0008_baskets.sql´.
      //- migrations/0007_tips.sql
      //- migrations/0008_carts.sql
    `));

  it('may share a number where the project’s do', () =>
    check(`
      //- plan.md
      - Create ´migrations/20240131_fees.sql´.
      //- migrations/20240131_carts.sql
      //- migrations/20240131_tips.sql
    `));
});

describe('tables and columns', () => {
  const SCHEMA = `
      //- db/migrations/001_carts.sql
      CREATE TABLE carts (id int, total_cents int); -- has no note
      CREATE TABLE tills_new (id int, opened_at text);
      ALTER TABLE tills_new RENAME TO tills;
      CREATE TABLE tills (id int);
      CREATE VIRTUAL TABLE found USING fts5(body);
      //- src/migrate.ts
      backfill('carts');
      //- test/talk.jsonl
      { "text": "when were the carts paid_at" }
      //- db/migrations/002_tips.sql
      ALTER TABLE IF EXISTS "carts" ADD COLUMN tip_cents int;`;

  it('are looked up in the schema and its migrations', async () => {
    const report = await check(`
      //- plan.md
      ´´´sql
      SELECT c.tip_cents, t.opened_at, count(*) AS n FROM carts c JOIN tills t ON t.id = c.id ORDER BY n;
      SELECT c.opened_at FROM carts c JOIN tills t ON t.id = c.id;
               ^^^^^^^^^ missing column-not-found: The table carts has no
      UPDATE carts SET total_cent = $1 WHERE id = :id;
                       ^^^^^^^^^^ missing column-not-found: Did you mean total_cents?
      WITH big AS (SELECT id AS ref FROM carts) SELECT ref FROM big;
      SELECT created_at FROM carts;
             ^^^^^^^^^^ missing column-not-found
      SELECT rank FROM found;
      SELECT name FROM sqlite_master;
      DELETE FROM baskets WHERE id = 1;
                  ^^^^^^^ missing table-not-found
      ´´´${SCHEMA}
    `);
    assert.ok(codesOf(report).includes('table-found'));
  });

  it('count what the plan adds, and are read in the strings of its code', () =>
    check(`
      //- plan.md
      ´´´sql
      ALTER TABLE carts ADD COLUMN fee_cents int;
      CREATE TABLE refunds (id int);
      ´´´
      ´´´py
      db.execute("SELECT fee_cents FROM carts WHERE id IN (SELECT id FROM refunds)")
      db.execute("SELECT opened_at FROM carts " + join)
      db.execute("INSERT INTO carts (id, paid_at) VALUES (%s, %s)")
                                         ^^^^^^^ missing column-not-found
      ´´´${SCHEMA}
    `));

  it('leave another database’s queries alone', () =>
    check(`
      //- plan.md
      ´´´sql
      SELECT id FROM baskets;
      ´´´${SCHEMA}
    `));

  for (const [orm, table, path, source] of [
    [
      'Rails',
      'carts',
      'db/schema.rb',
      'create_table "carts" do |t| t.references :till; t.text "tip_cents"; t.timestamps end',
    ],
    [
      'Laravel',
      'carts',
      'database/migrations/a.php',
      "Schema::create('carts', function (Blueprint $table) { $table->foreignIdFor(Till::class); $table->integer('tip_cents'); });",
    ],
    ['Alembic', 'carts', 'versions/a.py', 'op.create_table("carts", sa.Column("till_id"), sa.Column("tip_cents"))'],
    [
      'Drizzle',
      'carts',
      'src/db.ts',
      "export const carts = pgTable('carts', { tillId: integer(), tipCents: integer() });",
    ],
    ['Prisma', 'carts', 'schema.prisma', 'model Cart { tillId Int tipCents Int @@map("carts") }'],
    [
      'Django',
      'shop_cart',
      'shop/migrations/0001_initial.py',
      'migrations.CreateModel(name="Cart", fields=[("till", 1), ("tip_cents", 2)])',
    ],
  ])
    it(`are read from ${orm}`, () =>
      check(`
        //- plan.md
        ´´´sql
        SELECT paid_on, id, till_id, tip_cents FROM ${table};
               ^^^^^^^ missing column-not-found
        ´´´
        //- ${path}
        ${source}
      `));

  it('are unknown where a definition takes columns from elsewhere', () =>
    check(`
      //- plan.md
      ´´´sql
      SELECT paid_on FROM carts;
      SELECT paid_on FROM tills;
             ^^^^^^^ missing column-not-found
      ´´´
      //- src/db.ts
      export const carts = pgTable('carts', { ...shared });
      export const tills = pgTable('tills', { id: integer() });
    `));
});

describe('what a plan calls existing', () => {
  it('is looked up in any spelling that a library derives it from', () =>
    check(`
      //- plan.md
      1. Read the existing ´SHOP_HOME´ and ´SHOP_KEEP_DAYS´ environment variables.
                                            ^^^^^^^^^^^^^^ missing setting-not-found
      2. The ´SHOP_TAX_RATE´ env var is already defined, and so is the existing ´--dry-run´ flag.
      3. Honour the existing ´--no-prompt´.
                              ^^^^^^^^^^^ missing setting-not-found
      4. Reuse the existing ´cart.max_lines´ setting.
                             ^^^^^^^^^^^^^^ missing setting-not-found
      5. There is no existing ´SHOP_PORT´ env var. Add ´SHOP_MODE´.
      6. Log the existing ´SHOP_MODE´ environment variable.
      //- src/config.py
      home = os.environ["SHOP_HOME"]
      class Settings:
          tax_rate: float
          dry_run: bool
    `));

  it('may be a table, a column or a route', () =>
    check(`
      //- plan.md
      1. Read the existing ´carts´ table and its existing ´carts.total_cents´ column.
      2. Read the existing ´opened_at´ column of ´carts´.
                            ^^^^^^^^^ missing column-not-found
      3. Read the existing ´baskets´ table.
                            ^^^^^^^ missing table-not-found
      4. Call the existing ´GET /api/carts/{id}/lines´ endpoint.
      5. Call the existing ´POST /api/carts/{id}/refund´ endpoint.
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing route-not-found
      //- schema.sql
      CREATE TABLE carts (total_cents int);
      CREATE TABLE tills (opened_at text);
      //- routes.go
      r.Route("/carts", func() { r.Get("/{id}/lines", lines) })
    `));

  it('includes the routes that code requests, where files list them all', () =>
    check(`
      //- plan.md
      - Create ´app/api/tips/route.ts´.
      ´´´ts
      await fetch('/api/carts/7');
      await fetch('/api/tips');
      await fetch('/api/refunds');
                   ^^^^^^^^^^^^ missing route-not-found
      ´´´
      //- next.config.js
      //- app/api/carts/[id]/route.ts
    `));

  it('includes the keys of the project’s own Laravel settings', () =>
    check(`
      //- plan.md
      ´´´php
      config('cart.max_lines') + config('cart.max_tips', 3) + config('app.some_key');
      config('cart.max_total');
              ^^^^^^^^^^^^^^ missing setting-not-found
      ´´´
      //- config/cart.php
      return ['max_lines' => 5];
    `));
});
