import { CommanderError } from 'commander';
import type { NetBoxError } from 'netbox-ts/core/public';
import { EXIT } from './exit-codes.js';

/** Prints what went wrong and returns the exit code. Only a fault of ours gets a stack trace. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (!(error instanceof Error && error.name === 'NetBoxError')) {
    console.error(error);
    return EXIT.failed;
  }
  // The client's advice names its options, which are flags here.
  console.error(`error: ${error.message.replace(/\bPass (url|token)\b/g, 'Pass --$1')}`);
  return ['invalid_config', 'invalid_schema'].includes((error as NetBoxError).code) ? EXIT.usage : EXIT.failed;
}
