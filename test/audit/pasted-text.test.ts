import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { alarmsIn } from '../support/check';
import { memoryCodebase } from '../support/memory';

const CODE = { 'src/cart.ts': 'export const total = 1;\n', 'README.md': '# Shop\n' };
const audit = (plan: string, files: Record<string, string> = CODE) =>
  auditPlan({ text: plan.replaceAll('´', '`'), origin: 'inline' }, memoryCodebase(files));
const GONE = 'missing file-not-found src/gone.ts';

/** The one fault is found, on its own line, whatever the line endings. */
async function findsTheFault(plan: string) {
  for (const text of [plan, plan.replaceAll('\n', '\r\n')]) {
    const report = await audit(text);
    assert.deepEqual(alarmsIn(report), [GONE]);
    assert.equal(alarmsOf(report)[0]!.line, plan.split('\n').findIndex((line) => line.includes('gone.ts')) + 1);
  }
  assert.equal((await audit(plan.replace('gone.ts', 'cart.ts'))).decision, 'approve');
}

describe('a plan pasted inside a fence', () => {
  const PLAN = '# Tax\n\n1. Modify ´src/gone.ts´.\n';
  const CODE_BLOCK = '1. Run:\n´´´\n1. Delete ´src/sample.ts´\n´´´\n2. Then:\n´´´sh\nls\n´´´\n';
  for (const [name, plan] of Object.entries({
    'tagged markdown': `´´´markdown\n${PLAN}´´´\n`,
    'with no tag': `´´´\n${PLAN}´´´\n`,
    'of tildes': `~~~MD\n${PLAN}~~~`,
    'that never closes': `´´´markdown\n${PLAN}`,
    'amid chat': `Here is the plan for ´src/cart.ts´. Save it as ´PLAN.md´:\n\n´´´md\n${PLAN}´´´\n\nShall I start?\n`,
    'with fences of its own': `´´´markdown\n${CODE_BLOCK}${PLAN}´´´\nThen:\n´´´sh\nls\n´´´\n`,
    'longer than its own': `´´´´markdown\n${CODE_BLOCK}${PLAN}´´´´\n`,
    'with front matter': '´´´markdown\n---\nname: Tax\noverview: Modify ´src/gone.ts´\n---\n1. Ship.\n´´´\n',
    'as JSON': 'Sure:\n´´´json\n{\n  "steps": [{ "action": "modify", "file": "src/gone.ts" }]\n}\n´´´\n',
    'as YAML': '´´´yaml\nsteps:\n  - action: modify\n    file: src/gone.ts\n´´´\n',
  }))
    it(`is read: ${name}`, () => findsTheFault(plan));

  it('is not the content of a file that the plan writes', async () => {
    for (const lead of ['Create ´docs/guide.md´:', 'Add to the README:', '1. Post this:'])
      assert.deepEqual(alarmsIn(await audit(`${lead}\n´´´markdown\n${PLAN}´´´\n`)), []);
    assert.deepEqual(alarmsIn(await audit(`Make ´src/cart.ts´ print:\n´´´\n${PLAN}´´´\n`)), []);
  });
});

describe('a fence that is never closed', () => {
  const START = '1. Edit ´src/cart.ts´:\n´´´ts\nconst rate = 1;\n\n';
  for (const [name, rest] of Object.entries({
    'a numbered step': '2. Modify ´src/gone.ts´.\n',
    'a heading': '## Next\nmodify ´src/gone.ts´\n',
    'a bullet': '- Modify src/gone.ts\n',
    'a sentence': 'Then modify ´src/gone.ts´.\n',
    'a step before another block': '2. Modify ´src/gone.ts´:\n´´´ts\nconst a = 1;\n´´´\n',
    'a step before a block with no tag': '2. Modify ´src/gone.ts´:\n´´´\nconst a = 1;\n´´´\n',
    'a step before another open block': '2. Modify ´src/gone.ts´:\n´´´ts\nlet a;\n3. Run:\n´´´sh\nls\n´´´\n',
  }))
    it(`does not hide ${name}`, () => findsTheFault(START + rest));

  it('leaves steps inside a closed block as code', async () => {
    for (const inner of ['', '´´´sh\nls\n´´´\n'])
      assert.deepEqual(alarmsIn(await audit(`${START}2. Modify ´src/gone.ts´.\n${inner}´´´\n`)), []);
  });
});

