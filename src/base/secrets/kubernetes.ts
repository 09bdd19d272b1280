import type { Secret } from './secret';
import { isPlaceholder } from './values';

const IS_SECRET = /\bkind["']?: *["']?Secret\b/;
/** What ends a manifest: the next one, or the fence that it stands in. */
const MANIFEST_END = /^[ \t]{0,40}(?:---|```|~~~)/gm;
const DATA = /^([ \t]*)["']?(?:data|stringData)["']?: *(\{.*)?(?:#.*)?$/;
const ENTRY = /^[ \t]*["']?[\w.-]+["']?: +/;
const INLINE_VALUE = /(?<=[\w"']: *)(?:"[^"]*"|'[^']*'|[^\s,}"'][^,}]*)/g;

/** Every value under `data` or `stringData` in a Kubernetes Secret, whatever its key is called. */
export function kubernetesSecrets(text: string): Secret[] {
  if (!IS_SECRET.test(text)) return [];
  const starts = [0, ...Array.from(text.matchAll(MANIFEST_END), ({ index }) => index)];
  return starts.flatMap((start, position) => {
    const manifest = text.slice(start, starts[position + 1]);
    return IS_SECRET.test(manifest) ? valuesIn(manifest, start) : [];
  });
}

function valuesIn(manifest: string, offset: number): Secret[] {
  const secrets: Secret[] = [];
  const add = (start: number, written: string): void => {
    const [, quote = '', value = written] = /^(["'])(.*)\1,?$/.exec(written) ?? [];
    if (isPlaceholder(value) || /^[|>][+-]?$/.test(value)) return;
    const first = offset + start + quote.length;
    secrets.push({ kind: 'password', start: first, end: first + value.length, isPresumed: true });
  };
  let dataIndent: number | undefined;
  for (const { 0: whole, index } of manifest.matchAll(/^[ \t]*\S.*/gm)) {
    const line = whole.trimEnd();
    const indent = line.search(/\S/);
    if (dataIndent !== undefined && indent > dataIndent) {
      const key = ENTRY.exec(line)?.[0].length ?? indent;
      if (line[indent] !== '#') add(index + key, line.slice(key));
      continue;
    }
    const [, spaces, inline = ''] = DATA.exec(line) ?? [];
    dataIndent = spaces?.length;
    for (const value of inline.matchAll(INLINE_VALUE))
      add(index + line.length - inline.length + value.index, value[0].trimEnd());
  }
  return secrets;
}
