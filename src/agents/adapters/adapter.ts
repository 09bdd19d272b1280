import type { ZodType } from 'zod';
import { PlanproofError } from '../../base/errors';

/** Room for a consensus review. The hook gives up by itself before this. */
export const HOOK_SECONDS = 600;

export interface Session {
  readonly id: string;
  /** Where it was started, and where it is now. */
  readonly folders: readonly (string | undefined)[];
}

/** The agent is about to show a plan to the person. */
export interface PlanEvent {
  readonly kind: 'plan';
  readonly session: Session;
  readonly text?: string | null;
  readonly path?: string | null;
}

/** The agent has ended its turn. */
export interface StopEvent {
  readonly kind: 'stop';
  readonly session: Session;
  /** The session's transcript or folder, whose age tells when it began. */
  readonly record?: string | null;
  /** A hook has sent it back in this turn already. */
  readonly wasSentBack?: boolean;
}

/** An outcome sends the agent back or stays out of the way. It has no form that approves. */
export interface Outcome {
  /** For the person. */
  readonly line?: string;
  readonly sendBack?: string;
  /** For an agent that goes on. */
  readonly context?: string;
}

/** One call of the hook, and how to answer it. */
export interface Call {
  readonly event: PlanEvent | StopEvent;
  /** What to print: one JSON value, or a line for each of several. */
  readonly reply: (outcome: Outcome) => object | readonly object[];
}

/** A place in an agent's settings. */
export interface Slot {
  readonly event: string;
  readonly matcher?: string;
}

/** All that differs between agents: where their hooks are set, and the form of events and replies. */
export interface Adapter {
  readonly id: string;
  readonly name: string;
  readonly settingsPath: () => string;
  /** `grouped` keeps handlers under a matcher. `flat` lists them by themselves, in a file of version 1. */
  readonly layout: 'grouped' | 'flat';
  readonly allowsComments?: boolean;
  /** Absent where the agent has no point at which it presents a plan. */
  readonly gate?: Slot;
  readonly stop: Slot;
  readonly handler: (command: string) => object;
  /** What the person has to do before the agent runs a new hook. */
  readonly afterInstall?: string;
  /** Undefined for an event that is none of Planproof's business. */
  read(json: unknown, env: NodeJS.ProcessEnv): Promise<Call | undefined> | Call | undefined;
}

export function eventOf<Event>(schema: ZodType<Event>, json: unknown, agent: string): Event {
  const { data, error } = schema.safeParse(json);
  if (error) throw new PlanproofError('bad-event', `its input is not a hook event of ${agent}`);
  return data;
}

/** The reply to a stop that most agents share. */
export function blockReply({ line, sendBack }: Outcome): object {
  return { systemMessage: line, ...(sendBack && { decision: 'block', reason: sendBack }) };
}
