import { ledger, LEDGER_PATH, row, SPEC_PATH, unitFiles } from '../../replan/fixtures';
import { type Size, tasksOf } from './plan';

/** A unit with a phase and three ledger rows for each task of the plan. One row in fifteen calls for a new phase. */
export function unitOf(size: Size) {
  const tasks = tasksOf(size).filter(({ fault }) => fault !== 'renamed file');
  const phases = tasks.map(
    ({ module }, index) => `### P${index + 1} — Discounts on ${module.name}

Layer: \`domain\`. Done-when: \`npm test -- ${module.stem}\` → exit 0.

- [x] Add the discount to \`${module.path}\`
- [ ] Clamp the price in \`${module.price}\`

`,
  );
  const rows = tasks.flatMap(({ module }, index) => {
    const at = `${module.path}:${module.priceLine}`;
    return [
      row(`F${3 * index + 1}`, 'fold: name the rate', { at, folded: 'yes' }),
      row(`F${3 * index + 2}`, 'fold: drop the unused import', { at }),
      row(
        `F${3 * index + 3}`,
        index % 5 ? 'fold: shorten the message' : `replan-in-unit: round the price of ${module.name} once`,
        { at },
      ),
    ];
  });
  const hardening = `### P${phases.length + 1} — Hardening & PR\n\nLayer: \`hardening\`. Done-when: \`npm test\` → exit 0.\n\n- [ ] Run the whole suite\n`;
  return unitFiles({
    [SPEC_PATH]: `# 12 — Cart tax\n\nartifactRevisionId: \`12-plan-1\`\n\n## Phases\n\n${phases.join('')}${hardening}`,
    [LEDGER_PATH]: ledger(...rows),
  });
}
