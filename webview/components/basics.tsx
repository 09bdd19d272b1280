import type { ComponentChildren, JSX } from 'preact';

/** Each has a colour, `--tone` inside an element of the class `tone-<name>`, and an icon, so that colour never stands alone. */
export type Tone = 'good' | 'info' | 'warning' | 'unknown' | 'bad' | 'neutral';

const TONE_ICONS: Readonly<Record<Tone, string>> = {
  good: 'pass',
  info: 'info',
  warning: 'warning',
  unknown: 'question',
  bad: 'error',
  neutral: 'circle-large-outline',
};

interface Parent {
  readonly children?: ComponentChildren;
}

interface Toned extends Parent {
  readonly tone: Tone;
  readonly icon?: string;
}

/** A codicon by name. `loading` spins. */
export function Icon({ name, label }: { readonly name: string; readonly label?: string }): JSX.Element {
  const classes = `codicon codicon-${name}${name === 'loading' ? ' codicon-modifier-spin' : ''}`;
  return label ? (
    <span class={classes} role="img" aria-label={label} title={label} />
  ) : (
    <span class={classes} aria-hidden="true" />
  );
}

export function Badge({ tone, icon = TONE_ICONS[tone], children }: Toned): JSX.Element {
  return (
    <span class={`badge tone-${tone}`}>
      <Icon name={icon} />
      {children}
    </span>
  );
}

/** The banner of a result that is no longer for the text as it reads. What stands under it loses its green. */
export const OUT_OF_DATE = { tone: 'warning', icon: 'history', title: 'Out of date', isOutdated: true } as const;

/** A view's outcome, which stands first. */
export function Banner({
  tone,
  icon = TONE_ICONS[tone],
  title,
  isOutdated,
  children,
}: Toned & { readonly title: string; readonly isOutdated?: boolean }): JSX.Element {
  return (
    <section class={`banner tone-${tone}${isOutdated ? ' outdated' : ''}`}>
      <Icon name={icon} />
      <div>
        <h2 aria-live="polite">{title}</h2>
        {children}
      </div>
    </section>
  );
}

export function Section({
  title,
  count,
  actions,
  children,
}: Parent & { readonly title: string; readonly count?: number; readonly actions?: ComponentChildren }): JSX.Element {
  return (
    <section class="section">
      <header>
        <h2>{title}</h2>
        {count !== undefined && <span class="count">{count}</span>}
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Table({
  label,
  columns,
  rows,
}: {
  readonly label: string;
  readonly columns: readonly ComponentChildren[];
  readonly rows: readonly (readonly ComponentChildren[])[];
}): JSX.Element {
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function EmptyState({
  icon,
  title,
  children,
}: Parent & { readonly icon: string; readonly title: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Text from a plan or a model. Only its `code spans` are set apart; nothing else in it is markup. */
export function Prose({ text }: { readonly text: string }): JSX.Element {
  return <>{text.split(/`([^`\n]{1,300})`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}
