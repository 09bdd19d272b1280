import { styleText } from 'node:util';
import type { Paint } from '../report/text';

const COLOURS = {
  correct: 'green',
  stale: 'cyan',
  risky: 'yellow',
  unsupported: 'magenta',
  missing: 'red',
  approve: 'green',
  revise: 'yellow',
  reject: 'red',
  done: 'green',
  differs: 'cyan',
  partial: 'yellow',
  'not-started': 'red',
  unchecked: 'dim',
  complete: 'green',
  incomplete: 'red',
  gap: 'red',
  unplanned: 'yellow',
  aside: 'dim',
} as const;

export const paint: Paint = (meaning, text) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(COLOURS[meaning], text) : text;
