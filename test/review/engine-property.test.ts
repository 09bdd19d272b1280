import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sessionFiles } from '../../src/review/consensus/files';
import { raiseOwnIssue } from '../../src/review/person';
import type { Run } from '../../src/review/record';
import { openIssues } from '../../src/review/run';
import { standing } from '../../src/review/wording';
import { APPROVE, documentOf, memoryRun, objecting, PLAN, playedModel, type Request } from './support';

const RUNS = Number(process.env.PLANPROOF_PROPERTY_RUNS ?? 150);

const moves = <Move extends string>(weights: Record<Move, number>) =>
  fc.array(
    fc.oneof(
      ...Object.entries<number>(weights).map(([move, weight]) => ({ arbitrary: fc.constant(move as Move), weight })),
    ),
    { minLength: 1, maxLength: 40, size: 'max' },
  );

const scenario = fc.record({
  flow: fc.constantFrom<Run['flow']>('spar', 'consensus'),
  rounds: fc.integer({ min: 1, max: 8 }),
  hasPlaceholder: fc.constantFrom(false, false, false, true),
  reviews: moves({
    approve: 40,
    fresh: 5,
    same: 4,
    invented: 3,
    contradictory: 1,
    bare: 1,
    malformed: 2,
    timeout: 1,
    edit: 1,
    ownIssue: 1,
  }),
  rulings: moves({ CLAIM_INVALID: 4, CLAIM_VALID: 2, INCONCLUSIVE: 1, silent: 1, malformed: 1 }),
  updates: moves({ fix: 6, decline: 3, ignore: 2, miss: 1, swell: 1, malformed: 1, unavailable: 1, edit: 1 }),
  crashAt: fc.option(fc.integer({ min: 1, max: 25 }), { freq: 2 }),
});

