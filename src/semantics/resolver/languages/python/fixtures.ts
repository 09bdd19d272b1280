import { cached, once, unique } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf, foldersAround, nameOf } from '../../../../codebase/file-tree';
import { type Binding, type InjectedTerm, type Scope, typeAround } from '../../forms';
import { walkMembers } from '../../hierarchy';
import { found, type Lookup, NOT_KNOWN, type Resolver, words } from '../../language';
import { anyOf, instanceOf, UNKNOWN_TYPE, valueOf } from '../../types';
import type { FindModule } from './modules';
import { FIXTURE, TEST_FILE } from './test-syntax';

const BUILT_IN = words(
  'cache capfd capfdbinary caplog capsys capsysbinary capteesys doctest_namespace monkeypatch pytestconfig pytester',
  'record_property record_testsuite_property record_xml_attribute recwarn request subtests testdir tmp_path',
  'tmp_path_factory tmpdir tmpdir_factory',
);
/** The fixtures of common plug-ins, by a word that a manifest holds where the plug-in is used. */
const OF_PLUGINS: Readonly<Record<string, RegExp>> = {
  django:
    /^(?:db|transactional_db|(?:admin_|async_)?client|admin_user|(?:async_)?rf|settings|live_server|mailoutbox|django_\w+)$/,
  mock: /^(?:\w+_)?mocker$/,
  asyncio: /^(?:event_loop\w*|unused_\w+_port\w*)$/,
  anyio: /^(?:anyio_\w+|free_\w+_port\w*)$/,
  xdist: /^(?:worker_id|testrun_uid)$/,
  playwright: /^(?:page|context|browser\w*|playwright|base_url|new_context|is_\w+)$/,
  flask: /^(?:client|config|live_server|accept_\w+)$/,
  cov: /^(?:cov|no_cover)$/,
  '': /^(?:\w+_mock|httpserver|aiohttp_\w+|benchmark|snapshot|faker|freezer|time_machine|fs|vcr\w*|celery_\w+|qtbot|qapp|\w+_regression|(?:shared_)?datadir)$/,
};
const MANIFEST = /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|Pipfile|.*requirements.*\.(?:txt|in))$/;

/** Finds a fixture as pytest does: in the class, the module, each `conftest.py` above it, and their plug-ins. */
export function fixtureFinder(resolver: Resolver, find: FindModule): (term: InjectedTerm) => Lookup {
  const tables = new Map<Scope, Map<string, Binding[]>>();
  const manifests = once(() =>
    resolver.tree.files
      .filter((file) => MANIFEST.test(nameOf(file)) && !isCopy(file))
      .map((file) => resolver.text(file))
      .join('\n'),
  );

  function fixturesIn(scope: Scope): Map<string, Binding[]> {
    return cached(tables, scope, () => {
      const table = new Map<string, Binding[]>();
      for (const binding of [...scope.bindings.values()].flat()) {
        const name = fixtureName(binding);
        if (name) cached(table, name, (): Binding[] => []).push(binding);
      }
      return table;
    });
  }

  function moduleScopes(path: string): Scope[] {
    const conftests = foldersAround(folderOf(path)).map((folder) => (folder ? `${folder}/conftest.py` : 'conftest.py'));
    const files = unique([path, ...conftests]).flatMap((one) => resolver.file(one) ?? []);
    const others = files.flatMap((file) => {
      const plugins = /^pytest_plugins\s*=\s*(?:[[(][^\])]*|.*)/m
        .exec(file.text)?.[0]
        .match(/(?<=["'])[\w.]+(?=["'])/g);
      const wild = file.scope.wildcards.map((term) => resolver.typeOf(term));
      return [...wild, ...(plugins ?? []).map((plugin) => find(plugin, file.path))];
    });
    return [
      ...files.map(({ scope }) => scope),
      ...others.flatMap((type) => (type?.kind === 'module' ? type.module.scopes('') : [])),
    ];
  }

  function provided(fixtures: readonly Binding[]): Lookup {
    return { status: 'found', bindings: fixtures, type: () => anyOf(fixtures.map((one) => resolver.resultOf(one))) };
  }

  return ({ name, scope }) => {
    // A fixture that takes its own name gets the one that it overrides.
    const isOther = (binding: Binding): boolean => binding !== scope.container;
    const owner = typeAround(scope);
    const inClass = owner && walkMembers(resolver, valueOf(owner), { kind: 'member', name }, false);
    const members = inClass?.hits.map(({ binding }) => binding).filter((one) => fixtureName(one) && isOther(one));
    if (members?.length) return provided(members);
    const scopes = [...[owner?.shape().members].flatMap((one) => one ?? []), ...moduleScopes(scope.file.path)];
    for (const one of scopes) {
      const fixtures = fixturesIn(one).get(name)?.filter(isOther);
      if (fixtures?.length) return provided(fixtures);
      const imported = one.bindings.get(name)?.find(({ kind }) => kind !== 'function');
      const type = imported && resolver.meaningOf(imported);
      if (type?.kind === 'function') {
        const functions = type.overloads.map(({ binding }) => binding).filter(fixtureName);
        if (functions.length) return provided(functions);
      } else if (type?.kind === 'unknown') return NOT_KNOWN;
    }
    const isOfPlugin = Object.entries(OF_PLUGINS).some(
      ([word, names]) => names.test(name) && manifests().includes(word),
    );
    if (name === 'tmp_path') return found(instanceOf(resolver.external(['pathlib', 'Path'])));
    if (BUILT_IN.has(name) || isOfPlugin) return found(UNKNOWN_TYPE);
    const isMade = scopes.some(({ file }) => /\bpytest_generate_tests\b|\bpytest_factoryboy\b/.test(file.text));
    // A fixture may take what the tests that use it provide.
    const isShared = !TEST_FILE.test(scope.file.path) || (scope.container && fixtureName(scope.container));
    if (isMade || inClass?.isOpen || isProvidedOtherwise(name, Boolean(isShared))) return NOT_KNOWN;
    return { status: 'absent', names: unique(scopes.flatMap((one) => [...fixturesIn(one).keys()])) };
  };

  /** By a plug-in of the project's own, or for a shared fixture, by any test. */
  function isProvidedOtherwise(name: string, isShared: boolean): boolean {
    const declares = new RegExp(`fixture\\b[^]{0,200}?(?:\\bdef |name=["'])${name}\\b`);
    const parametrizes = new RegExp(`parametrize\\([^\\]]{0,200}\\b${name}\\b`);
    return resolver.filesHolding(name).some((path) => {
      const text = resolver.text(path);
      if (isShared) return declares.test(text) || parametrizes.test(text);
      return !TEST_FILE.test(path) && nameOf(path) !== 'conftest.py' && declares.test(text);
    });
  }
}

function fixtureName(binding: Binding): string | undefined {
  if (binding.kind !== 'function' || binding.scope.file.text[binding.start] !== '@') return undefined;
  const mark = binding.shape().marks?.find((one) => FIXTURE.test(one));
  return mark && (/\bname\s*=\s*["'](\w+)/.exec(mark)?.[1] ?? binding.name);
}
