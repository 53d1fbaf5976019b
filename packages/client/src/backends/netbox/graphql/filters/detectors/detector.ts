import type { CustomField } from '@netbox-ts/catalog';
import type { GraphQLSchema } from 'graphql';
import type { Words } from '../../quirks.js';
import type { Condition } from '../condition.js';

/** One model's custom fields by name; a field is null when the token can see its name but not its definition. */
export type KnownFields = ReadonlyMap<string, CustomField | null>;

export interface Facts {
  readonly schema: GraphQLSchema;
  /** By filter type. Absent until the instance has been asked. */
  readonly customFields?: ReadonlyMap<string, KnownFields>;
}

/** Whether a condition has a quirk; words mean that it has, and fill the blanks in the quirk's texts. */
export type Detector = (condition: Condition, facts: Facts) => Words | boolean | undefined;
