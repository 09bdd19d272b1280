import assert from 'node:assert/strict';
import { sarifLog } from '../../src/report/sarif';
import { EVERY_KIND, finding, reportOf } from './sample';
import { sarifErrors } from './sarif-schema';

const logOf = (...reports: ReturnType<typeof reportOf>[]): any =>
  sarifLog({ version: 1, reports, failures: [] }, '/shop');

describe('a report as SARIF', () => {
  it('passes the schema with every kind of finding, odd names, stdin, a failure, and with nothing', () => {
    const fromStdin = reportOf([finding(1)]);
    delete fromStdin.plan.path;
    const reports = [
      reportOf(EVERY_KIND),
      reportOf(EVERY_KIND, '/shop/a:b #1 [é]%.md'),
      reportOf([finding(1)], '/home/kim/a [1] é.md'),
      fromStdin,
    ];
    assert.deepEqual(
      sarifErrors(
        sarifLog(
          { version: 1, reports, failures: [{ path: '/shop/x.md', code: 'plan-empty', message: 'No item.' }] },
          '/shop',
        ),
      ),
      [],
    );
    assert.deepEqual(sarifErrors(logOf()), []);
  });

  it('is checked by a schema that can fail', () => {
    const log = logOf(reportOf([finding(1)]));
    log.runs[0].results[0].level = 'fatal';
    assert.match(sarifErrors(log).join(), /results\/0\/level/);
  });

  it('gives each finding the level of its decision and only certain fixes, and leaves a waived one out', () => {
    const { results, tool } = logOf(reportOf(EVERY_KIND)).runs[0];
    assert.deepEqual(
      results.map((one: any) => [one.ruleId, one.level, one.fixes?.length ?? 0]),
      [
        ['file-renamed', 'warning', 1],
        ['file-not-found', 'error', 0],
        ['line-moved', 'note', 0],
        ['judged', 'warning', 0],
      ],
    );
    assert.deepEqual(
      tool.driver.rules.map((rule: any) => rule.id),
      ['file-not-found', 'file-renamed', 'judged', 'line-moved'],
    );
    assert.deepEqual(results[0].locations[0].physicalLocation, {
      artifactLocation: { uri: 'docs/plan.md', uriBaseId: 'SRCROOT' },
      region: { startLine: 3, startColumn: 4, endLine: 3, endColumn: 12 },
    });
    assert.equal(results[0].relatedLocations[0].physicalLocation.artifactLocation.uri, 'src/b%20%C3%A9.ts');
  });

  it('describes each rule in full', () => {
    const [rule] = logOf(reportOf(EVERY_KIND)).runs[0].tool.driver.rules;
    assert.match(rule.fullDescription.text, /^A path that a step counts on is not there/);
    assert.match(rule.help.text, /--waive/);
  });

  it("makes no link of a plan's text", () => {
    assert.equal(
      logOf(reportOf([finding(1, { message: 'See [this](1).' })])).runs[0].results[0].message.text,
      'See \\[this\\](1).',
    );
  });
});
