import type { Settings } from './settings/settings.js';

type Level = Settings['logLevel'];
export type Log = (level: Level, message: string, facts?: Readonly<Record<string, unknown>>) => void;

const LEVELS: readonly Level[] = ['debug', 'info', 'warning', 'error'];

/** One line for each event, on stderr: on stdio, stdout belongs to the protocol. */
export function createLog({ logLevel, logFormat }: Pick<Settings, 'logLevel' | 'logFormat'>): Log {
  return (level, message, facts = {}) => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(logLevel)) return;
    const time = new Date().toISOString();
    const pairs = Object.entries(facts).filter(([, value]) => value !== undefined);
    const line =
      logFormat === 'json'
        ? JSON.stringify({ time, level, message, ...facts })
        : [time, level.toUpperCase(), message, ...pairs.map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join(
            ' ',
          );
    process.stderr.write(`${line}\n`);
  };
}
