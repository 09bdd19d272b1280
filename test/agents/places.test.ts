import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { ageOf, recentAgentPlans } from '../../src/agents/plan-places';
import { codebaseAround } from '../../src/agents/root';
import { scratchFolder, scratchRepository } from '../support/scratch';
import { useScratchHome } from '../tune/home';

describe("agents' plans", () => {
  const home = useScratchHome();

  it('are found in every known place, newest first', async () => {
    const shop = scratchFolder({
      '.claude/settings.json': '{"plansDirectory": "./notes"}',
      'docs/plans/README.md': '# No',
      'openspec/changes/archive/old/tasks.md': '# No',
    });
    const places = [
      [home, '.claude/plans/calm-otter.md', 'Claude Code'],
      [shop, 'notes/a.md', 'Claude Code'],
      [home, '.cursor/plans/a.plan.md', 'Cursor'],
      [shop, '.cursor/plans/a.plan.md', 'Cursor'],
      [shop, 'plan-a.prompt.md', 'Copilot'],
      [home, '.copilot/session-state/1/plan.md', 'Copilot CLI'],
      [home, '.gemini/tmp/shop/1/plans/a.md', 'Gemini CLI'],
      [shop, '.opencode/plans/a.md', 'OpenCode'],
      [shop, '.kiro/specs/a/tasks.md', 'Kiro'],
      [shop, 'specs/001-a/plan.md', 'Spec Kit'],
      [shop, 'specs/001-a/tasks.md', 'Spec Kit'],
      [shop, 'openspec/changes/a/tasks.md', 'OpenSpec'],
      [shop, 'docs/superpowers/plans/a.md', 'superpowers'],
      [shop, 'docs/plans/a.md', 'superpowers'],
      [shop, '.planning/phases/01/01-PLAN.md', 'GSD'],
      [shop, 'thoughts/shared/plans/a.md', 'HumanLayer'],
    ] as const;
    for (const [index, [folder, file]] of places.entries()) {
      folder.write({ [file]: `# Plan ${index}\n` });
      utimesSync(folder.path(file), 0, 1000 - index);
    }
    assert.deepEqual(
      (await recentAgentPlans([shop.root])).map(({ path, agent, title, root }) => [path, agent, title, root]),
      places.map(([folder, file, agent], index) => [
        folder.path(file),
        agent,
        `Plan ${index}`,
        folder === shop ? shop.root : undefined,
      ]),
    );
    assert.equal((await recentAgentPlans([shop.root], { limit: 2 })).length, 2);
  });

  it("are found in Copilot's memory, under COPILOT_HOME and in Gemini's plan directory", async () => {
    const shop = scratchFolder({
      '.gemini/settings.json': '{ // Ours\n"general": {"plan": {"directory": ".gemini/plans"}}}',
      '.gemini/plans/a.md': '# Set',
    });
    home.write({
      'storage/GitHub.copilot-chat/memory-tool/memories/YWJj/plan.md': '# Memory',
      'storage/GitHub.copilot-chat/memory-tool/memories/repo/notes.md': '# No',
      'moved/session-state/1/plan.md': '# Moved',
    });
    process.env.COPILOT_HOME = home.path('moved');
    const plans = await recentAgentPlans([shop.root], { editorStorage: home.path('storage') });
    assert.deepEqual(plans.map(({ agent, title }) => `${title} ${agent}`).sort(), [
      'Memory Copilot',
      'Moved Copilot CLI',
      'Set Gemini CLI',
    ]);
  });

  it("are not looked for where a repository's settings point out of it, and an unreadable one is still listed", async () => {
    home.write({ 'diary/a.md': '# Private' });
    const shop = scratchFolder({
      '.claude/settings.json': JSON.stringify({ plansDirectory: home.path('diary') }),
      '.kiro': '',
      'docs/plans/a.md': '\0',
    });
    assert.deepEqual(
      (await recentAgentPlans([shop.root])).map(({ title }) => title),
      ['a.md'],
    );
  });

  it('have an age in words', () => {
    const ages = [-5, 59, 60, 7300, 3 * 86_400].map((seconds) => ageOf(new Date(0), new Date(1000 * seconds)));
    assert.deepEqual(ages, ['just now', 'just now', '1 minute ago', '2 hours ago', '3 days ago']);
  });
});

describe('the codebase around a folder', () => {
  const home = useScratchHome();

  it('is its repository, unless that ignores it or is the home folder', async () => {
    const shop = scratchRepository({ 'src/deep/a.ts': '', 'scratch/a.ts': '', '.gitignore': 'scratch/\n' });
    home.write({ 'project/a.ts': '' });
    home.git('init', '-q');
    const folders = [shop.path('src/deep'), shop.path('scratch'), home.path('project')];
    assert.deepEqual(await Promise.all(folders.map(codebaseAround)), [
      shop.root,
      shop.path('scratch'),
      home.path('project'),
    ]);
  });
});
