import { createCodebase } from '../../src/codebase/codebase';
import type { History } from '../../src/codebase/history';
import type { Content, Source } from '../../src/codebase/source';

/** A codebase held in memory, which counts what is asked of it. An Error stands for an unreadable file. */
export function memoryCodebase(
  files: Record<string, string | Error>,
  extras: { history?: History; symbols?: Source['symbols'] } = {},
) {
  const calls = { list: 0, read: 0, search: 0 };
  const codebase = createCodebase({
    root: '/shop',
    async list() {
      calls.list += 1;
      return Object.keys(files);
    },
    read(path): Content {
      calls.read += 1;
      const file = files[path];
      if (file === undefined) return { status: 'absent' };
      return file instanceof Error ? { status: 'unreadable', reason: file.message } : { status: 'text', text: file };
    },
    exists: async (path) => Object.keys(files).some((file) => `${file}/`.startsWith(`${path}/`)),
    async search() {
      calls.search += 1;
      return undefined;
    },
    history: () => extras.history,
    symbols: extras.symbols,
  });
  return Object.assign(codebase, { calls });
}
