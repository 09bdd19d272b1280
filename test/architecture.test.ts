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

describe('the source', () => {
  it('has no files that import each other in a circle, types included', () => {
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
    const imports = new Map(files.map((file) => [moduleOf(file), importsOf(file)]));
    assert.equal(circleIn(imports), undefined);
    imports.get('src/base/words')!.push('src/audit/audit');
    assert.ok(circleIn(imports));
  });
});
