import type { Destination } from './consent';
import type { Model } from './model';
import type { ModelSettings, SettingsStore } from './settings';

/** A model that nobody has agreed to yet. */
export interface Offer {
  readonly destination: Destination;
  readonly model: Model;
}

export interface ModelHost extends SettingsStore {
  /** Where an agent's program is looked for, and what it inherits. */
  readonly env: NodeJS.ProcessEnv;
  apiKey(url: string): PromiseLike<string | undefined> | string | undefined;
  consent(destination: Destination, signal?: AbortSignal, forecast?: string): Promise<boolean>;
  /** The host's own model, for when no endpoint is set. Fails with a `ModelError` where it has none. */
  ownModel(settings: ModelSettings): Promise<Offer>;
}
