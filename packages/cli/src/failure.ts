import { inspect } from 'node:util';
import { rewordError } from '@netbox-ts/shared/reword';
import { CommanderError } from 'commander';
import type { NetBoxError } from 'netbox-ts/core/public';
import { printable } from './output/text.js';

/** Scripts rely on these. */
export const EXIT = { ok: 0, differs: 1, usage: 2, failed: 3 } as const;

export const EXIT_HELP = `
Exit codes:
  ${EXIT.ok}  done; nothing is stale and nothing differs
  ${EXIT.differs}  "generate --check" found stale files, or "diff" found differences
  ${EXIT.usage}  a mistake in the arguments, the settings or an input file
  ${EXIT.failed}  the server could not be reached, or refused; any other failure`;

export const CONNECTION_FLAGS = {
  url: '--url',
  token: '--token',
  ca: '--ca-bundle',
  cert: '--client-cert',
  timeout: '--timeout',
};

/** Prints what went wrong and returns the exit code. Only a fault of ours gets a stack trace. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (!(error instanceof Error && error.name === 'NetBoxError')) {
    console.error(printable(inspect(error)));
    return EXIT.failed;
  }
  const { code, message } = rewordError(error as NetBoxError, { names: CONNECTION_FLAGS });
  console.error(`error: ${printable(message)}`);
  return ['invalid_config', 'invalid_schema', 'refused'].includes(code) ? EXIT.usage : EXIT.failed;
}
