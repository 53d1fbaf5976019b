import type { Issue } from 'netbox-ts/core/public';
import type { Field } from './fields.js';

/** One dotted path, and the way to its value in a row that the client gives. */
export interface Column {
  /** As it was written. */
  readonly path: string;
  readonly steps: readonly Step[];
  /** What the value is. */
  readonly field: Omit<Field, 'name'>;
  /** The start of the path up to its first list. Columns with the same one have their values in the same order. */
  readonly list?: string | undefined;
}

export type Step = KeyStep | Fork;

export interface KeyStep {
  readonly key: string;
  /** A relation to several types is followed only where the row's `typeField` names `target`. */
  readonly only?: { readonly typeField: string; readonly target: string } | undefined;
  /** The key lies in users' own JSON, which may lack it. Any other key that is missing could not be read. */
  readonly isOptional?: true;
}

/** The rest of a path, inside a nested object that can be of several types. */
export interface Fork {
  /** By each type's endpoint; null for a type that has no such path. */
  readonly ways: ReadonlyMap<string, Way | null>;
  /** For an object of any other type. */
  readonly otherwise: readonly Step[];
}

export interface Way {
  readonly steps: readonly Step[];
  /** What to say if NetBox has not nested that much of the object. */
  readonly refusal: Refusal;
}

export type Refusal = Omit<Issue, 'key'>;
