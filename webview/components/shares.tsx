import type { JSX } from 'preact';
import { Badge, type Tone } from './basics';

interface Share<Status> {
  readonly status: Status;
  readonly count: number;
  readonly label: string;
  readonly tone: Tone;
  readonly icon: string;
  readonly meaning: string;
}

export interface ShareFilter<Status> {
  /** With `onFilter`, the legend is a list's filter. */
  readonly filter?: Status;
  readonly onFilter?: (status: Status | undefined) => void;
}

/** A bar of how many there are of each status, with its legend. A status with none is left out. */
export function ShareBar<Status extends string>({
  title,
  shares,
  filter,
  onFilter,
}: ShareFilter<Status> & { readonly title: string; readonly shares: readonly Share<Status>[] }): JSX.Element {
  const parts = shares.filter(({ count }) => count);
  return (
    <div class="stack">
      <div class="class-bar" aria-hidden="true">
        {parts.map(({ status, tone, count }) => (
          <span key={status} class={`tone-${tone} part-${status}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <div class="legend" role="group" aria-label={title}>
        {parts.map(({ status, tone, icon, label, meaning, count }) => {
          const badge = (
            <Badge tone={tone} icon={icon}>
              <b>{count}</b> {label}
            </Badge>
          );
          if (!onFilter) return <span title={meaning}>{badge}</span>;
          return (
            <button
              key={status}
              title={meaning}
              aria-pressed={filter === status}
              onClick={() => onFilter(filter === status ? undefined : status)}
            >
              {badge}
            </button>
          );
        })}
      </div>
    </div>
  );
}
