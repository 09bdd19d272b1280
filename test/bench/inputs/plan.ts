import { type Module, moduleAt, times } from './code';

export interface Size {
  readonly files: number;
  readonly lines: number;
}

const LINES_PER_TASK = 31;
const FAULTS = ['invented file', 'invented member', 'renamed file', 'used file deleted'] as const;

/** One task for each 31 lines, each on a file of its own, spread over the codebase. The second of every five has a fault. */
export function tasksOf({ files, lines }: Size) {
  const count = Math.round(lines / LINES_PER_TASK);
  const stride = 10 * Math.floor(files / count / 10);
  return times(count, (index) => ({
    number: index + 1,
    module: moduleAt(index * stride + [1, 2, 8, 4][index % 4]!),
    fault: index % 5 === 1 ? FAULTS[Math.floor(index / 5) % FAULTS.length] : undefined,
  }));
}

type Task = ReturnType<typeof tasksOf>[number];

/** The file that a task creates. */
export function discountOf({ isPython, name, stem, price, folder, extension }: Module) {
  const code = isPython
    ? `from .${stem} import ${price}\n\ndef discount_${stem}(cents, share):\n    return ${price}(cents * (1 - share), 0.2)`
    : `import { ${price} } from './${stem}';\n\nexport const discount${name} = (cents: number, share: number) =>\n  ${price}(cents * (1 - share), 0.2);`;
  return { path: `${folder}/${stem}_discount.${extension}`, code };
}

function taskText({ number, module, fault }: Task) {
  const { isPython, name, folder, extension, path, store, load, price, method, priceLine } = module;
  const created = discountOf(module);
  return `### Task ${number}: Discounts on ${name}

**Files:**
- Create: \`${created.path}\`
- Modify: \`${path}:${priceLine}-${priceLine + 2}\`
- ${fault === 'used file deleted' ? `Delete: \`${moduleAt(module.index + (isPython ? -1 : 1)).path}\`` : `Modify: \`${fault === 'invented file' ? `${folder}/rebates.${extension}` : path}\``}

- [ ] **Step 1: Write the discount (FR-${number})**

\`\`\`${isPython ? 'python' : 'ts'}
${created.code}
\`\`\`

- [ ] **Step 2: Apply it when a row is loaded**

Update \`${store}.${fault === 'invented member' ? 'recalculate' : method}()\` in \`${path}\` so that \`${load}()\` returns the lower price.
A row with no discount keeps its price, and the rounding in \`${price}()\` stays as it is.

In \`${path}\`, replace:

\`\`\`${isPython ? 'python\n    return round(net * (1 + rate))' : 'ts\n  return Math.round(net * (1 + rate));'}
\`\`\`

with a version that never goes below zero.

- [ ] **Step 3: Run \`npm run test\`, and expect it to pass**

`;
}

export function planOf(size: Size) {
  return `# Plan: Discounts

## Goal

Every priced record can carry a discount, which comes off before tax.

## Constraints

- Add no new dependencies.

## Tasks

${tasksOf(size).map(taskText).join('')}## Verification

- \`npm run test\` passes.
`;
}

/** One requirement for each task, and one that the plan leaves out. */
export function requestOf(size: Size) {
  const requirements = tasksOf(size).map(
    ({ number, module }) => `- **FR-${number}**: The shop MUST apply discounts on ${module.name} when a row is loaded.`,
  );
  return `# Discounts\n\n## Requirements\n\n${requirements.join('\n')}\n- **FR-${requirements.length + 1}**: The owner MUST get a weekly digest by mail.\n`;
}
