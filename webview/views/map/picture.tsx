import type { JSX } from 'preact';
import {
  BROKEN_MARK,
  CHANGE_MARKS,
  filesIn,
  leadMark,
  marksOf,
  neighboursOf,
  noteOn,
  stateMark,
  WORK_MARKS,
} from '../../../src/map/looks';
import type { Drawing, MapFile } from '../../../src/map/map';

interface Props {
  readonly drawing: Drawing;
  /** The file whose imports and importers stand out. */
  readonly selected?: string;
  /** Absent on the verdict page, which has no script. */
  readonly onSelect?: (path: string) => void;
  readonly onOpen?: (path: string) => void;
}

type Row = Drawing['folders'][number]['files'][number];

const MARKS = [...Object.values(CHANGE_MARKS), BROKEN_MARK, ...Object.values(WORK_MARKS)];
const BUNDLED = ': at the left within a folder, at the right between folders. Point at a file for its own.';
/** A map shrinks to fit until its names are this share of their size, and then scrolls. */
export const LEAST_SCALE = 0.8;

/** The map with its legend, for the panel and the verdict page. */
export function MapPicture(props: Props): JSX.Element {
  const { drawing } = props;
  const { width, height, folders, imports, bundles, notes } = drawing;
  const files = filesIn(drawing);
  const broken = new Set<string>(files.flatMap((file) => (file.broken ? file.path : [])));
  const ofBroken = imports.filter(({ from }) => broken.has(from));
  const lines = bundles.length ? bundles : imports.flatMap(({ from, route }) => (broken.has(from) ? [] : route));
  const marks = files.flatMap(marksOf);
  return (
    <div class="stack">
      {files.length > 0 && (
        <>
          <ul class="map-legend" aria-label="Legend">
            {MARKS.filter((mark) => marks.includes(mark)).map((mark) => (
              <li class={`tone-${mark.tone}`}>
                <b aria-hidden="true">{mark.sign}</b> {marks.filter((one) => one === mark).length} {mark.label}
              </li>
            ))}
            {imports.length > 0 && <li class="muted">→ imports{bundles.length > 0 && BUNDLED}</li>}
          </ul>
          <div class="map">
            <svg
              role="group"
              aria-label="Files by folder"
              viewBox={`0 0 ${width} ${height}`}
              style={{ maxWidth: `${width}px`, minWidth: `${Math.round(width * LEAST_SCALE)}px` }}
            >
              {lines.map((route) => (
                <path d={route} class="map-import" />
              ))}
              {ofBroken.map(({ route }) => (
                <path d={route} class="map-import broken" />
              ))}
              {folders.map(({ path, label, box, files: rows }) => (
                <g key={path} role="group" aria-label={`${path || '.'}/`}>
                  <rect class="map-folder" {...box} rx={6} />
                  <text class="map-folder-name" x={box.x + 8} y={box.y + 17} aria-hidden="true">
                    {label}
                  </text>
                  {rows.map((row) => (
                    <FileRow key={row.file.path} {...props} {...row} />
                  ))}
                </g>
              ))}
            </svg>
          </div>
        </>
      )}
      {notes.length > 0 && <p class="muted">{notes.join(' ')}</p>}
    </div>
  );
}

function FileRow({ drawing, file, label, box, selected, onSelect, onOpen }: Props & Row): JSX.Element {
  const { path } = file;
  const lead = leadMark(file);
  const baseline = box.y + 15;
  function onKeyDown(event: KeyboardEvent): void {
    const own = event.currentTarget as SVGElement;
    const rows = [...(own.ownerSVGElement?.querySelectorAll<SVGElement>('.map-file') ?? [])];
    const at = rows.indexOf(own);
    const firsts = rows.flatMap((row, index) => (row.parentNode === rows[index - 1]?.parentNode ? [] : index));
    const next = {
      ArrowUp: at - 1,
      ArrowDown: (at + 1) % rows.length,
      PageUp: firsts.findLast((index) => index < at) ?? at,
      PageDown: firsts.find((index) => index > at) ?? at,
      Home: 0,
      End: -1,
    }[event.key];
    if (next !== undefined) rows.at(next)?.focus();
    else if (event.key === 'Enter' || event.key === ' ') onOpen?.(path);
    else return;
    event.preventDefault();
  }
  // In the panel the map is one stop of the Tab key, and the arrows move within it.
  const isTabStop = !onOpen || path === (selected ?? drawing.folders[0]?.files[0]?.file.path);
  const own = drawing.imports.filter(({ from, to }) => from === path || to === path);
  return (
    <>
      <g
        class={`map-file change-${file.change}${file.broken ? ' broken' : ''}${path === selected ? ' selected' : ''}`}
        role={onOpen ? 'button' : 'img'}
        data-path={onOpen && path}
        tabindex={isTabStop ? 0 : -1}
        onFocus={() => onSelect?.(path)}
        onClick={() => onOpen?.(path)}
        onKeyDown={onKeyDown}
      >
        <title>{describe(file, drawing)}</title>
        <rect x={box.x + 3} y={box.y} width={box.width - 6} height={box.height} rx={3} />
        <text class={`map-sign tone-${lead.tone}`} x={box.x + 14} y={baseline}>
          {lead.sign}
        </text>
        <text class="map-name" x={box.x + 26} y={baseline}>
          {label}
        </text>
        <text class={`map-note tone-${stateMark(file)?.tone ?? 'neutral'}`} x={box.x + box.width - 8} y={baseline}>
          {noteOn(file)}
        </text>
      </g>
      {own.length > 0 && <path class="map-own" d={own.map(({ route }) => route).join('')} />}
    </>
  );
}

/** All that the picture says of a file, for a tooltip and a screen reader. */
function describe(file: MapFile, drawing: Drawing): string {
  return [
    `${file.path}: ${marksOf(file)
      .map(({ label }) => label)
      .join(', ')}`,
    ...file.steps.map(({ line, name, title }) => `Line ${line}: ${name} ${title}`),
    ...(file.broken ? [file.broken.message] : []),
    ...neighboursOf(file, drawing).map(({ label, paths }) => `${label} ${paths.join(', ')}`),
  ].join('\n');
}
