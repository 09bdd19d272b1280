// What a person types is kept by the extension, since this page is thrown away whenever the panel is covered.
import { useEffect, useState } from 'preact/hooks';
import type { Drafts, ToPanel } from '../src/extension/panel/protocol';
import { post } from './bridge';

export interface Draft {
  readonly text: string;
  readonly onInput: (text: string) => void;
  /** Goes with the action that uses the text. The draft is emptied only once that has worked. */
  readonly sent: Drafts;
}

const drafts = new Map<string, string>();
const redraws = new Set<() => void>();

export function receiveDrafts({ type, drafts: received }: Extract<ToPanel, { drafts: Drafts }>): void {
  for (const [key, text] of Object.entries(received)) {
    if (type === 'drafts') drafts.set(key, text);
    else if (drafts.get(key) === text) drafts.delete(key);
  }
  for (const redraw of redraws) redraw();
}

/** The text of a field. `key` names what the text is about, and is the same after a reload. */
export function useDraft(key: string, initial = ''): Draft {
  const [, setDrawn] = useState({});
  const redraw = (): void => setDrawn({});
  useEffect(() => {
    redraws.add(redraw);
    return () => void redraws.delete(redraw);
  }, []);
  const text = drafts.get(key) ?? initial;
  return {
    text,
    sent: { [key]: text },
    onInput(typed) {
      drafts.set(key, typed);
      post({ type: 'draft', key, text: typed });
      redraw();
    },
  };
}
