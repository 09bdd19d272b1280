import type { JSX } from 'preact';
import { isChanged } from '../../../src/verify/places';
import type { VerifyAction } from '../../../src/extension/verify/view';
import type { Place, StepEvidence } from '../../../src/verify/report';
import { CodeExcerpt, FileLink, Icon, Prose } from '../../components';

export interface Links {
  readonly plan: string;
  readonly send: (action: VerifyAction) => void;
}

/** Opens a changed file's diff, or else the file. One that is not there has no link. */
export function PlaceLink({ place, send }: Pick<Links, 'send'> & { readonly place: Place }): JSX.Element | null {
  const { path, line, change } = place;
  if (change === 'absent') return null;
  return (
    <button
      class="link place"
      title={isChanged(place) ? `Open what changed in ${path}` : `Open ${path}`}
      onClick={() => send({ type: 'diff', path, line })}
    >
      <Icon name={isChanged(place) ? 'diff' : 'file-code'} /> {line ? `${path}:${line}` : path}
    </button>
  );
}

/** A gap or a piece of evidence: what was seen, where the plan asks for it, and where the code has it. */
export function Seen({ seen, plan, send }: Links & { readonly seen: Omit<StepEvidence, 'kind'> }): JSX.Element {
  const { message, line, place, sides } = seen;
  const inPlan = (
    <FileLink path={plan} line={line}>
      Plan, line {line}
    </FileLink>
  );
  const inCode = place && <PlaceLink place={place} send={send} />;
  return (
    <div class="work-seen">
      <p>
        <Prose text={message} />
      </p>
      {sides ? (
        <div class="work-sides">
          <figure aria-label="As planned">
            <figcaption>{inPlan}</figcaption>
            <CodeExcerpt text={sides.planned.text} firstLine={sides.planned.line} />
          </figure>
          <figure aria-label="As built">
            <figcaption>{inCode}</figcaption>
            <CodeExcerpt text={sides.built.text} firstLine={sides.built.line} />
          </figure>
        </div>
      ) : (
        <p class="work-links">
          {inPlan}
          {inCode}
        </p>
      )}
    </div>
  );
}
