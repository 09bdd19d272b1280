import assert from 'node:assert/strict';
import { linkSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import type { Validation } from '../../src/validate/result';
import { scriptedAsker } from '../support/asker';
import { scratchFolder } from '../support/scratch';
import {
  confirmed as check,
  coverageOf,
  KIRO_REQUIREMENTS,
  KIRO_TASKS,
  PLAN,
  REQUEST,
  validateIn as unaided,
} from './fixtures';

const request = REQUEST;
const validateIn: typeof unaided = (folder, input, host) => unaided(folder, { confirm: true, ...input }, host);
const shop = (more = {}) => scratchFolder({ 'plan.md': PLAN, ...more });

function assertBlocked({ status, reason, report }: Validation, pattern: RegExp) {
  assert.deepEqual([status, report], ['BLOCKED', undefined]);
  assert.match(reason, pattern);
}

describe('validate: the files', () => {
  it('writes the snapshot and the report, with their sections in order, and nothing else', async () => {
    const folder = shop();
    assert.equal((await validateIn(folder, { request })).status, 'PASS');
    assert.deepEqual(readdirSync(folder.root), ['plan.audit-input.md', 'plan.audit.md', 'plan.md']);
    const headings = (file: string) =>
      folder
        .read(file)
        .match(/(?<=^## ).*/gm)!
        .join(', ');
    assert.equal(
      headings('plan.audit-input.md'),
      'Source Metadata, Section Inventory, Sanitized Section Summaries, Technical Claims, Sensitive Content Handling',
    );
    assert.equal(
      headings('plan.audit.md'),
      'Audit Scope, Source Requirements, Technical Evidence Review, Findings By Plan Section, Requirement Gaps, ' +
        'Audit Summary, Resolved Assumptions, Open Questions, Sensitive Content Handling',
    );
    assert.match(
      folder.read('plan.audit.md'),
      /^1\. \[EXPLICIT\] Export invoices as CSV\.$[^]*## Requirement Gaps\n\nNone\.[^]*\| YAGNI Compliance \| 0 \| 0 \| 0 \|/m,
    );
    assert.match(
      folder.read('plan.audit.md'),
      /AUDIT: PASS\nOutput: plan.audit.md\nSections covered: 1\nFindings: critical=0, warning=0, info=0\nOpen questions: 0\nReason: .+\n$/,
    );
  });

  it('blocks on a plan that is absent, a folder, binary, empty or malformed', async () => {
    assertBlocked(await validateIn(shop(), { plan: 'none.md', request }), /does not exist/);
    assertBlocked(await validateIn(shop(), { plan: '.', request }), /is a folder/);
    assertBlocked(await check(Buffer.from([0, 1, 255]), request), /not text/);
    assertBlocked(await check('\n', request), /empty/);
    assertBlocked(await validateIn(shop({ 'plan.json': '{"steps": [' }), { plan: 'plan.json', request }), /as JSON/);
    assertBlocked(await check('- Add a thing\n'.repeat(2001), request), /limit of 2000/);
  });

  for (const existing of ['plan.audit.md', 'plan.audit-input.md']) {
    it(`leaves an existing ${existing} alone unless the person allows otherwise`, async () => {
      const folder = shop({ [existing]: 'Mine' });
      const answering = (...answers: string[]) =>
        validateIn(folder, { request }, { asker: scriptedAsker({ 'validate.overwrite': answers }) });
      assertBlocked(await validateIn(folder, { request }), /already exists\. Use overwrite/);
      assertBlocked(await answering('stop'), /already exists/);
      assert.equal((await answering('elsewhere', '../second')).report, folder.path('second.audit.md'));
      assert.equal((await validateIn(folder, { request, snapshot: 'out/s.md', output: 'out/r.md' })).status, 'PASS');
      assert.equal(folder.read(existing), 'Mine');
      assert.equal((await answering('overwrite')).status, 'PASS');
      assert.match(folder.read(existing), /^# Audit/);
    });
  }

  it('never writes to the plan or another input, whatever names it', async () => {
    const folder = shop({ 'spec.md': REQUEST, 'notes.md': 'Notes', 'src/a.ts': 'code' });
    symlinkSync('plan.md', folder.path('soft.md'));
    linkSync(folder.path('plan.md'), folder.path('hard.md'));
    symlinkSync('.', folder.path('here'));
    symlinkSync('src/a.ts', folder.path('code.md'));
    for (const what of ['output', 'snapshot']) {
      const to = (path: string) =>
        validateIn(folder, { requestFile: 'spec.md', context: ['notes.md'], overwrite: true, [what]: path });
      for (const path of ['plan.md', 'src/../plan.md', 'soft.md', 'hard.md', 'here/plan.md'])
        assertBlocked(await to(path), /that is the plan/);
      for (const path of ['spec.md', 'notes.md']) assertBlocked(await to(path), /an input/);
      assertBlocked(await to('code.md'), /a link/);
      assertBlocked(await to('src'), /is a folder/);
    }
    assertBlocked(await validateIn(folder, { request, snapshot: 'x.md', output: 'here/X.md' }), /the same file/);
  });

  it('does not leave the workspace through a link', async () => {
    const [folder, outside] = [shop(), scratchFolder()];
    symlinkSync(outside.root, folder.path('out'));
    assertBlocked(await validateIn(folder, { request, output: 'out/r.md' }), /out of the workspace/);
    assert.deepEqual(readdirSync(outside.root), []);
  });

  it('keeps a report that appeared during the run, and ends in ERROR where it cannot write', async () => {
    const during = (act: (folder: ReturnType<typeof shop>) => void, folder = shop()) =>
      validateIn(folder, {}, { asker: scriptedAsker({ 'validate.request': () => (act(folder), REQUEST) }) });
    const folder = shop();
    assertBlocked(await during(() => folder.write({ 'plan.audit.md': 'Mine' }), folder), /changed after it was read/);
    assert.equal(folder.read('plan.audit.md'), 'Mine');
    const failed = await during(({ path }) => mkdirSync(path('plan.audit.md')));
    assert.deepEqual(
      [failed.status, failed.stages.at(-1)],
      ['ERROR', { stage: 'report', state: 'stopped', retries: 3 }],
    );
  });

  it('writes nothing once it is cancelled', async () => {
    const [folder, controller] = [shop(), new AbortController()];
    const asker = scriptedAsker({ 'validate.request': () => (controller.abort(new Error('stop')), REQUEST) });
    await assert.rejects(validateIn(folder, {}, { asker, signal: controller.signal }), /stop/);
    assert.deepEqual(readdirSync(folder.root), ['plan.md']);
  });
});

describe('validate: the request and the context', () => {
  const PROMPTED = `## User Prompts\n\n\`\`\`\n${REQUEST}\n\`\`\`\n\n${PLAN}`;

  it('offers the files beside the plan and its User Prompts', async () => {
    const folder = scratchFolder({
      'plan.md': `## User Prompts\n\n> Mail the owner\n\n${KIRO_TASKS}`,
      'Requirements.md': KIRO_REQUIREMENTS,
      'proposal.md': 'Export',
    });
    const asker = scriptedAsker({ 'validate.request': (question) => question.recommended });
    assert.deepEqual(coverageOf(await validateIn(folder, {}, { asker })), [
      '1.1 covered',
      '1.2 covered',
      '2.1 covered',
    ]);
    assert.deepEqual(
      asker.asked[0].choices.map(({ label }) => label),
      ['Requirements.md', 'proposal.md', 'The User Prompts in the plan'],
    );
  });

  it('takes requirements from User Prompts only when told to, and never counts them as steps', async () => {
    assertBlocked(await validateIn(shop({ 'plan.md': PROMPTED })), /no request.*Give a request/);
    assert.deepEqual(coverageOf(await check(PROMPTED, '', {}, { userPrompts: true })), ['1 covered', '2 covered']);
    assert.deepEqual(coverageOf(await check(PROMPTED.replace(/^2\. .*\n/m, ''), '', {}, { userPrompts: true })), [
      '1 covered',
      '2 open',
    ]);
    assertBlocked(await check(PLAN, '', {}, { userPrompts: true }), /no User Prompts/);
  });

  it('asks where the request is too thin, and blocks where it stays so', async () => {
    for (const thin of ['fix it', 'Do what we discussed', 'see https://example.com/issues/12'])
      assertBlocked(await check(PLAN, thin), /says too little/);
    const answering = (answer: string) =>
      validateIn(shop(), { request: 'fix it' }, { asker: scriptedAsker({ 'validate.request': answer }) });
    assert.equal((await answering(REQUEST)).status, 'PASS');
    assertBlocked(await answering('make it better'), /says too little/);
  });

  it('blocks on a request that is the plan, is absent, or holds no requirement', async () => {
    assertBlocked(await validateIn(shop(), { requestFile: 'plan.md' }), /cannot be the plan/);
    assertBlocked(await validateIn(shop(), { requestFile: 'none.md' }), /none\.md: it does not exist/);
    assertBlocked(await check(PLAN, '## Open questions\n\nWhich currency applies?'), /no credible requirement/);
  });

  it('gives each context file its role, and reads no file that one names', async () => {
    const files = {
      'ticket.md': 'The export must be zipped. See more.md.',
      'api.md': 'The API returns pages. It accepts JSON. It is old. Calls must be signed.',
      'src/a.ts': '// must',
      'brief.md': 'The mailer supports attachments. The file must be attached.',
      'logo.png': Buffer.from([0, 255]),
    };
    const result = await validateIn(shop({ ...files, 'more.md': 'It must fly.' }), {
      request,
      context: [...Object.keys(files), 'gone.md', 'plan.md'],
    });
    assert.deepEqual(
      result.context.map(({ role }) => role),
      [
        'baseline-context',
        'local-technical-evidence',
        'local-technical-evidence',
        'mixed',
        'unreadable',
        'unreadable',
        'unreadable',
      ],
    );
    assert.deepEqual(
      result.requirements.slice(2).map(({ text }) => text),
      ['The export must be zipped.', 'See more.md.', 'The file must be attached.'],
    );
  });

  it('blocks on a website in place of a file', async () => {
    assertBlocked(await validateIn(shop(), { request, context: ['https://docs.invalid/api'] }), /no URL is opened/);
    assertBlocked(await validateIn(shop(), { requestFile: 'https://docs.invalid/spec' }), /no URL is opened/);
  });
});
