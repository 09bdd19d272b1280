import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { cached } from '../../../base/collections';
import type { Files } from '../../../codebase/codebase';
import { isCopy, isGenerated } from '../../../codebase/derived';
import { folderOf, foldersAround } from '../../../codebase/file-tree';
import { type Config, configReader } from './configs';
import { openPackages, type Packages, substituted, textIn } from './packages';

export type Resolution =
  | { readonly kind: 'source'; readonly path: string }
  /** `path` is its declarations, where it is installed. */
  | { readonly kind: 'package'; readonly path?: string }
  /** Project code, which would be at `path`. `alias` is one that it goes by and that no config defines. */
  | { readonly kind: 'absent'; readonly path: string; readonly alias?: string }
  /** It is there, or may be, and says nothing about types: an asset, a built file, a module of the platform or of a bundler. */
  | { readonly kind: 'opaque' };

export interface Modules {
  readonly packages: Packages;
  resolve(specifier: string, importer: string): Resolution;
  /** Undefined where the nearest project does not compile the file. */
  optionsFor(file: string): ts.CompilerOptions | undefined;
}

/** TypeScript resolves absolute paths. */
const ROOT = '/project/';
const OPAQUE: Resolution = { kind: 'opaque' };
const CODE = /\.[cm]?[jt]sx?$/;
const BUILT_CODE = /\.(?:[cm]?js|d\.[cm]?ts)$/;
/** What is built into `dist/` exports what its source in `src/` does. */
const BUILT_FOLDER = /(^|\/)dist\/(?:src\/)?/;
const ASSET =
  /\.(?:css|s[ac]ss|less|styl|json[c5]?|ya?ml|toml|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wav|webm|wasm|node|html|txt|csv|mdx?|graphql|gql|sql|glsl)$/i;
const FRAMEWORK_MADE =
  /(?:^|\/)(?:[$+]types|_generated|\.(?:svelte-kit|nuxt|astro|contentlayer|velite|source|prisma))(?:[/.]|$)|\.gen$/;
const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?:\/|$)/i;
/** Aliases that bundlers and frameworks give to a package's source. */
const USUAL_ALIAS = /^(?:[@~]|\$(lib))(?:\/|$)/;
const CONFIG = /(?:^|\/)(?:package\.json|[jt]sconfig[^/]*\.json|[^/]*\.config\.[cm]?[jt]s)$/;
const GIVES_ALIASES =
  /alias|paths|mergeConfig|@sveltejs\/kit|\b(?:nuxt|astro|quasar|wxt|laravel|uni-app)\b|vite-plugin-(?:ruby|rails)/i;
/** The most permissive resolution: what any runtime or bundler finds, this finds. */
const RESOLVING: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowJs: true,
  resolveJsonModule: false,
};

export function isInstalled(path: string): boolean {
  return /(?:^|\/)node_modules\//.test(path);
}

