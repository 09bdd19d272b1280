import type { JSX } from 'preact';
import type { ViewProps } from '../../bridge';

export function AuditPage({ state }: ViewProps<'audit'>): JSX.Element {
  return <p>{state.report?.rationale}</p>;
}
