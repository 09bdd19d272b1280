import assert from 'node:assert/strict';
import type { Language } from '../../src/base/languages';
import { ECOSYSTEMS } from '../../src/codebase/project/dependencies/index';
import { memoryCodebase } from '../support/memory';

function statuses(language: Language, files: Record<string, string>, ...specifiers: string[]) {
  const { packageOf, listingOf } = ECOSYSTEMS[language]!;
  return Promise.all(
    specifiers
      .map(packageOf)
      .map(async (name) => name && (await listingOf(memoryCodebase(files), name, 'src/a'))?.status),
  );
}

describe('the packages behind imports', () => {
  it('are matched to Java’s artifacts by their words', async () => {
    const imports = ['com.github.annlee.cache.Cache', 'org.slf4j.Logger', 'org.moneta.Money'];
    for (const manifest of ['pom.xml', 'build.gradle.kts'])
      assert.deepEqual(await statuses('java', { [manifest]: 'com.github.ann-lee.cache' }, ...imports), [
        'listed',
        undefined,
        'absent',
      ]);
  });

  it('are taken from Composer’s lock file, and unknown without one', async () => {
    const lock = JSON.stringify({ autoload: { 'psr-4': { 'Carbon\\': 'src' } } });
    const imports = ['Carbon\\Carbon', 'Brick\\Money\\Money'];
    assert.deepEqual(await statuses('php', { 'composer.json': '{}', 'composer.lock': lock }, ...imports), [
      'listed',
      'absent',
    ]);
    assert.deepEqual(await statuses('php', { 'composer.json': '{}' }, ...imports), [undefined, undefined]);
  });

  it('are matched to Ruby’s gems in any spelling', async () => {
    const files = { Gemfile: '', 'Gemfile.lock': 'activesupport (8.0)' };
    assert.deepEqual(await statuses('ruby', files, 'active_support/all', 'spec_helper', 'faraday'), [
      'listed',
      undefined,
      'absent',
    ]);
  });
});
