// The list of a plan's items or steps, in the audit's and verify's tabs.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon, Section, type Tone } from './basics';
import { FileLink } from './code';
import { Button } from './controls';

/** Rows are drawn a page at a time, which keeps a plan of thousands of items quick. */
const PAGE = 100;

/** The line whose lens was clicked, or 0 for none. Each click has a new `serial`. */
export interface Focus {
  readonly line: number;
  readonly serial: number;
}

/** A view starts at its top, unless a lens asked for a row. */
export function useTop(focus: Focus | undefined): void {
  useEffect(() => {
    if (!focus?.line) window.scrollTo(0, 0);
  }, [focus?.serial]);
}

interface ListProps<Entry> {
  readonly title: string;
  readonly count?: number;
  readonly entries: readonly Entry[];
  readonly focus: Focus | undefined;
  /** `serial` is set for the entry whose lens was clicked. */
  readonly rowOf: (entry: Entry, serial: number | undefined, index: number) => JSX.Element;
}

export function RowList<Entry extends { readonly line: number }>(props: ListProps<Entry>): JSX.Element | null {
  const { title, entries, count = entries.length, focus, rowOf } = props;
  const [pages, setPages] = useState(1);
  const focused = entries.findIndex(({ line }) => line === focus?.line);
  const shown = entries.slice(0, (Math.floor(Math.max(0, focused) / PAGE) + pages) * PAGE);
  if (!entries.length) return null;
  return (
    <Section title={title} count={count}>
      <ul class="items" aria-label={title} onKeyDown={moveFocus}>
        {shown.map((entry, index) => rowOf(entry, index === focused ? focus?.serial : undefined, index))}
      </ul>
      {shown.length < entries.length && (
        <div class="actions">
          <Button onClick={() => setPages(pages + 2)}>Show more</Button>
          <span class="muted">{entries.length - shown.length} not shown</span>
        </div>
      )}
    </Section>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const toggles = [...document.querySelectorAll<HTMLElement>('.item-toggle')];
  const index = toggles.indexOf(event.target as HTMLElement);
  if (step === undefined || index < 0) return;
  event.preventDefault();
  toggles[index + step]?.focus();
}

interface RowProps {
  readonly tone: Tone;
  readonly mark: ComponentChildren;
  readonly text: ComponentChildren;
  readonly tooltip?: string;
  readonly plan: string;
  readonly line: number;
  readonly serial: number | undefined;
  readonly startsOpen: boolean;
  readonly onUnfold?: () => void;
  /** What unfolds. */
  readonly children: ComponentChildren;
}

export function Row({
  tone,
  mark,
  text,
  tooltip,
  plan,
  line,
  serial,
  startsOpen,
  onUnfold,
  children,
}: RowProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen || serial !== undefined);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (serial === undefined) return;
    setOpen(true);
    row.current?.scrollIntoView({ block: 'center' });
  }, [serial]);
  const toggle = (): void => {
    if (!isOpen) onUnfold?.();
    setOpen(!isOpen);
  };
  return (
    <li ref={row} class={`item tone-${tone}${serial === undefined ? '' : ' focused'}`}>
      <div class="item-head">
        <button class="item-toggle" aria-expanded={isOpen} title={tooltip} onClick={toggle}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          {mark}
          <span class="item-text">{text}</span>
        </button>
        <FileLink path={plan} line={line}>
          Line {line}
        </FileLink>
      </div>
      {isOpen && children}
    </li>
  );
}