describe('text that is no plan', () => {
  for (const text of [
    '{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}',
    '{"error":{"code":429,"message":"Quota exceeded for this model.","details":[{"reason":"RATE LIMIT"}]}}',
    '{"errors":[{"message":"Not signed in"}]}',
    '{"message":"Not Found","documentation_url":"https://example.invalid/rest"}',
    'API Error: 529 {"type":"error","error":{"message":"Overloaded"}}',
    '´´´\nAPI Error: 500 Internal server error\n´´´',
    "openai.RateLimitError: Error code: 429 - {'error': {'message': 'Please try again later.'}}",
    'TypeError: fetch failed\n    at send (src/cart.ts:3:1)',
    'Traceback (most recent call last):\n  File "run.py", line 1\nKeyError: 1',
    '404: Not Found',
    'Usage limit reached. It resets at 5pm.',
    '<!DOCTYPE html>\n<html><head><title>502 Bad Gateway</title></head><body>nginx</body></html>',
    "I'm sorry, but I can't help with that.",
    'null\n',
  ])
    it(`is refused: ${text.slice(0, 40).split('\n')[0]}`, () =>
      assert.rejects(audit(text), { code: 'plan-not-a-plan', message: /not a plan: it reads as an? / }));

  it('does not take in a plan that names nothing, or one about an error', async () => {
    for (const plan of [
      'Talk to five users, then decide on the onboarding.',
      'Wir sprechen zuerst mit den Kunden.',
      '整理需求',
      '{"goal": "Better onboarding", "message": "Keep it short", "steps": ["Ask five users"]}',
      'Error: 500 on checkout.\n\n1. Find the cause.',
      'TypeError: total is undefined. Fix the rounding.',
      '# Error: payments time out\n\n## Approach\n\nWe retry twice.',
      '404 page redesign\n\nWe want a friendlier page with a search box.',
    ])
      assert.match((await audit(plan)).rationale, /proves little/, plan);
  });
});

describe('a list of files', () => {
  const RAILS = ['app/models/user.rb', 'app/views/users/show.erb', 'config/routes.rb'];
  const REACT = ['src/components/Header.tsx', 'src/hooks/useAuth.ts', 'src/pages/Login.tsx'];
  const list = (paths: string[], label = '') => paths.map((path) => `- ${label}´${path}´\n`).join('');

  it('is rejected where it is of another repository', async () => {
    for (const paths of [RAILS, REACT])
      for (const plan of [list(paths), `# Login\n## Files\n${list([...paths, 'README.md'])}`, paths.join('\n')])
        assert.deepEqual(alarmsIn(await audit(plan)), [`unsupported other-repository ${paths[0]}`], plan);
  });

  it('is no fault where it is of new work', async () => {
    assert.deepEqual(alarmsIn(await audit(list(RAILS, 'Create '))), []);
    assert.deepEqual(alarmsIn(await audit(list(REACT, 'Implement '))), []);
    assert.deepEqual(alarmsIn(await audit(`## Files\n${list([...REACT, 'src/cart.ts'])}`)), []);
    assert.deepEqual(alarmsIn(await audit(`## Files\n${list(['src/tax/a.ts', 'src/tax/b.ts', 'src/tax/c.ts'])}`)), []);
    assert.deepEqual(alarmsIn(await audit(list(RAILS), { 'README.md': '# New\n' })), []);
  });

  it('is said to be of another repository where all that it edits is missing', async () => {
    assert.match((await audit(list(REACT, 'Modify '))).rationale, /another repository/);
    assert.doesNotMatch((await audit(list([...REACT, 'src/cart.ts'], 'Modify '))).rationale, /another repository/);
  });
});
