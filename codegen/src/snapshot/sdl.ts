import type { Outline } from '@netbox-ts/catalog/nautobot/build';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import {
  type DocumentNode,
  type GraphQLSchema,
  Kind,
  lexicographicSortSchema,
  parse,
  print,
  printSchema,
  type TypeNode,
  visit,
} from 'graphql';

/** The schema in a fixed order and without its prose. */
export function printSdl(schema: GraphQLSchema): string {
  const document = parse(printSchema(lexicographicSortSchema(schema)), { noLocation: true });
  return `${print(visit(document, { StringValue: (_node, key) => (key === 'description' ? null : undefined) }))}\n`;
}

/** Gives what `read` makes of the SDL, and says where the SDL is at fault if it fails. */
export function readSdl<T>(sdl: string, read: (sdl: string) => T): T {
  try {
    return read(sdl);
  } catch (error) {
    const line = (error as { locations?: { line: number }[] }).locations?.[0]?.line;
    const place = line === undefined ? '' : ` near "${sdl.split('\n')[line - 1]?.trim().slice(0, 200)}"`;
    throw new NetBoxError(
      'invalid_schema',
      `Cannot understand the GraphQL schema${place}: ${(error as Error).message}`,
    );
  }
}

export function outlineIn(sdl: string): Outline {
  const { definitions }: DocumentNode = readSdl(sdl, (text) => parse(text, { noLocation: true }));
  const objects = definitions.filter((node) => node.kind === Kind.OBJECT_TYPE_DEFINITION);
  const byName = (items: readonly { name: { value: string }; type: TypeNode }[] = []): Record<string, string> =>
    Object.fromEntries(items.map(({ name, type }) => [name.value, textOf(type)]));
  const roots = objects.find(({ name }) => name.value === 'Query')?.fields ?? [];
  const lists = roots.flatMap(({ name, type, arguments: args }) => {
    const item = /^\[(.+)\]$/.exec(textOf(type))?.[1];
    return item ? [[item, { name: name.value, args: byName(args) }] as const] : [];
  });
  return {
    types: Object.fromEntries(objects.map(({ name, fields }) => [name.value, byName(fields)])),
    lists: Object.fromEntries(lists),
  };
}

function textOf(type: TypeNode): string {
  if (type.kind === Kind.NAMED_TYPE) return type.name.value;
  return type.kind === Kind.LIST_TYPE ? `[${textOf(type.type)}]` : textOf(type.type);
}
