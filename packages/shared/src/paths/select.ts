import { nearestAdvice } from '@netbox-ts/client/base/nearest';
import { type Issue, NetBoxError, type RelationDescription, type TypeDescription } from 'netbox-ts/core/public';
import type { Column, Refusal, Step, Way } from './column.js';
import { customField, fieldsOf } from './fields.js';

/** The client's `describe`, or a cache in front of it. A brief description needs no request. */
export type Describe = (objectType: string, options?: { brief: true }) => Promise<TypeDescription>;

/** The client's options that read some paths. */
export interface Selection {
  fields: string[];
  include?: Record<string, Selection | Record<string, Selection>>;
}

/** What is wanted of one type's rows. */
interface Node {
  readonly type: TypeDescription;
  readonly fields: Set<string>;
  /** For each relation that is followed, its far types. */
  readonly far: Map<RelationDescription, Map<string, Node>>;
  /** For each relation, the keys that are read from its nested object. An include replaces that object. */
  readonly nested: Map<string, Set<string>>;
}

type Found = Omit<Column, 'path' | 'list'> & { namesAfterList?: number | undefined };

/** What following a path needs of other types. */
interface Guide {
  nodeOf(type: string): Promise<Node>;
  /** Follows names inside a nested object of this type, for which nothing more is read. */
  inNested(type: string, names: readonly string[]): Promise<{ type: TypeDescription; found: Found | Refusal }>;
}

const REFERENCE = ['id', 'url', 'display', 'name'];
const MOST_NAMES = 24;
const MOST_ISSUES = 10;

/**
 * Turns dotted paths into the client's `fields` and `include`. `ColumnValues` takes the columns' values out of the rows.
 *
 * @example
 * const { options, columns } = await selectPaths(describe, 'dcim.device', ['name', 'site.region.name']);
 * const values = new ColumnValues(columns);
 * const rows = (await netbox.getAll('dcim.device', options)).map((row) => values.of(row));
 */
export async function selectPaths(
  describe: Describe,
  objectType: string,
  paths: readonly string[],
): Promise<{ options: Selection; columns: Column[] }> {
  const guide = guideOf(describe);
  const root = await guide.nodeOf(objectType);
  const columns: Column[] = [];
  const issues: Issue[] = [];
  for (const path of new Set(paths)) {
    const names = path.split('.');
    const found =
      names.length > MOST_NAMES || names.includes('')
        ? { reason: `It is not a path of up to ${MOST_NAMES} names.`, fix: 'Write it like site.region.name.' }
        : await follow(root, names, guide, []);
    if ('reason' in found) {
      const reason = names.length > 1 ? `'${path.slice(0, 100)}': ${found.reason}` : found.reason;
      if (issues.push({ key: 'fields', reason, fix: found.fix }) >= MOST_ISSUES) break;
      continue;
    }
    const { namesAfterList: after, ...column } = found;
    columns.push({ path, ...column, list: after ? names.slice(0, -after).join('.') : undefined });
  }
  if (issues.length > 0)
    throw new NetBoxError('refused', `The read of ${root.type.objectType} was refused.`, { issues });
  return { options: selectionOf(root), columns };
}

function guideOf(describe: Describe): Guide {
  const nodesBy = (options?: { brief: true }): Guide['nodeOf'] => {
    const described = new Map<string, TypeDescription>();
    return async (name) => {
      const type = described.get(name) ?? (await describe(name, options));
      described.set(name, type);
      return { type, fields: new Set(), far: new Map(), nested: new Map() };
    };
  };
  // Each relation to several types on a path multiplies the ways through it, and most of them meet again.
  const known = new Map<string, Awaited<ReturnType<Guide['inNested']>>>();
  const nested: Guide = {
    nodeOf: nodesBy({ brief: true }),
    async inNested(type, names) {
      const key = `${type} ${names.join('.')}`;
      const node = await nested.nodeOf(type);
      const way = known.get(key) ?? { type: node.type, found: await follow(node, names, nested, []) };
      known.set(key, way);
      return way;
    },
  };
  return { ...nested, nodeOf: nodesBy() };
}