describe('the round engine, under random behaviour of reviewers, verifier, updater and person', () => {
  it('always ends, reports no approval that was not given, and loses no issue', async function () {
    this.timeout(RUNS * 1000);
    const outcomes = new Set<string>();
    await fc.assert(
      fc.asyncProperty(scenario, async ({ flow, rounds, hasPlaceholder, reviews, rulings, updates, crashAt }) => {
        let serial = 0;
        const cycling =
          <Move>(list: Move[], turn = 0) =>
          () =>
            list[turn++ % list.length];
        const [nextReview, nextRuling, nextUpdate] = [cycling(reviews), cycling(rulings), cycling(updates)];
        /** What the model really answered, kept apart from the engine's own record: the last report of each reviewer in each round. */
        const given = new Map<string, { approves: boolean; text: string; summaries: string[] }>();
        const invalid = new Set<string>();
        const typed: string[] = [];
        const type = () => (memory.plan.text += `- ${typed[typed.push(`Typed ${++serial}.`) - 1]}\n`);

        async function reviewer(request: Request) {
          const move = nextReview();
          const place = `${current.run.rounds.length} ${request.task}`;
          if (move === 'malformed' || move === 'timeout') return (given.delete(place), move);
          if (move === 'edit') type();
          if (move === 'ownIssue') await raiseOwnIssue(current.context, `Mine ${++serial}`, 1).catch(() => undefined);
          const summary = move === 'same' ? 'The same again.' : `Objection ${++serial}.`;
          const issue = {
            category: 'Any',
            summary,
            line: 11,
            fix: 'Mend it.',
            citations: move === 'invented' ? [{ file: 'src/invented.ts' }] : [],
          };
          const approves = ['approve', 'edit', 'ownIssue'].includes(move);
          given.set(place, { approves, text: documentOf(request, 'The plan'), summaries: approves ? [] : [summary] });
          if (approves) return APPROVE;
          return move === 'bare'
            ? { ...objecting(), reason: summary }
            : move === 'contradictory'
              ? { ...APPROVE, issues: [issue] }
              : objecting(issue);
        }
        const idsIn = (text: string) => text.match(/^[A-Z]+\d{4}/gm) ?? [];
        function verifier(request: Request) {
          const move = nextRuling();
          const ids = idsIn(documentOf(request, 'Issues in doubt'));
          if (move === 'CLAIM_INVALID') for (const id of ids) invalid.add(id);
          return move === 'malformed'
            ? move
            : { rulings: move === 'silent' ? [] : ids.map((issue) => ({ issue, verdict: move, reason: 'Seen.' })) };
        }
        function updater(request: Request) {
          const move = nextUpdate();
          const ids = idsIn(documentOf(request, 'Issues'));
          if (move === 'malformed' || move === 'unavailable') return move;
          if (move === 'edit') type();
          if (move === 'decline' || move === 'ignore')
            return { declined: move === 'ignore' ? [] : ids.map((issue) => ({ issue, reason: 'No.' })) };
          const edit = (id: string) => ({
            find: move === 'miss' ? 'absent' : '## Key',
            replace: `Mends ${id}.${move === 'swell' ? ' Word'.repeat(400) : ''}\n\n## Key`,
          });
          return { changes: ids.map((id) => ({ issues: [id], action: 'Mended.', edits: [edit(id)] })) };
        }

        let [saves, isDown] = [0, false];
        const onSave = () => {
          if ((isDown ||= ++saves === crashAt)) throw new Error('crash');
        };
        const model = playedModel({ reviewer, verifier, updater });
        const text = hasPlaceholder ? PLAN.replace('receipt.', 'receipt, in TBD.') : PLAN;
        const memory = memoryRun(flow, { rounds, text, model, onSave });
        let current: ReturnType<typeof memory.restart> = memory;
        const outcome = await current.play().catch((error) => {
          assert.equal(error.message, 'crash');
          [isDown, current] = [false, memory.restart()];
          return current.play();
        });
        const { run } = current;
        const final = memory.plan.text;
        outcomes.add(`${flow} ${outcome}`);

        assert.ok(run.rounds.length <= rounds && run.rounds.every(({ done }) => done));
        // Each reviewer may be asked twice; the verifier and the updater take one conversation each.
        assert.ok(run.usage.calls <= rounds * (2 * run.rounds[0].reviewers.length + 2));
        assert.ok(final.length <= text.length + 1500 + 20 * typed.length, 'the plan swelled');
        for (const line of typed) assert.ok(final.includes(line), 'an edit was overwritten');

        const answersOf = (round: number) =>
          [...given].filter(([place]) => place.startsWith(`${round} `)).map(([, answer]) => answer);
        if (outcome === 'approved' || outcome === 'clean') {
          const needed = outcome === 'clean' ? rounds : flow === 'spar' ? 1 : 3;
          assert.ok(run.rounds.length >= needed && !hasPlaceholder);
          assert.ok(!openIssues(run).some(({ source }) => source === 'person'));
          for (const round of run.rounds.slice(-needed)) {
            const byModel = round.reports.filter(({ by }) => by === 'played');
            assert.ok(round.reports.length >= (flow === 'spar' ? 1 : 4));
            assert.ok(byModel.length === round.reports.length || run.notices.length > 0, 'a fallback was silent');
            assert.ok(
              answersOf(round.number).filter((answer) => answer.approves && answer.text === final).length >=
                byModel.length,
            );
            if (crashAt === null) assert.ok(answersOf(round.number).every(({ approves }) => approves));
          }
        }

        assert.equal(new Set(run.issues.map(({ id }) => id)).size, run.issues.length);
        for (const round of run.rounds) {
          const recorded = run.issues
            .filter((issue) => issue.round === round.number && issue.source === 'model')
            .map(({ summary }) => summary);
          // A report that a crash kept from being saved is asked for again, or falls back; all others are on record.
          const fellBack = crashAt !== null && run.notices.length > 0;
          if (!fellBack)
            assert.deepEqual(
              recorded.sort(),
              answersOf(round.number)
                .flatMap(({ summaries }) => summaries)
                .sort(),
            );
        }
        const [shown, report] = [standing(run, final), sessionFiles(run)['review.md']];
        for (const issue of run.issues) {
          const { id, fate, key, note } = issue;
          assert.ok(report.includes(id));
          if (fate === 'open') assert.ok(shown.includes(id));
          if (fate === 'fixed') assert.ok(final.includes(`Mends ${id}.`));
          if (fate === 'dismissed')
            assert.ok(invalid.has(id) || (issue.doubt?.groundless && issue.ruling?.by === 'self'));
          if (fate === 'repeated')
            assert.ok(
              run.issues.some((later) => later.key === key && later.round > issue.round && note?.includes(later.id)),
            );
          if (fate === 'rejected')
            assert.ok(
              flow === 'spar' &&
                note === 'No.' &&
                issue.source === 'model' &&
                run.rounds.slice(issue.round).some(({ reports }) => reports[0].judged),
            );
          if (fate === 'resolved') assert.ok(typed.length > 0 && issue.source === 'model');
        }
      }),
      { seed: 5, numRuns: RUNS },
    );
    for (const ending of [
      'spar approved',
      'spar stalled',
      'spar capped',
      'consensus approved',
      'consensus clean',
      'consensus stalled',
      'consensus capped',
    ]) {
      assert.ok(outcomes.has(ending), `no run ended as ${ending}`);
    }
  });
});
