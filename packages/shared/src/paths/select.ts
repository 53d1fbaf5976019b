import { nearestAdvice } from '@netbox-ts/client/base/nearest';
import { type Issue, NetBoxError, type RelationDescription, type TypeDescription } from 'netbox-ts/core/public';
import type { Column, Step } from './column.js';

/** The client's `describe`, or a cache in front of it. */
export type Describe = (objectType: string) => Promise<TypeDescription>;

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
type Refusal = Omit<Issue, 'key'>;

const REFERENCE = ['id', 'url', 'display', 'name'];
const MOST_NAMES = 24;
const MOST_ISSUES = 10;

/**
 * Turns dotted paths into the client's `fields` and `include`. `valuesAt` takes the columns' values out of the rows.
 *
 * @example
 * const { options, columns } = await selectPaths(describe, 'dcim.device', ['name', 'site.region.name']);
 * const { rows } = valuesAt(await netbox.getAll('dcim.device', options), columns);
 */
export async function selectPaths(
  describe: Describe,
  objectType: string,
  paths: readonly string[],
): Promise<{ options: Selection; columns: Column[] }> {
  const described = new Map<string, TypeDescription>();
  async function nodeOf(name: string): Promise<Node> {
    const type = described.get(name) ?? (await describe(name));
    described.set(name, type);
    return { type, fields: new Set(), far: new Map(), nested: new Map() };
  }
  const root = await nodeOf(objectType);
  const columns: Column[] = [];
  const issues: Issue[] = [];
  for (const path of new Set(paths)) {
    const names = path.split('.');
    const found =
      names.length > MOST_NAMES || names.includes('')
        ? { reason: `It is not a path of up to ${MOST_NAMES} names.`, fix: 'Write it like site.region.name.' }
        : await follow(root, names, nodeOf);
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

async function follow(
  node: Node,
  [name = '', ...rest]: readonly string[],
  nodeOf: (type: string) => Promise<Node>,
): Promise<Found | Refusal> {
  if (name === 'custom_fields' && rest[0]) return follow(node, [`cf_${rest[0]}`, ...rest.slice(1)], nodeOf);
  const relation = node.type.relations.find((each) => each.name === name);
  if (!relation) return inOwnField(node, name, rest);

  const { typeField, targets, toMany } = relation;
  const target = typeField ? targets.find((each) => each === rest.slice(0, 2).join('.')) : targets[0];
  const further = typeField && target ? rest.slice(2) : rest;
  const isInRow = name.startsWith('cf_') || node.type.fields.some((field) => field.name === name);
  // The row's own nested object needs no second read, and no right to view the far type.
  const isEnough = typeField ? !target : further.length === 0 || ['id', 'display'].includes(further.join('.'));
  if (isInRow && isEnough) {
    addNested(node, name, rest.length > 0 ? rest.slice(0, 1) : REFERENCE);
    const advice = `For more than NetBox nests there, name the type: ${name}.TYPE.${rest.join('.')}, with a TYPE from ${typeField}.`;
    return { ...inOwnField(node, name, rest), ...(typeField && { advice }) };
  }
  if (!target) return { reason: `${name} leads to several types.`, fix: `Name one, as in ${name}.${targets[0]}.id.` };

  const nodes = node.far.get(relation) ?? new Map<string, Node>();
  const far = nodes.get(target) ?? (await nodeOf(target));
  node.far.set(relation, nodes.set(target, far));
  if (typeField) node.fields.add(typeField);
  const step = { key: name, only: typeField ? { typeField, target } : undefined };
  if (further.length === 0) {
    addNested(node, name, REFERENCE);
    return { steps: [step], field: { kind: toMany ? 'list' : 'object', target } };
  }
  const found = await follow(far, further, nodeOf);
  if ('reason' in found) return found;
  return { ...found, steps: [step, ...found.steps], namesAfterList: toMany ? further.length : found.namesAfterList };
}

function inOwnField({ type, fields }: Node, name: string, rest: readonly string[]): Found | Refusal {
  const inner = rest.map((key): Step => ({ key, isUnchecked: true }));
  const field = type.fields.find((each) => each.name === name);
  if (!field) {
    if (!name.startsWith('cf_') || !type.fields.some((each) => each.name === 'custom_fields'))
      return unknown(type, name);
    // A token may see a custom field's values without its definition, so the rows decide whether it exists.
    const key = name.slice('cf_'.length);
    const isChoice = type.customFields.some((each) => each.name === key && each.type.endsWith('select'));
    fields.add('custom_fields');
    return {
      steps: [{ key: 'custom_fields' }, { key, isUnchecked: true }, ...inner],
      field: { kind: isChoice && rest.length === 0 ? 'choice' : 'json' },
    };
  }
  fields.add(name);
  if (rest.length === 0) return { steps: [{ key: name }], field };
  const parts = field.kind === 'choice' ? ['value', 'label'] : [];
  if (!['object', 'list', 'json'].includes(field.kind) && !parts.includes(rest.join('.'))) {
    const forms = [name, ...parts.map((part) => `${name}.${part}`)];
    return { reason: `${name} has no such part.`, fix: `Use ${forms.join(' or ')}.` };
  }
  return {
    steps: [{ key: name }, ...inner],
    field: { kind: 'json' },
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