/** `before` holds the names that led to `node`. */
async function follow(
  node: Node,
  [name = '', ...rest]: readonly string[],
  guide: Guide,
  before: readonly string[],
): Promise<Found | Refusal> {
  if (name === 'custom_fields' && rest[0]) return follow(node, [`cf_${rest[0]}`, ...rest.slice(1)], guide, before);
  const relation = node.type.relations.find((each) => each.name === name);
  if (!relation) return (await inEnds(node, name, rest, guide, before)) ?? inOwnField(node, name, rest);

  const { typeField, targets, toMany } = relation;
  const target = typeField ? targets.find((each) => each === rest.slice(0, 2).join('.')) : targets[0];
  const further = typeField && target ? rest.slice(2) : rest;
  const isInRow = name.startsWith('cf_') || node.type.fields.some((field) => field.name === name);
  // The row's own nested object needs no second read, and no right to view the far type.
  const isEnough = typeField ? !target : further.length === 0 || ['id', 'display'].includes(further.join('.'));
  if (isInRow && isEnough) {
    // The link tells an object's type.
    addNested(node, name, rest.length > 0 ? [rest[0] as string, ...(typeField ? ['url'] : [])] : REFERENCE);
    if (!typeField || rest.length === 0) return inOwnField(node, name, rest);
    node.fields.add(name);
    const found = await inAnyOf(targets, rest, guide, (type) => `Write ${[...before, name, type, ...rest].join('.')}.`);
    return 'reason' in found ? found : { ...found, steps: [{ key: name }, ...found.steps] };
  }
  if (!target) return { reason: `${name} leads to several types.`, fix: `Name one, as in ${name}.${targets[0]}.id.` };

  const nodes = node.far.get(relation) ?? new Map<string, Node>();
  const far = nodes.get(target) ?? (await guide.nodeOf(target));
  node.far.set(relation, nodes.set(target, far));
  if (typeField) node.fields.add(typeField);
  const step = { key: name, only: typeField ? { typeField, target } : undefined };
  if (further.length === 0) {
    addNested(node, name, REFERENCE);
    return { steps: [step], field: { kind: toMany ? 'list' : 'object', target } };
  }
  const found = await follow(far, further, guide, [...before, name, ...(typeField ? [target] : [])]);
  if ('reason' in found) return found;
  return { ...found, steps: [step, ...found.steps], namesAfterList: toMany ? further.length : found.namesAfterList };
}

/** A path into a list of objects of several types. No relation leads to them, so only what NetBox nests can be read. */
async function inEnds(
  { type, fields }: Node,
  name: string,
  rest: readonly string[],
  guide: Guide,
  before: readonly string[],
): Promise<Found | Refusal | undefined> {
  const holds = type.fields.find((each) => each.name === name)?.holds;
  const way = holds?.under ? [name, holds.under] : [name];
  const inner = rest.slice(way.length - 1);
  if (!holds || inner.length === 0 || (holds.under && rest[0] !== holds.under)) return undefined;
  fields.add(name);
  const ids = [...before, ...way, 'id'].join('.');
  const fix = (label: string): string => `Ask for ${ids}, then for ${inner.join('.')} of ${label} with those ids.`;
  const found = await inAnyOf(holds.targets, inner, guide, fix);
  if ('reason' in found) return found;
  return { ...found, steps: [...way.map((key) => ({ key })), ...found.steps], namesAfterList: rest.length };
}

