import type { JSX } from 'preact';
import { EmptyState } from '../../components';

export function ValidatePage(): JSX.Element {
  return <EmptyState icon="info" title="Nothing to show yet" />;
}
