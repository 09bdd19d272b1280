// A checkout often has no packages, and so much of a project's own types passes through these two that it pays to know them.
import { EventEmitter } from 'node:events';

const EMITTER_METHODS = Object.keys(EventEmitter.prototype).filter((name) => !name.startsWith('_'));

const EVENTS = `
  export class EventEmitter<Events = any> {
    constructor(options?: any);
    ${EMITTER_METHODS.map((name) => `${name}(...all: any[]): any;`).join('\n')}
  }
  export default EventEmitter;`;

const REACT = `
  export function useState<S = any>(initial?: S | (() => S)): [S, (next: S | ((last: S) => S)) => void];
  export function useRef<T = any>(initial?: T | null): { current: T };
  export function useMemo<T>(make: () => T, inputs?: any): T;
  export function useCallback<T>(callback: T, inputs?: any): T;
  export interface Context<T> { Provider: any; Consumer: any; displayName?: string; value?: T }
  export function createContext<T>(initial: T): Context<T>;
  export function useContext<T = any>(context: Context<T>): T;
  export type FC<Props = any> = (props: Props) => any;`;

/** By specifier, the declarations to use where a module's own cannot be read. A module has more than these. */
export const STAND_INS: ReadonlyMap<string, string> = new Map([
  ['events', EVENTS],
  ['node:events', EVENTS],
  ['react', REACT],
]);
