import * as z from 'zod/mini';
import { textOf } from '../../codebase';
import { isCopy } from '../../derived';
import { folderOf, nameOf } from '../../file-tree';
import { governing } from '../files';
import { parseToml } from '../toml';
import { type Ecosystem, lettersOf, packageNamesIn } from './ecosystem';

const MANIFEST =
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml|[\w-]*requirements[\w/.-]*\.(?:txt|in))$/;
const LOCK = /(?:^|\/)(?:uv|poetry|pdm|Pipfile|pixi)\.lock$/;
const DEVELOPMENT = /(?:^|[^a-z])(?:dev|develop(?:ment)?|tests?|testing|lint(?:ing)?|typing|docs?)(?![a-z])/;
/** The distributions that provide or bring a module whose name is not in theirs. */
const PROVIDERS: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    PIL: /pillow/,
    cv2: /opencv/,
    bs4: /beautifulsoup/,
    sklearn: /scikitlearn/,
    skimage: /scikitimage/,
    fitz: /mupdf/,
    attr: /attrs/,
    Crypto: /cryptodome/,
    MySQLdb: /mysqlclient/,
    telebot: /telegrambot/,
    bson: /mongo|motor/,
    pkg_resources: /./,
    setuptools: /./,
    typing_extensions: /./,
    starlette: /fastapi/,
    pydantic: /fastapi|openai|anthropic|langchain|sqlmodel|mcp/,
    anyio: /fastapi|starlette|httpx|mcp/,
    httpx: /openai|anthropic|fastapi|mcp/,
    werkzeug: /flask/,
    jinja2: /flask|fastapi/,
    markupsafe: /flask|jinja/,
    click: /flask|typer|uvicorn|celery/,
    rich: /typer|textual/,
    asgiref: /django/,
    botocore: /boto3/,
    kombu: /celery/,
    urllib3: /requests/,
    sqlalchemy: /sqlmodel|alembic/,
    numpy: /pandas|scipy|torch|scikit|matplotlib|opencv/,
    dateutil: /pandas|boto3/,
    _pytest: /pytest/,
  }),
);
/** A shorter name is part of too many others. */
const SHORTEST_PART = 3;

const list = z.optional(z.array(z.unknown()));
const table = z.optional(z.record(z.string(), z.unknown()));
const pyprojectSchema = z.object({
  project: z.optional(z.object({ dependencies: list, 'optional-dependencies': table })),
  'dependency-groups': table,
  tool: z.optional(
    z.object({
      uv: z.optional(z.object({ 'dev-dependencies': list })),
      poetry: z.optional(z.object({ dependencies: table, 'dev-dependencies': table, group: table })),
    }),
  ),
});

/** `yaml` comes from PyYAML, `dotenv` from python-dotenv, and `rest_framework` from djangorestframework. */
function provides(distribution: string, module: string): boolean {
  const [own, wanted] = [lettersOf(distribution), lettersOf(module)];
  const parts = module.toLowerCase().split('_').filter(Boolean);
  if (own === wanted || PROVIDERS.get(module)?.test(own)) return true;
  return (
    wanted.length >= SHORTEST_PART &&
    (parts.every((part) => own.includes(part.replace(/s$/, ''))) ||
      (own.length > 4 && wanted.startsWith(own) && !module.includes('_')))
  );
}

function isNamedIn(text: string, module: string): boolean {
  return packageNamesIn(text).some((name) => provides(name, module));
}

/** The requirements of a manifest, as text: those for production, and those for development. */
function requirementsOf(file: string, text: string): [string, string] {
  const manifest = nameOf(file) === 'pyproject.toml' ? pyprojectSchema.safeParse(parseToml(text)).data : undefined;
  const uncommented = text.replace(/#.*/g, '');
  if (!manifest)
    return DEVELOPMENT.test(file.replace(/.*\/(?=.*requirements)/, '')) ? ['', uncommented] : [uncommented, ''];
  const { project, tool } = manifest;
  const groups = Object.entries({
    ...project?.['optional-dependencies'],
    ...manifest['dependency-groups'],
    ...tool?.poetry?.group,
  });
  const ofGroups = (isDevelopment: boolean): unknown[] =>
    groups.flatMap(([name, group]) => (DEVELOPMENT.test(name) === isDevelopment ? [group] : []));
  return [
    JSON.stringify([project?.dependencies, tool?.poetry?.dependencies, ofGroups(false)]),
    JSON.stringify([tool?.uv?.['dev-dependencies'], tool?.poetry?.['dev-dependencies'], ofGroups(true)]),
  ];
}

export const python: Ecosystem = {
  manifests: MANIFEST,
  importPrefix: String.raw`^[ \t]*(?:from|import) `,
  packageOf: (specifier) => /^[A-Za-z_]\w*/.exec(specifier)?.[0],
  isNamedIn,
  async listingOf(codebase, name, importer) {
    const tree = await codebase.tree();
    // A folder may be put on the path as the program starts.
    if (tree.filesNamedLike(`${name}.py`).length || tree.foldersEndingWith(name).length) return undefined;
    const read = (pattern: RegExp): Promise<{ file: string; text: string }[]> =>
      Promise.all(
        tree.files
          .filter((file) => pattern.test(file) && !isCopy(file))
          .map(async (file) => ({ file, text: (await textOf(codebase, file)) ?? '' })),
      );
    const manifests = (await read(MANIFEST)).map(({ file, text }) => ({
      file,
      text,
      lists: requirementsOf(file, text),
    }));
    const listed = manifests.find(({ lists }) => isNamedIn(lists[0], name));
    if (listed) return { status: 'listed', file: listed.file };
    const locked = (await read(LOCK)).map(({ text }) => text.match(/^name = .*|^ +"[\w.-]+": \{/gm)?.join() ?? '');
    const development = manifests.find(({ lists }) => isNamedIn(lists[1], name));
    if (development) {
      // A package that production's own dependencies bring is named under theirs too.
      const mentions = (await read(LOCK)).flatMap(
        ({ text }) => text.match(new RegExp(`^    \\{ name = "${name}"(?!, specifier)`, 'gm')) ?? [],
      );
      return { status: mentions.length > 1 ? 'listed' : 'development', file: development.file };
    }
    const nearest = governing(manifests, folderOf(importer));
    const isUnseen =
      !nearest || !/[<>=~^]=?\s*"?\d/.test(nearest.lists.join()) || manifests.some(({ text }) => text.includes(name));
    return isUnseen || locked.some((names) => isNamedIn(names, name))
      ? undefined
      : { status: 'absent', file: nearest.file };
  },
};
