import type { JSX } from 'preact';
import { plural } from '../../../src/base/words';
import type { Preference } from '../../../src/tune/terms';
import type { TunedQuestion } from '../../../src/tune/view';
import { Badge, Icon, Section } from '../../components';
import { Dropdown, type Option } from '../../components/controls';

const OPTIONS: readonly Option<Preference>[] = [
  { value: 'always-ask', label: 'Always ask' },
  { value: 'ask-only-for-one-way', label: 'Ask if hard to undo' },
  { value: 'never-ask', label: 'Never ask' },
];

interface Props {
  readonly questions: readonly TunedQuestion[];
  readonly onSet: (id: string, preference: Preference) => void;
}

export function Questions({ questions, onSet }: Props): JSX.Element {
  const untunable = questions.filter(({ preference }) => !preference);
  return (
    <Section title="Questions">
      <p class="muted">Where it does not ask, Planproof takes the recommended answer and says so.</p>
      <Rows questions={questions.filter(({ preference }) => preference)} onSet={onSet} />
      <details class="tune-untunable">
        <summary>{plural(untunable.length, 'more question')} that no preference silences</summary>
        <Rows questions={untunable} onSet={onSet} />
      </details>
    </Section>
  );
}

function Rows({ questions, onSet }: Props): JSX.Element {
  return (
    <ul class="tune-questions">
      {questions.map(({ id, summary, preference, suggestion }) => (
        <li key={id} data-question={id}>
          <div>
            <p>{summary}</p>
            <p class="muted tune-id">{id}</p>
            {suggestion && (
              <p class="tune-suggestion">
                <Icon name="lightbulb" /> {suggestion.reason}{' '}
                <button class="link" onClick={() => onSet(id, suggestion.preference)}>
                  Stop asking
                </button>
              </p>
            )}
          </div>
          {preference ? (
            <Dropdown label={summary} value={preference} options={OPTIONS} onChange={(next) => onSet(id, next)} />
          ) : (
            <Badge tone="neutral" icon="lock">
              Always asked
            </Badge>
          )}
        </li>
      ))}
    </ul>
  );
}
