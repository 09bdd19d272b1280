import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';

/** Absent on the verdict page, where a place is plain text. */
export const OpenFile = createContext<((path: string, line?: number) => void) | undefined>(undefined);

interface FileLinkProps {
  /** Absolute, or relative to `root`. */
  readonly path: string;
  readonly root?: string;
  readonly line?: number;
  /** Shown in place of `path:line`. */
  readonly children?: ComponentChildren;
}

export function FileLink({ path, root, line, children }: FileLinkProps): JSX.Element {
  const open = useContext(OpenFile);
  const place = line === undefined ? path : `${path}:${line}`;
  const target = root === undefined || /^(?:[/\\]|[a-z]:)/i.test(path) ? path : `${root}/${path}`;
  if (!open) return <span class="place">{children ?? place}</span>;
  return (
    <button class="link place" title={`Open ${place}`} onClick={() => open(target, line)}>
      {children ?? place}
    </button>
  );
}

/** Numbered lines from `firstLine` on, with the line `mark` standing out. */
export function CodeExcerpt({
  text,
  firstLine,
  mark,
}: {
  readonly text: string;
  readonly firstLine: number;
  readonly mark?: number;
}): JSX.Element {
  return (
    <pre class="code">
      {text
        .replace(/\n$/, '')
        .split('\n')
        .map((line, index) => (
          <span class={firstLine + index === mark ? 'line marked' : 'line'} data-number={firstLine + index}>
            {line}
            {'\n'}
          </span>
        ))}
    </pre>
  );
}

const DIFF_LINES: Readonly<Record<string, string>> = { '+': 'line added', '-': 'line removed', '@': 'line hunk' };

/** A unified diff, as `createPatch` of the `diff` package writes it. Its file header is left out. */
export function Diff({ patch }: { readonly patch: string }): JSX.Element {
  const lines = patch
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .filter((line) => !line.startsWith('\\'));
  const first = Math.max(
    0,
    lines.findIndex((line) => line.startsWith('@@')),
  );
  return (
    <pre class="code diff">
      {lines.slice(first).map((line) => (
        <span class={DIFF_LINES[line[0] ?? ''] ?? 'line'}>
          {line}
          {'\n'}
        </span>
      ))}
    </pre>
  );
}