/** A path inside a nested object of one of these types. One type at least must have it, and for the others it is null. */
async function inAnyOf(
  targets: readonly string[],
  names: readonly string[],
  guide: Guide,
  fixFor: (type: string) => string,
): Promise<Found | Refusal> {
  const path = names.join('.');
  const otherwise = names.map((key) => ({ key }));
  if (['id', 'url', 'display'].includes(path)) return { steps: otherwise, field: { kind: 'text' } };
  const ways = new Map<string, Way | null>();
  const founds: Found[] = [];
  const known = new Set<string>();
  let deeper: Refusal | undefined;
  for (const target of targets) {
    const { type, found } = await guide.inNested(target, names);
    if ('reason' in found) {
      const own = [...type.fields, ...type.relations].map(({ name }) => name);
      if (own.includes(names[0] as string)) deeper ??= found;
      for (const name of own) known.add(name);
      ways.set(type.endpoint, null);
      continue;
    }
    const refusal = { reason: `NetBox nests only a part of each ${target} there.`, fix: fixFor(target) };
    ways.set(type.endpoint, { steps: found.steps, refusal });
    founds.push(found);
  }
  const [first] = founds;
  if (first) {
    const isAlike = founds.every(({ field }) => field.kind === first.field.kind && field.target === first.field.target);
    return { steps: [{ ways, otherwise }], field: isAlike ? first.field : { kind: 'object' } };
  }
  const [name = ''] = names;
  const fix = nearestAdvice(name, known, 'fields', `Its types: ${targets.join(', ')}.`);
  return deeper ?? { reason: `No type that can be there has a field '${name.slice(0, 100)}'.`, fix };
}

function inOwnField({ type, fields }: Node, name: string, rest: readonly string[]): Found | Refusal {
  const own = fieldsOf(type).find((each) => each.name === name);
  const isCustom = !own && name.startsWith('cf_') && type.fields.some((each) => each.name === 'custom_fields');
  if (!own && !isCustom) return unknown(type, name);
  const key = name.slice('cf_'.length);
  const definition = type.customFields.find((each) => each.name === key);
  // A token may see a custom field's values without its definition, so the rows decide whether it exists.
  const field = own ?? (definition ? customField(definition) : { kind: 'json' as const });
  const steps = own ? [{ key: name }] : [{ key: 'custom_fields' }, { key }];
  fields.add(own ? name : 'custom_fields');
  if (rest.length === 0) return { steps, field };
  const parts = field.kind === 'choice' ? ['value', 'label'] : [];
  if (!['object', 'list', 'json'].includes(field.kind) && !parts.includes(rest.join('.'))) {
    const forms = [name, ...parts.map((part) => `${name}.${part}`)];
    return { reason: `${name} has no such part.`, fix: `Use ${forms.join(' or ')}.` };
  }
  const isJson = field.kind === 'json';
  return {
    steps: [...steps, ...rest.map((key): Step => (isJson ? { key, isOptional: true } : { key }))],
    field: { kind: isJson ? 'json' : 'object' },
    namesAfterList: field.kind === 'list' ? rest.length : undefined,
  };
}

function unknown({ objectType, fields, relations }: TypeDescription, name: string): Refusal {
  const names = new Set([...fields, ...relations].map((each) => each.name));
  const dotted = name.replace(/_id$/, '.id').replaceAll('__', '.');
  const fix = names.has(dotted.split('.')[0] ?? '')
    ? `Write ${dotted.slice(0, 100)}.`
    : nearestAdvice(name, names, 'fields', `Its fields and relations: ${[...names].join(', ')}.`);
  return { reason: `${objectType} has no field '${name.slice(0, 100)}'.`, fix };
}

function addNested({ nested }: Node, name: string, keys: readonly string[]): void {
  nested.set(name, new Set([...(nested.get(name) ?? []), ...keys]));
}

function selectionOf({ type, fields, far, nested }: Node, alsoWanted: Iterable<string> = []): Selection {
  const more = [...alsoWanted].filter((name) => type.fields.some((field) => field.name === name));
  const own = [...new Set([...fields, ...more])];
  const include = [...far].map(([{ name, typeField }, nodes]) => {
    const byType = [...nodes].map(([target, node]) => [target, selectionOf(node, nested.get(name))] as const);
    return [name, typeField ? Object.fromEntries(byType) : byType[0]?.[1]];
  });
  return { fields: own.length > 0 ? own : ['id'], ...(include.length > 0 && { include: Object.fromEntries(include) }) };
}
