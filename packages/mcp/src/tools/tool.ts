import type { Tool as Listing } from '@modelcontextprotocol/server';
import { checkInput } from '@netbox-ts/shared/input-limits';
import { type Names, namesFor } from '@netbox-ts/shared/names';
import { typeNamed } from '@netbox-ts/shared/type-names';
import type { LiveClient, Product } from 'netbox-ts/live';
import type { RowMeter } from '../row-meter.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { Settings } from '../settings/settings.js';
import { type Wording, wordingOf } from '../wording.js';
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

/** A call as a tool's own code gets it. */
export interface ToolCall extends Call, Wording {
  readonly product: Product;
  readonly names: Names | undefined;
}

interface Traits {
  /** Programs that were written for NetBox Labs' server read this tool's answer from `structuredContent`. */
  readonly isStructured?: true;
  readonly needsGraphql?: true;
}

export interface Tool extends Traits {
  readonly listing: Listing;
  /** How to get a smaller answer. */
  readonly whenTooLarge: string;
  /** Checks the arguments, which needs no request, and gives the work to do. */
  prepare(given: Readonly<Record<string, unknown>>): (call: Call) => Promise<unknown>;
}

interface Definition<Set extends ArgumentSet> extends Traits {
  /** Without the product's name, which comes before it. */
  name: string;
  description: string;
  arguments: Set;
  whenTooLarge: string;
  /** Rewrites the arguments before they are read. */
  before?(given: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>>;
  run(values: Values<Set>, call: ToolCall): Promise<unknown>;
}

export function defineTool<Set extends ArgumentSet>(product: Product, definition: Definition<Set>): Tool {
  const { name, description, arguments: set, before, run, ...rest } = definition;
  const about = { description, inputSchema: inputSchemaOf(set), annotations: { readOnlyHint: true } };
  const wording = wordingOf(product.key);
  return {
    ...rest,
    listing: { name: `${product.key}_${name}`, ...about } as Listing,
    prepare(given) {
      checkInput(given);
      const values = readArguments(set, before?.(given) ?? given);
      // An argument that came as JSON text, or as names between commas, shows its size only now.
      checkInput(values);
      return (call) => {
        const names = namesFor(product, call.netbox, call.signal);
        return run(withLabels(values, call.netbox, product), { ...call, ...wording, product, names });
      };
    },
  };
}

/** The arguments with a label in place of each short name of a type. */
function withLabels<Given extends object>(values: Given, netbox: LiveClient, product: Product): Given {
  const { object_type, object_types } = values as { object_type?: string; object_types?: string[] };
  const labelOf = (word: string): string => typeNamed(word, netbox, product);
  return {
    ...values,
    ...(object_type && { object_type: labelOf(object_type) }),
    ...(object_types && { object_types: object_types.map(labelOf) }),
  };
}
