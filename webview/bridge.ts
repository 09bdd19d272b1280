import { useState } from 'preact/hooks';
import type { ActionOf, Drafts, FromPanel, StateOf, ViewName } from '../src/extension/panel/protocol';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

export interface ViewProps<Name extends ViewName> {
  readonly state: StateOf<Name>;
  /** `drafts` is the typed text that the action uses. */
  readonly send: (action: ActionOf<Name>, drafts?: Drafts) => void;
}

const editor = acquireVsCodeApi();

export function post(message: FromPanel): void {
  editor.postMessage(message);
}

/** Like `useState`, for JSON that outlives a hidden panel and a reload: a filter, what is unfolded. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (editor.getState()?.[key] ?? initial) as Value);
  return [
    value,
    (next) => {
      editor.setState({ ...editor.getState(), [key]: next });
      setValue(next);
    },
  ];
}
