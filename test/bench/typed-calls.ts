import { type Model, relationsOf, type TypeModel } from '@netbox-ts/catalog';

export const CALLS = 200;

/** Every fifth call has a join, and every tenth an include too. openapi-fetch has neither to check. */
const JOIN_EVERY = 5;

interface Call {
  type: TypeModel;
  filters: string;
}

const IDS = ['id', 'id__n'];
const TEXTS = ['name__ic', 'description__ic', 'slug', 'tag'];

/** Calls that go round the object types. No two have the same filters, so that the checker cannot reuse its work. */
function callsOf(model: Model): Call[] {
  const types = model.labels.flatMap((label) => model.type(label) ?? []).filter(({ filters }) => filters.has('id__n'));
  return Array.from({ length: CALLS }, (_, at) => {
    const type = types[at % types.length] as TypeModel;
    const texts = TEXTS.filter((key) => type.filters.has(key)).slice(0, 2);
    const terms = [`${IDS[at % 2]}: [${at + 1}]`, ...texts.map((key) => `${key}: ['text-${at}']`)];
    return { type, filters: terms.join(', ') };
  });
}

/** A module that reads a page with each call, and uses a field of the result. */
export function clientCalls(model: Model): string {
  const lines = callsOf(model).map(({ type, filters }, at) => {
    const relation =
      at % JOIN_EVERY === 0 &&
      [...relationsOf(type).values()].find(({ typeField, name }) => !typeField && !TEXTS.includes(name));
    const far = `{ id: [${at + 1}] }`;
    const join = relation ? `, ${relation.name}: ${relation.toMany ? `{ some: ${far} }` : far}` : '';
    const include =
      relation && at % (2 * JOIN_EVERY) === 0 ? `, include: { ${relation.name}: { fields: ['id'] } }` : '';
    return `ids.push((await netbox.getObjects('${type.label}', { filters: { ${filters}${join} }${include}, limit: 5 })).results[0]?.id);`;
  });
  return moduleOf(["import { createClient } from 'netbox-ts';", 'const netbox = createClient();'], lines);
}

/** The same calls for openapi-fetch, whose types are in `./openapi.js`. */
export function openapiFetchCalls(model: Model): string {
  const lines = callsOf(model).map(
    ({ type, filters }) =>
      `ids.push((await netbox.GET('/api/${type.endpoint}/', { params: { query: { ${filters}, limit: 5 } } })).data?.results[0]?.id);`,
  );
  const imports = ["import createClient from 'openapi-fetch';", "import type { paths } from './openapi.js';"];
  return moduleOf([...imports, 'const netbox = createClient<paths>();'], lines);
}

function moduleOf(head: string[], calls: string[]): string {
  return [...head, 'export const ids: (number | undefined)[] = [];', ...calls, ''].join('\n');
}
