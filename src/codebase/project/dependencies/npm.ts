import { escapeRegExp } from '../../../base/words';
import { textOf } from '../../codebase';
import { folderOf } from '../../file-tree';
import { readManifest } from '../../manifests';
import { filesNamed, governing } from '../files';
import type { Ecosystem } from './ecosystem';

const PACKAGE = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=$|\/)/;
/** Modules that a runtime or a framework provides under a package's name. */
const PROVIDED = /^(?:bun|vscode|k6|meteor|server-only|client-only|@(?:site|theme|docusaurus|generated|ember)\/.*)$/;
const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'deno.json'];
const ALIAS_FILES =
  /(?:^|\/)(?:[\w.-]*\.config\.\w+|[jt]sconfig[\w.-]*\.json|\.babelrc|import_?map\.json|deno\.jsonc?)$/;
/** With one of these, development dependencies are built into the product. */
const BUNDLERS =
  /vite(?!st)|webpack|esbuild|rollup|rolldown|parcel|tsup|tsdown|\bncc\b|\bnext\b|nuxt|astro|svelte|angular|react-scripts|electron|expo\b|wrangler|bun build/;

export const npm: Ecosystem = {
  manifests: /(?:^|\/)package\.json$/,
  importPrefix: String.raw`(?:from|import|require|module)[ (]*["']`,
  packageOf(specifier) {
    const name = PACKAGE.exec(specifier)?.[0];
    return name && !PROVIDED.test(name) ? name : undefined;
  },
  isNamedIn: (text, name) => new RegExp(`(?<![\\w@-])(?:@types/)?${escapeRegExp(name)}(?![\\w-])`, 'i').test(text),
  async listingOf(codebase, name, importer) {
    const tree = await codebase.tree();
    const all = await Promise.all(
      filesNamed(tree, 'package.json').map(async (file) => ({ file, manifest: await readManifest(codebase, file) })),
    );
    const nearest = governing(all, folderOf(importer));
    if (!nearest?.manifest) return undefined;
    const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
    const has = (list: object | undefined, key = name): boolean => Object.hasOwn(list ?? {}, key);
    const listed = [nearest, ...all].find(
      ({ manifest: one }) =>
        one?.name === name ||
        [one?.dependencies, one?.peerDependencies, one?.optionalDependencies].some((list) => has(list)),
    );
    if (listed) return { status: 'listed', file: listed.file };
    const development = [nearest, ...all].find(
      ({ manifest }) => has(manifest?.devDependencies) || has(manifest?.devDependencies, types),
    );
    if (development) {
      const texts = await Promise.all([nearest, development].map(({ file }) => textOf(codebase, file)));
      const isShipped =
        nearest.manifest.dependencies && has(nearest.manifest.devDependencies) && !BUNDLERS.test(texts.join());
      return { status: isShipped ? 'development' : 'listed', file: development.file };
    }
    const quoted = new RegExp(`(?:["'/]|^ *)${escapeRegExp(name)}(?:["'@]|/\\*|: )`, 'm');
    const scope = new RegExp(`["']${escapeRegExp(name.split('/')[0] ?? '')}(?:/\\*?)?["']`);
    for (const file of [...filesNamed(tree, ...LOCK_FILES), ...tree.files.filter((one) => ALIAS_FILES.test(one))]) {
      const text = await textOf(codebase, file);
      if (text === undefined || quoted.test(text) || (ALIAS_FILES.test(file) && scope.test(text))) return undefined;
    }
    return tree.filesNamedLike('bun.lockb').length ? undefined : { status: 'absent', file: nearest.file };
  },
};