export function openModules(files: Files): Modules {
  const { tree, installed } = files;
  const packages = openPackages(files);
  const inner = (path: string): string => (path.startsWith(ROOT) ? path.slice(ROOT.length) : '');
  const locate = (path: string): string | undefined =>
    isInstalled(path) ? installed?.locate(path) : tree.hasFile(path) ? path : undefined;
  const host: ts.ModuleResolutionHost & ts.ParseConfigHost = {
    useCaseSensitiveFileNames: true,
    fileExists: (path) => locate(inner(path)) !== undefined,
    readFile: (path) => (isInstalled(path) ? installed?.read(inner(path)) : textIn(files, inner(path))),
    realpath: (path) => ROOT + (locate(inner(path)) ?? inner(path)),
    readDirectory: () => [],
  };
  const cache = ts.createModuleResolutionCache(ROOT, (name) => name, RESOLVING);
  const configsAt = configReader(host);
  const resolutions = new Map<string, Resolution>();

  function find(specifier: string, importer: string, options = RESOLVING): string | undefined {
    const shared = options === RESOLVING ? cache : undefined;
    const { resolvedModule } = ts.resolveModuleName(specifier, ROOT + importer, options, host, shared);
    return resolvedModule && inner(resolvedModule.resolvedFileName);
  }

  /** The nearest first. Files that the nearest config leaves out, such as tests, are often under another. */
  function configsAround(file: string): Config[] {
    return foldersAround(folderOf(file)).flatMap((folder) =>
      ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].flatMap((name) =>
        configsAt(ROOT + posix.join(folder, name)),
      ),
    );
  }

  /** The ways to resolve that those give. */
  function optionsAround(importer: string): ts.CompilerOptions[] {
    return configsAround(importer).map(({ options }) => {
      const { paths, pathsBasePath, baseUrl, rootDirs, moduleSuffixes, customConditions } = options;
      return { ...RESOLVING, paths, pathsBasePath, baseUrl, rootDirs, moduleSuffixes, customConditions };
    });
  }

  function found(path: string | undefined): Resolution | undefined {
    if (path === undefined) return undefined;
    if (isInstalled(path)) return { kind: 'package', path };
    return CODE.test(path) && !(isCopy(path) && BUILT_CODE.test(path)) ? { kind: 'source', path } : OPAQUE;
  }

  function firstOf(paths: readonly string[]): Resolution | undefined {
    for (const path of paths) {
      const resolution = found(find(ROOT + path, 'index.ts')) ?? (tree.hasFile(path) ? OPAQUE : undefined);
      if (resolution) return resolution;
    }
    return undefined;
  }

  function absent(path: string): Resolution {
    const isElsewhere = !path || path.startsWith('..');
    const isMade = isCopy(`${path}/`) || isGenerated(`${path}/`) || isGenerated(path) || FRAMEWORK_MADE.test(path);
    // Such as `Button.vue` for `./Button`, or `map.ios.ts` for `./map`.
    const hasOtherExtension = [...tree.filesIn(folderOf(path)), ...tree.filesIn(path)].some(
      (file) =>
        file.startsWith(path) &&
        /^(?:\/index)?\.(?:vue|svelte|json|[cm][jt]s|(?:ios|android|native|web)\.\w+)$/.test(file.slice(path.length)),
    );
    return isElsewhere || isMade || hasOtherExtension ? OPAQUE : { kind: 'absent', path };
  }

  function resolveRelative(specifier: string, importer: string): Resolution {
    const path = posix.join(folderOf(importer), specifier).replace(/\/$/, '');
    const source = BUILT_FOLDER.test(specifier) ? firstOf([path.replace(BUILT_FOLDER, '$1src/')]) : undefined;
    if (source?.kind === 'source' && !isInstalled(path)) return source;
    const direct = found(find(specifier, importer)) ?? (tree.hasFile(path) ? OPAQUE : undefined);
    if (direct || isInstalled(importer)) return direct ?? OPAQUE;
    return found(find(specifier, importer, optionsAround(importer)[0])) ?? absent(path);
  }

  /** Vite by itself knows no alias: a config or a framework must give it. */
  function hasNoAliases(home: string): boolean {
    const configs = foldersAround(home).flatMap((folder) => tree.filesIn(folder).filter((file) => CONFIG.test(file)));
    return (
      tree.filesIn(home).some((file) => /(?:^|\/)vite\.config\./.test(file)) &&
      !configs.some((file) => GIVES_ALIASES.test(textIn(files, file) ?? ''))
    );
  }

  function resolveBare(specifier: string, importer: string): Resolution {
    const around = optionsAround(importer);
    const aliasing = around.find((options) => aliasTargets(options, specifier).length);
    const mapping = aliasing ?? around.find(({ baseUrl, paths }) => baseUrl ?? paths?.['*']);
    const mapped = mapping && found(find(specifier, importer, mapping));
    if (mapped?.kind === 'source') return mapped;

    const own = packages.sourcesOf(specifier);
    const targets = aliasing ? aliasTargets(aliasing, specifier).map(inner) : [];
    const source = firstOf([...(own?.paths ?? []), ...targets]) ?? mapped ?? found(find(specifier, importer));
    if (source) return source;
    if (targets[0] !== undefined && !isInstalled(targets[0])) return absent(targets[0]);
    if (own) return own.isListed ? OPAQUE : absent(own.paths[0] ?? '');

    const home = packages.folderOf(importer);
    const alias = USUAL_ALIAS.exec(specifier);
    if (alias && hasNoAliases(home)) return { kind: 'absent', path: specifier, alias: alias[0].replace('/', '') };
    if (alias) return firstOf([posix.join(home, 'src', alias[1] ?? '', specifier.slice(alias[0].length))]) ?? OPAQUE;
    const base = mapping?.baseUrl && posix.join(inner(`${mapping.baseUrl}/`), specifier);
    // What a folder under `baseUrl` lacks is looked for in the package of that name.
    if (base && specifier.includes('/') && tree.hasFolder(folderOf(base)))
      return firstOf([base]) ?? (packages.isDependency(specifier, importer) ? { kind: 'package' } : absent(base));
    return PACKAGE_NAME.test(specifier) ? { kind: 'package' } : OPAQUE;
  }

  function resolve(specifier: string, importer: string): Resolution {
    if (/[?!:]|^\/|^$/.test(specifier) || isBuiltin(specifier)) return OPAQUE;
    if (ts.isExternalModuleNameRelative(specifier)) {
      const resolution = resolveRelative(specifier, importer);
      return resolution.kind === 'absent' && ASSET.test(specifier) ? OPAQUE : resolution;
    }
    if (isInstalled(importer)) return found(find(specifier, importer)) ?? OPAQUE;
    const resolution = resolveBare(specifier, importer);
    return resolution.kind === 'absent' && ASSET.test(specifier) ? OPAQUE : resolution;
  }

  return {
    packages,
    optionsFor(file) {
      const configs = foldersAround(folderOf(file)).map((folder) =>
        configsAt(ROOT + posix.join(folder, 'tsconfig.json')),
      );
      return configs.find(({ length }) => length)?.find((config) => config.includes(ROOT + file))?.options;
    },
    resolve: (specifier, importer) =>
      cached(resolutions, `${folderOf(importer)}\0${specifier}`, () => resolve(specifier, importer)),
  };
}

/** Where `paths` sends a specifier. A lone `*` also matches every package, so it claims none. */
function aliasTargets({ paths = {}, baseUrl, pathsBasePath }: ts.CompilerOptions, specifier: string): string[] {
  return Object.entries(paths)
    .filter(([pattern, targets]) => pattern !== '*' && Array.isArray(targets))
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([pattern, targets]) => substituted(pattern, targets.map(String), specifier))
    .map((target) => posix.resolve(baseUrl ?? String(pathsBasePath), target));
}
