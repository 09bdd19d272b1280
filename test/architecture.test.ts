import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { assetPath } from '../src/assets';

/** The first circle among files that import each other, as the path around it. */
function circleIn(imports: Map<string, string[]>) {
  const cleared = new Set<string>();
  function from(file: string, path: string[]): string[] | undefined {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    for (const next of imports.get(file) ?? []) {
      const circle = from(next, [...path, file]);
      if (circle) return circle;
    }
    cleared.add(file);
    return undefined;
  }
  return [...imports.keys()].map((file) => from(file, [])).find(Boolean);
}

/** What each module imports, lazily and for its types too. */
function importGraph() {
  const files = ['src', 'webview'].flatMap((folder) =>
    readdirSync(assetPath(folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  );
  const moduleOf = (file: string) => file.replace(/(?:\/index)?(?:\.tsx?)?$/, '');
  const importsOf = (file: string) =>
    ts
      .preProcessFile(readFileSync(assetPath(file), 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => moduleOf(posix.join(posix.dirname(file), fileName)));
  return new Map(files.map((file) => [moduleOf(file), importsOf(file)]));
}

describe('the source', () => {
  it('has no files that import each other in a circle, types included', () => {
    const imports = importGraph();
    assert.equal(circleIn(imports), undefined);
    imports.get('src/base/words')!.push('src/audit/audit');
    assert.ok(circleIn(imports));
  });

  it('gives no MCP tool, editor model tool or hook a way to the code that approves', () => {
    const imports = importGraph();
    const approvers = [...imports]
      .filter(
        ([module, own]) =>
          own.includes('src/review/approval') &&
          /\brecordApproval\b/.test(readFileSync(require.resolve(assetPath(module)), 'utf8')),
      )
      .map(([module]) => module)
      .sort();
    assert.deepEqual(approvers, ['src/review/spar/gate', 'src/status/approve']);
    const approversFrom = (entry: string) => {
      assert.ok(imports.has(entry), entry);
      const reached = new Set([entry]);
      for (const module of reached) for (const next of imports.get(module) ?? []) reached.add(next);
      return approvers.filter((module) => reached.has(module));
    };
    for (const entry of ['src/cli/mcp/server', 'src/extension/agents/tools', 'src/cli/hook/run'])
      assert.deepEqual(approversFrom(entry), [], entry);
    assert.deepEqual(approversFrom('src/cli/main'), approvers);
  });
});
