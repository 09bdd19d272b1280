import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { shopRepository } from '../agents/shop';

describe('the git that Planproof starts', () => {
  it("is never the repository's own, even where the current folder is searched first", async () => {
    const shop = shopRepository();
    shop.write({ git: '#!/bin/sh\n: > ran\n' });
    chmodSync(shop.path('git'), 0o755);
    const env = { PATH: `.${delimiter}${process.env.PATH}` };
    assert.match((await shop.cli(['audit', 'plans/stale.md', '--no-page'], { env })).stdout, /file-renamed/);
    assert.ok(!existsSync(shop.path('ran')));
  });
});
