import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { tickElapsed } from '../../../src/base/elapsed';

/** Counts on from the time that a step had taken when it was last drawn. */
export function Elapsed({ milliseconds }: { readonly milliseconds: number }): JSX.Element {
  const [text, setText] = useState('');
  useEffect(() => tickElapsed(setText, milliseconds), [milliseconds]);
  return <span role="timer">{text}</span>;
}
