import type { Settings } from './settings/settings.js';

type Level = Settings['logLevel'];
export type Log = (level: Level, message: string, facts?: Readonly<Record<string, unknown>>) => void;

const LEVELS: readonly Level[] = ['debug', 'info', 'warning', 'error'];

/** One line for each event, on stderr: on stdio, stdout belongs to the protocol. */
export function createLog({ logLevel, logFormat }: Pick<Settings, 'logLevel' | 'logFormat'>): Log {
  return (level, message, facts = {}) => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(logLevel)) return;
    const time = new Date().toISOString();
    const pairs = Object.entries(facts).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
    );
    const text = [time, level.toUpperCase(), message, ...pairs].join(' ');
    const line = logFormat === 'json' ? JSON.stringify({ time, level, message, ...facts }) : text;
    process.stderr.write(`${line}\n`);
  };
}
