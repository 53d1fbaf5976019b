import type { Schema } from '../../snapshot/openapi.js';

type Transform = typeof import('#tools').transformSchemaObject;

/** TypeScript declarations for corrected schemas, in the order of their names. */
export async function emitObjectTypes(schemas: ReadonlyMap<string, Schema>): Promise<string> {
  const { astToString, transformSchemaObject } = await import('#tools');
  const ctx = {
    arrayLength: true,
    discriminators: { objects: {}, refsHandled: [] },
    injectFooter: [],
    resolve: () => undefined,
  } as unknown as Parameters<Transform>[1]['ctx'];

  return [...schemas]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, schema]) => {
      const node = transformSchemaObject(schema as Parameters<Transform>[0], { path: `#/${name}`, ctx });
      const type = astToString(node, { formatOptions: { removeComments: true } }).trim();
      const isInterface = schema.required?.length && !schema.additionalProperties && !schema.nullable && !schema.allOf;
      return isInterface ? `export interface ${name} ${type}\n` : `export type ${name} = ${type};\n`;
    })
    .join('\n');
}
