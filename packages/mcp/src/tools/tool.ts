import type { Tool as Listing } from '@modelcontextprotocol/server';
import { checkInput } from '@netbox-ts/shared/input-limits';
import type { LiveClient } from 'netbox-ts/live';
import type { RowMeter } from '../row-meter.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { Settings } from '../settings/settings.js';
import { type ArgumentSet, inputSchemaOf, readArguments, type Values } from './arguments.js';

/** What one call works with. */
export interface Call {
  readonly netbox: LiveClient;
  readonly callerId: string;
  readonly settings: Settings;
  readonly signal: AbortSignal;
  readonly meter: RowMeter;
  readonly sandbox: Sandbox;
  /** Sends a warning after the answer, for an answer whose own shape has no place for one. */
  note(warning: string): void;
}

export interface Tool {
  readonly listing: Listing;
  /** How to get a smaller answer. */
  readonly whenTooLarge: string;
  /** Checks the arguments, which needs no request, and gives the work to do. */
  prepare(given: Readonly<Record<string, unknown>>): (call: Call) => Promise<unknown>;
}

interface Definition<Set extends ArgumentSet> {
  name: string;
  description: string;
  arguments: Set;
  whenTooLarge: string;
  /** Rewrites the arguments before they are read. */
  before?(given: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>>;
  run(values: Values<Set>, call: Call): Promise<unknown>;
}

export function defineTool<Set extends ArgumentSet>(definition: Definition<Set>): Tool {
  const { name, description, arguments: set, whenTooLarge, before, run } = definition;
  return {
    listing: { name, description, inputSchema: inputSchemaOf(set), annotations: { readOnlyHint: true } } as Listing,
    whenTooLarge,
    prepare(given) {
      checkInput(given);
      const values = readArguments(set, before?.(given) ?? given);
      // An argument that came as JSON text, or as names between commas, shows its size only now.
      checkInput(values);
      return (call) => run(values, call);
    },
  };
}
