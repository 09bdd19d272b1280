import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { filesIn, marksOf, neighboursOf, titleOf } from '../../../src/map/looks';
import type { MapFile } from '../../../src/map/map';
import type { ViewProps } from '../../bridge';
import { Banner, EmptyState, FileLink, Icon, Prose, Subject } from '../../components';
import { Button } from '../../components/controls';
import { LEAST_SCALE, MapPicture } from './picture';

const DIFF_LABELS = { planned: 'Show it as the plan would leave it', built: 'Show what was built' };
/** The view's padding and its scroll bar. */
const FRAME = 56;

function useRoom(): number {
  const [width, setWidth] = useState(window.innerWidth);
  useEffect(() => {
    const measure = (): void => setWidth(window.innerWidth);
    window.addEventListener('resize', measure);
    return () => window.removeEventListener('resize', measure);
  }, []);
  return width - FRAME;
}

function focusRow(path: string): void {
  document.querySelector<SVGElement>(`.map-file[data-path="${CSS.escape(path)}"]`)?.focus();
}

export function MapPage({ state, send }: ViewProps<'map'>): JSX.Element {
  const { plan, name, drawing, error, isOutdated, work } = state;
  const [selected, select] = useState<string>();
  const room = useRoom();
  const again = <Button onClick={() => send({ type: 'draw' })}>Draw again</Button>;
  if (error !== undefined)
    return (
      <Banner tone="bad" title={`Could not map ${name}`}>
        <p>{error}</p>
        <div class="actions">{again}</div>
      </Banner>
    );
  if (!drawing) return <EmptyState icon="loading" title={`Mapping ${name}…`} />;
  const file = filesIn(drawing).find(({ path }) => path === selected);
  return (
    <>
      <Subject title={titleOf(drawing)} plan={plan} name={name}>
        {isOutdated ? (
          <span>
            <Icon name="history" /> Out of date.{' '}
            <button class="link" onClick={() => send({ type: 'draw' })}>
              Draw again
            </button>
          </span>
        ) : (
          work && <span>{work}</span>
        )}
      </Subject>
      {!drawing.folders.length && !drawing.notes.length && (
        <EmptyState icon="type-hierarchy" title="The plan names no file to create, change or delete" />
      )}
      <div class={isOutdated ? 'map-outdated' : undefined}>
        <MapPicture
          drawing={drawing.width * LEAST_SCALE > room ? { ...drawing, ...drawing.narrow } : drawing}
          selected={file?.path}
          onSelect={select}
          onOpen={(path) => send({ type: 'open', path })}
        />
      </div>
      {file && <Details file={file} state={state} send={send} />}
    </>
  );
}

function Details({
  file,
  state: { plan, diffs, drawing },
  send,
}: ViewProps<'map'> & { readonly file: MapFile }): JSX.Element {
  const { path, steps, broken } = file;
  const diff = Object.hasOwn(diffs, path) ? diffs[path] : undefined;
  return (
    <section class="map-details stack" aria-label="Selected file">
      <div class="actions">
        <code>{path}</code>
        <span class="muted">
          {marksOf(file)
            .map(({ label }) => label)
            .join(', ')}
        </span>
        {diff && (
          <button class="link" onClick={() => send({ type: 'open', path })}>
            {DIFF_LABELS[diff]}
          </button>
        )}
      </div>
      {broken && <p>{broken.message}</p>}
      {steps.length > 0 && (
        <ul>
          {steps.map(({ line, name, title }) => (
            <li>
              <FileLink path={plan} line={line}>
                {name || `line ${line}`}
              </FileLink>{' '}
              <Prose text={title} />
            </li>
          ))}
        </ul>
      )}
      {drawing &&
        neighboursOf(file, drawing).map(({ label, paths }) => (
          <p class="map-neighbours" role="group" aria-label={label}>
            <span class="muted">{label}</span>
            {paths.map((other) => (
              <button key={other} class="link" title={other} onClick={() => focusRow(other)}>
                {other.split('/').at(-1)}
              </button>
            ))}
          </p>
        ))}
    </section>
  );
}
