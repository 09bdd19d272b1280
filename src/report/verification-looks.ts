import type { StepStatus, Verification, VerifiedStep } from '../verify/report';
import type { Look } from './looks';

/** In the order of a progress bar. */
export const STEP_LOOKS: Readonly<Record<StepStatus, Look & { readonly meaning: string }>> = {
  done: { label: 'done', tone: 'good', icon: 'pass', meaning: 'What it asks for is in the code' },
  differs: { label: 'differs', tone: 'info', icon: 'diff', meaning: 'Built, in another way than planned' },
  partial: { label: 'partial', tone: 'warning', icon: 'warning', meaning: 'Begun, and it has a gap' },
  'not-started': {
    label: 'not started',
    tone: 'neutral',
    icon: 'circle-large-outline',
    meaning: 'None of it is in the code',
  },
  unchecked: { label: 'not checked', tone: 'neutral', icon: 'dash', meaning: 'It names nothing to look for' },
};

/** A step's status, with what a reader must know beside it. */
export function stepLabel({ status, ticked, gaps, filesOnly }: VerifiedStep): string {
  const { label } = STEP_LOOKS[status];
  if (filesOnly) return `${label} (only seen that its files changed)`;
  return ticked && gaps.length ? `ticked, but ${label}` : label;
}

/** Only work of which every step was checked is green. */
export function verificationLook({ decision, counts }: Verification): Look {
  if (decision === 'incomplete') return { label: 'Incomplete', tone: 'warning', icon: 'warning' };
  if (decision === 'unchecked') {
    const label = counts.done + counts.differs ? 'Not checked in full' : 'Nothing could be checked';
    return { label, tone: 'neutral', icon: 'dash' };
  }
  return counts.unchecked
    ? { label: 'Complete, as far as checked', tone: 'neutral', icon: 'check' }
    : { label: 'Complete', tone: 'good', icon: 'pass' };
}
