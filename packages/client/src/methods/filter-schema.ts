import type { TypeModel } from '@netbox-ts/catalog';
import * as z from 'zod';
import { checkQuery } from '../query/check.js';
import { Scope } from '../query/scope.js';

const schemas = new WeakMap<TypeModel, z.ZodType>();

/** A zod schema that runs the client's own check. A zod object would let `undefined` through, and is far slower. */
export function filterSchemaOf(type: TypeModel): z.ZodType {
  const schema =
    schemas.get(type) ??
    z.unknown().superRefine((filters, context) => {
      const scope = new Scope();
      checkQuery(type, { filters }, scope);
      for (const { key, reason, fix } of scope.issues) {
        context.addIssue({ code: 'custom', path: key === 'filters' ? [] : [key], message: `${reason} ${fix}` });
      }
    });
  schemas.set(type, schema);
  return schema;
}
