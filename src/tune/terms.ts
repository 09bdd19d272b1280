import type { Trait } from '../base/ask';

export const PREFERENCES = ['always-ask', 'never-ask', 'ask-only-for-one-way'] as const;
export type Preference = (typeof PREFERENCES)[number];

export interface TraitTerms {
  readonly label: string;
  /** What 0 and 1 stand for. */
  readonly low: string;
  readonly high: string;
}

export const TRAITS: Readonly<Record<Trait, TraitTerms>> = {
  scope: { label: 'Scope appetite', low: 'smallest change', high: 'the complete thing' },
  risk: { label: 'Risk tolerance', low: 'check first', high: 'move fast' },
  detail: { label: 'Detail', low: 'just the result', high: 'every step' },
  autonomy: { label: 'Autonomy', low: 'consult me', high: 'decide for me' },
  architecture: { label: 'Care for architecture', low: 'ship it', high: 'get the design right' },
};

export const TRAIT_IDS = Object.keys(TRAITS) as readonly Trait[];

/** A gap between the two tracks, as it is shown. */
export function signed(gap: number): string {
  return `${gap > 0 ? '+' : ''}${gap.toFixed(2)}`;
}

/** In place of a trait's value, it takes the declared one away. */
export const UNSET = 'unset';
