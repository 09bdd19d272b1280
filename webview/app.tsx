import type { ComponentType, JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { FromPanel, PanelQuestion, ToPanel, ViewName } from '../src/extension/panel/protocol';
import { post, type ViewProps } from './bridge';
import { EmptyState, OpenFile, Prose } from './components';
import { Button, Tabs } from './components/controls';
import { receiveDrafts } from './drafts';
import { QuestionCard } from './question';
import { AuditPage } from './views/audit';
import { MapPage } from './views/map';
import { OverviewPage } from './views/overview';
import { ReplanPage } from './views/replan';
import { ReviewPage } from './views/review';
import { TunePage } from './views/tune';
import { ValidatePage } from './views/validate';
import { VerifyPage } from './views/verify';

type Command = Extract<FromPanel, { type: 'start' }>['command'];

interface View<Name extends ViewName> {
  readonly label: string;
  readonly icon: string;
  readonly Page: ComponentType<ViewProps<Name>>;
  /** Shown while the view has no state. */
  readonly question: string;
  readonly hint: string;
  readonly starts: readonly (readonly [Command, string])[];
}

const VIEWS: { readonly [Name in ViewName]: View<Name> } = {
  overview: {
    label: 'Overview',
    icon: 'dashboard',
    Page: OverviewPage,
    starts: [
      ['showOverview', 'Show overview'],
      ['openExample', 'Open the example'],
    ],
    question: 'Where does the plan stand?',
    hint: 'Open a plan to see its audit, validation, review, approval and work, and what comes next.',
  },
  audit: {
    label: 'Audit',
    icon: 'checklist',
    Page: AuditPage,
    starts: [['audit', 'Audit plan']],
    question: 'Does the plan agree with the code?',
    hint: 'Open a markdown plan. The files, symbols and scripts that it names are looked up, offline.',
  },
  validate: {
    label: 'Validate',
    icon: 'target',
    Page: ValidatePage,
    starts: [['validate', 'Validate against request']],
    question: 'Does the plan do what was asked, and no more?',
    hint: 'Open a plan, then type the request or pick the file that holds it. The report is written beside the plan.',
  },
  review: {
    label: 'Review',
    icon: 'comment-discussion',
    Page: ReviewPage,
    starts: [
      ['review', 'Review plan'],
      ['spar', 'Spar'],
    ],
    question: 'Does the plan survive its critics?',
    hint: 'A review puts the open plan before critics, and revises it. A spar starts with no plan: it interviews you, writes one and has it reviewed.',
  },
  verify: {
    label: 'Verify',
    icon: 'tasklist',
    Page: VerifyPage,
    starts: [['verify', 'Verify work']],
    question: 'Was the plan built, all of it, and nothing else?',
    hint: 'Open a plan that is being built. It is compared with all that changed since its start. A tick is only a claim.',
  },
  map: {
    label: 'Map',
    icon: 'type-hierarchy',
    Page: MapPage,
    starts: [['showMap', 'Show map']],
    question: 'What does the plan touch?',
    hint: 'Open a plan to see the files that it creates, changes and deletes, and the files that depend on them.',
  },
  replan: {
    label: 'Replan',
    icon: 'git-branch',
    Page: ReplanPage,
    starts: [['replan', 'Replan findings']],
    question: 'Which phases do the open findings call for?',
    hint: 'For work that is kept in units: folders with a `SPEC.md` and a `review-findings.md`. You see the new phases before they are appended.',
  },
  tune: {
    label: 'Tune',
    icon: 'settings',
    Page: TunePage,
    starts: [['tune', 'Tune']],
    question: 'Which questions do you want to be asked?',
    hint: 'Let Planproof answer its routine questions for you. Approving a plan always stays with you.',
  },
};

const TABS = Object.entries(VIEWS).map(([value, { label }]) => ({ value: value as ViewName, label }));
const openFile = (path: string, line?: number): void => post({ type: 'open', path, line });

export function App(): JSX.Element | null {
  const [view, setView] = useState<ViewName>();
  const [states, setStates] = useState<Partial<Record<ViewName, unknown>>>({});
  const [question, setQuestion] = useState<PanelQuestion>();
  useEffect(() => {
    window.addEventListener('message', ({ data, origin }: MessageEvent<ToPanel>) => {
      if (origin !== window.origin) return;
      if (data.type === 'state') setStates((known) => ({ ...known, [data.view]: data.state }));
      else if (data.type === 'select') setView(data.view);
      else if (data.type === 'question') setQuestion(data.question);
      else receiveDrafts(data);
    });
    post({ type: 'ready' });
  }, []);
  if (!view) return null;
  return (
    <OpenFile.Provider value={openFile}>
      <Tabs label="Jobs" tabs={TABS} value={view} onChange={(next) => post({ type: 'selected', view: next })} />
      <div role="tabpanel" aria-label={VIEWS[view].label} class={`view view-${view}`}>
        <TabContent view={view} state={states[view]} question={question} />
      </div>
    </OpenFile.Provider>
  );
}

interface TabProps {
  readonly view: ViewName;
  readonly state: unknown;
  readonly question?: PanelQuestion;
}

/** A question stands on every tab. It takes the place of an empty view only on its own job's tab, and names that job on the others. */
export function TabContent({ view, state, question }: TabProps): JSX.Element {
  const isOwn = question?.view === view;
  return (
    <>
      {question && (
        <QuestionCard key={question.id} question={question} from={isOwn ? undefined : VIEWS[question.view].label} />
      )}
      {(!isOwn || state !== undefined) && <CurrentView key={view} name={view} state={state} />}
    </>
  );
}

function CurrentView({ name, state }: { readonly name: ViewName; readonly state: unknown }): JSX.Element {
  const [error] = useErrorBoundary() as [unknown, unknown];
  const { icon, question, hint, starts, Page } = VIEWS[name] as View<ViewName>;
  if (error)
    return (
      <EmptyState icon="error" title="This view could not be drawn">
        {String(error)}
      </EmptyState>
    );
  if (state !== undefined)
    return (
      <Page
        state={state as never}
        send={(action, drafts = {}) => post({ type: 'action', view: name, action, drafts })}
      />
    );
  return (
    <EmptyState icon={icon} title={question}>
      <p>
        <Prose text={hint} />
      </p>
      <div class="actions">
        {starts.map(([command, label], index) => (
          <Button key={command} primary={!index} onClick={() => post({ type: 'start', command })}>
            {label}
          </Button>
        ))}
      </div>
    </EmptyState>
  );
}
