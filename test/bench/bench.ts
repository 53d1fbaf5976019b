import type { Task } from '../servers/task.js';
import type { BenchNetBox } from './netbox/open.js';

/** What a row may use. The slow parts are prepared on first use. */
export interface Bench extends Task {
  /** How often the slow contenders run. */
  rounds: number;
  /** Whether whole reads are also timed with pynetbox, which takes most of a run. */
  withPeers: boolean;
  netbox(): Promise<BenchNetBox>;
  /** A folder outside the checkout in which `netbox-ts` is the built package. */
  consumer(): Promise<string>;
}

export interface Result {
  /** The measurements behind the verdicts, with their units. */
  figures: Record<string, string>;
  verdicts: Verdict[];
}

export interface Verdict {
  what: string;
  value: number;
  atLeast?: number | undefined;
  atMost?: number | undefined;
}

export type BenchRow = (bench: Bench) => Promise<Result>;

const UNITS = { s: 1, ms: 1e3, µs: 1e6, MiB: 2 ** -20 };

/** Takes seconds, or bytes. */
export function inUnit(unit: keyof typeof UNITS, values: Record<string, number>): Record<string, string> {
  const entries = Object.entries(values).map(([name, value]) => [name, `${(value * UNITS[unit]).toFixed(2)} ${unit}`]);
  return Object.fromEntries(entries);
}

export function report({ figures, verdicts }: Result): string {
  const lines = [...Object.entries(figures), ...verdicts.map((verdict) => [verdict.what, judge(verdict)])];
  return lines.map(([name = '', value]) => `  ${name.padEnd(48)} ${value}`).join('\n');
}

function judge({ value, atLeast, atMost }: Verdict): string {
  if (atLeast === undefined && atMost === undefined) return value.toFixed(2);
  const isMet = value >= (atLeast ?? value) && value <= (atMost ?? value);
  const target = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  return `${value.toFixed(2)} (${target}: ${isMet ? 'met' : 'MISSED'})`;
}
