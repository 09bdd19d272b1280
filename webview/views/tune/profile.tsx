import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Trait } from '../../../src/base/ask';
import { plural } from '../../../src/base/words';
import { signed, TRAITS, UNSET } from '../../../src/tune/terms';
import type { TraitTracks } from '../../../src/tune/view';
import { Section } from '../../components';

type Declare = (trait: Trait, value: number | typeof UNSET) => void;

export function Profile({
  traits,
  onDeclare,
}: {
  readonly traits: readonly TraitTracks[];
  readonly onDeclare: Declare;
}): JSX.Element {
  return (
    <Section title="Profile">
      <p class="muted">
        What you say of yourself, beside what your answers suggest. Your answers never change what you set.
      </p>
      <div class="tune-profile">
        <div class="tune-tracks muted" aria-hidden="true">
          <strong>You declared</strong>
          <strong>Your answers suggest</strong>
        </div>
        {traits.map((tracks) => (
          <TraitRow key={tracks.id} tracks={tracks} onDeclare={onDeclare} />
        ))}
      </div>
    </Section>
  );
}

function TraitRow({ tracks, onDeclare }: { readonly tracks: TraitTracks; readonly onDeclare: Declare }): JSX.Element {
  const { id, declared, observed, samples, gap } = tracks;
  const { label, low, high } = TRAITS[id];
  // The thumb stays where the person put it until that value is stored, so that a slow write does not pull it back.
  const [dragged, setDragged] = useState<number>();
  useEffect(() => setDragged((value) => (value === declared ? undefined : value)), [tracks]);
  const shown = dragged ?? declared;
  const valueOf = (event: Event): number => (event.currentTarget as HTMLInputElement).valueAsNumber;
  return (
    <div class="tune-tracks" role="group" aria-label={label} data-trait={id}>
      <h3>
        {label}{' '}
        <span class="muted">
          {low} … {high}
        </span>
      </h3>
      <div class="tune-track">
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={shown ?? 0.5}
          class={shown === undefined ? 'unset' : undefined}
          aria-label={`Declared ${label.toLowerCase()}`}
          aria-valuetext={shown?.toFixed(2) ?? 'not set'}
          onInput={(event) => setDragged(valueOf(event))}
          onChange={(event) => onDeclare(id, valueOf(event))}
          onBlur={() => setDragged(undefined)}
        />
        <p class={shown === undefined ? 'muted' : undefined}>
          {shown?.toFixed(2) ?? 'Not set'}{' '}
          {declared !== undefined && (
            <button class="link" aria-label={`Unset ${label.toLowerCase()}`} onClick={() => onDeclare(id, UNSET)}>
              Unset
            </button>
          )}
        </p>
      </div>
      <div class="tune-track">
        <svg aria-hidden="true">
          <line class="rail" x1="0" x2="100%" y1="50%" y2="50%" />
          {observed !== undefined && shown !== undefined && (
            <line class="gap" x1={percent(shown)} x2={percent(observed)} y1="50%" y2="50%" />
          )}
          {observed !== undefined && shown !== undefined && (
            <line class="tick" x1={percent(shown)} x2={percent(shown)} y1="20%" y2="80%" />
          )}
          {observed !== undefined && <circle cx={percent(observed)} cy="50%" r="6" />}
        </svg>
        <p>
          {observed?.toFixed(2)}
          <span class="muted">
            {samples ? ` from ${plural(samples, 'answer')}` : 'No answers yet'}
            {gap !== undefined && ` · gap ${signed(gap)}`}
          </span>
        </p>
      </div>
    </div>
  );
}

function percent(share: number): string {
  return `${100 * share}%`;
}
