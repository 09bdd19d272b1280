import type { ComponentChildren, JSX } from 'preact';
import { Icon, Prose } from './basics';
import { FileLink } from './code';

interface Props {
  readonly title: string;
  /** The plan's path, its name for people, and a remark on that. */
  readonly plan: string;
  readonly name: string;
  readonly remark?: string;
  /** Further facts, each in a `span`. */
  readonly children?: ComponentChildren;
}

/** Says which plan a view is about. */
export function Subject({ title, plan, name, remark, children }: Props): JSX.Element {
  return (
    <header class="subject">
      <h1>
        <Prose text={title} />
      </h1>
      <p>
        <span>
          <Icon name="note" label="Plan" /> <FileLink path={plan}>{name}</FileLink>
          {remark}
        </span>
        {children}
      </p>
    </header>
  );
}
