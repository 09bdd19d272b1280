import picomatch from 'picomatch';
import { extensionOf, isProse } from '../base/languages';
import { nameOf } from '../codebase/file-tree';

export const LAYERS = ['schema/db', 'domain', 'api', 'ui', 'config/infra', 'docs', 'hardening', 'close-out'] as const;

export type Layer = (typeof LAYERS)[number];

export interface Placement {
  /** Where a phase for this path goes. */
  readonly layer: Layer;
  /** Every layer whose phases may work on it. */
  readonly fits: readonly Layer[];
}

export type LayerMap = (path: string) => Placement;

const CODE: readonly Layer[] = ['domain', 'schema/db', 'api', 'ui', 'config/infra'];
const CLOSING: readonly Layer[] = ['hardening', 'close-out'];

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));
const TEST_NAMES = words('test tests __tests__ spec specs e2e fixtures testdata conftest');
const UNIT_FILES = words('spec.md acceptance.md progress.md review-findings.md');
const CONFIG_FILES = words(
  'makefile gemfile justfile go.mod go.sum cmakelists.txt pom.xml package.json package-lock.json',
);
const CONFIG_NAMES = /^(?:\.|dockerfile|[tj]sconfig|requirements[\w-]*\.txt$)|\.config\.\w+$/;
const EXTENSIONS: readonly (readonly [Layer, ReadonlySet<string>])[] = [
  ['schema/db', words('sql prisma')],
  ['api', words('proto graphql gql')],
  ['ui', words('tsx jsx vue svelte astro css scss less html erb')],
  ['config/infra', words('yml yaml toml ini tf lock sh gradle csproj')],
];
const FOLDERS: readonly (readonly [Layer, ReadonlySet<string>])[] = [
  ['schema/db', words('db database migration migrations migrate schema schemas prisma seeds models')],
  ['domain', words('domain core entities models services usecases')],
  [
    'api',
    words('api routes router routers controller controllers handlers endpoints resolvers middleware server openapi'),
  ],
  ['ui', words('ui components pages views screens styles templates frontend webview')],
  ['config/infra', words('config configs infra deploy scripts ci .github .circleci terraform k8s helm docker')],
  ['docs', words('docs doc')],
];

export function layerNamed(name: string): Layer | undefined {
  const spelled = name
    .toLowerCase()
    .split('/')
    .map((part) => part.trim())
    .join('/')
    .replace(/^close ?out$/, 'close-out');
  return LAYERS.find((layer) => layer === spelled);
}

export function isClosing(layer: Layer | undefined): boolean {
  return layer !== undefined && CLOSING.includes(layer);
}

/** The person's globs decide first; any other path is placed by its name. */
export function layerMap(globs: Partial<Record<Layer, string[]>>): LayerMap {
  const matchers = LAYERS.map((layer) => ({
    layer,
    matches: picomatch(globs[layer] ?? [], { dot: true, nocase: true }),
  }));
  return (path) => {
    const fits = matchers.filter(({ matches }) => matches(path)).map(({ layer }) => layer);
    return fits[0] ? { layer: fits[0], fits } : placeByName(path.toLowerCase());
  };
}

function placeByName(path: string): Placement {
  const name = nameOf(path);
  const extension = extensionOf(path);
  if (UNIT_FILES.has(name)) return { layer: 'docs', fits: LAYERS };
  if (CONFIG_FILES.has(name) || CONFIG_NAMES.test(name)) return placed(['config/infra']);
  if (isProse(name)) return placed(['docs']);
  // Nearest the file first: `src/api/db/pool.ts` is about the database.
  const parts = [...name.split(/[._]/), ...path.split('/').slice(0, -1).reverse()];
  // A test goes with the code that it tests, whichever layer that is.
  if (parts.some((part) => TEST_NAMES.has(part))) return { layer: 'hardening', fits: LAYERS };
  const byExtension = EXTENSIONS.filter(([, extensions]) => extensions.has(extension));
  const byFolder = parts.flatMap((part) => FOLDERS.filter(([, names]) => names.has(part)));
  const layers = [...byExtension, ...byFolder].map(([layer]) => layer);
  // A name that tells nothing is no evidence against any layer of code.
  return layers.length ? placed(layers) : { layer: extension === 'json' ? 'config/infra' : 'domain', fits: CODE };
}

function placed(layers: readonly Layer[]): Placement {
  const layer = layers[0] ?? 'domain';
  return { layer, fits: layer === 'docs' || layer === 'config/infra' ? [...layers, ...CLOSING] : layers };
}
