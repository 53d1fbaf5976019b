import { type FieldKind, farLabel, type Link, type Refusal, type TypeModel } from '@netbox-ts/catalog';
import { type Address, hostOf, networkOf, parseAddress, spellAddress } from '../base/addresses.js';
import { nearestAdvice } from '../base/nearest.js';
import { isRecord, type Row } from '../base/records.js';
import { show } from '../base/show.js';
import { limitIssue } from './limits.js';
import { farType, linkFields } from './relations.js';
import type { Scope } from './scope.js';

/** A value that each row has one of: a field of its own, or of a row that to-one relations lead to. */
export interface Path {
  readonly text: string;
  readonly steps: readonly Step[];
  readonly field: string;
  /** The name in `custom_fields`. */
  readonly custom?: string | undefined;
  readonly part?: Part | undefined;
  /** The type that has the field. */
  readonly owner: TypeModel;
}

/** A relation on the way. One to several types is followed only to the type `target`, which the row names in `typeField`. */
export interface Step {
  readonly name: string;
  readonly typeField?: string | undefined;
  readonly target?: string;
}

/** A piece of a field's value. */
export type Part = 'value' | 'label' | 'id' | 'day' | 'host' | 'network';

const ADDRESS_FIELDS = ['address', 'prefix', 'start_address', 'end_address'];
const MOST_PATHS = 50;

/** What each option wants of its paths. */
const USES = {
  by: undefined,
  sum: ['number'],
  min: ['number', 'date', 'datetime'],
  max: ['number', 'date', 'datetime'],
} as const;
export type Use = keyof typeof USES;

const CUSTOM_KINDS: Readonly<Record<string, FieldKind>> = {
  integer: 'number',
  decimal: 'number',
  date: 'date',
  datetime: 'datetime',
  multiselect: 'list',
  multiobject: 'list',
  json: 'json',
};

/** Checks the dotted paths of one option of `groupBy`, without I/O. Problems go to the scope. */
export function checkPaths(type: TypeModel, given: unknown, use: Use, scope: Scope): Path[] {
  if (given === undefined) return [];
  if (!Array.isArray(given) || given.length > MOST_PATHS || !given.every((path) => typeof path === 'string')) {
    scope.add('', {
      key: use,
      reason: `${show(given)} is not a list of up to ${MOST_PATHS} paths.`,
      fix: "Give one such as ['site.name'].",
    });
    return [];
  }
  return [...new Set<string>(given)].flatMap((text) => {
    const names = text.split('.', scope.limits.maxDepth + 2);
    if (names.length > scope.limits.maxDepth) {
      scope.add('', limitIssue('maxDepth', `A path in ${use} is too long`, scope.limits, 'Shorten it'));
      return [];
    }
    const found = scope.isFull ? undefined : pathOf(type, names, [], scope);
    if (!found) return [];
    const wanted: readonly string[] | undefined = USES[use];
    if ('reason' in found) scope.add('', { key: use, reason: `${show(text)}: ${found.reason}`, fix: found.fix });
    else if (wanted && !wanted.includes(found.kind)) {
      scope.add('', {
        key: use,
        reason: `${show(text)} is not a ${wanted.join(' or ')}.`,
        fix: 'To count its values, put it in by.',
      });
    } else return { text, ...found.path };
    return [];
  });
}

type Found = { path: Omit<Path, 'text'>; kind: FieldKind } | Refusal | undefined;

/** Nothing where a custom field must be looked up first. */
function pathOf(type: TypeModel, [name = '', ...rest]: readonly string[], steps: readonly Step[], scope: Scope): Found {
  if (name === 'custom_fields' && rest[0]) return pathOf(type, [`cf_${rest[0]}`, ...rest.slice(1)], steps, scope);
  const relation = scope.relationsOf(type).get(name);
  if (relation?.toMany) {
    const far = farLabel(relation, relation.links[0] as Link);
    return {
      reason: `${name} leads to many rows, so a row has no one value.`,
      fix: relation.direction === 'backward' ? `Group ${far} instead.` : `Count each with a filter on ${name}.`,
    };
  }
  if (relation?.typeField) {
    const link = relation.links.find(({ target }) => target === rest.slice(0, 2).join('.'));
    if (link && rest.length > 2)
      return pathOf(
        farType(type, relation, link),
        rest.slice(2),
        [...steps, { name, typeField: link.typeField, target: link.target }],
        scope,
      );
    const example = `${name}.${relation.links[0]?.target}.name`;
    return {
      reason: `${name} leads to several types.`,
      fix: `Name one, as in ${example}, or use ${linkFields(relation.links[0] as Link).join(' and ')}.`,
    };
  }
  if (relation) {
    const link = relation.links[0] as Link;
    // The id is in the row itself, so the far row need not be read.
    if (rest.length === 0 || rest.join() === 'id')
      return { path: { owner: type, steps, field: link.field, custom: link.custom, part: 'id' }, kind: 'object' };
    return pathOf(farType(type, relation, link), rest, [...steps, { name }], scope);
  }
  const custom = scope.facts?.customFields.find(
    (field) => `cf_${field.name}` === name && field.objectTypes.includes(type.label),
  );
  const kind = custom
    ? (CUSTOM_KINDS[custom.type] ?? (custom.type === 'select' ? 'choice' : 'text'))
    : type.fields.get(name)?.kind;
  if (!kind) {
    if (scope.defers(type, name, '')) return undefined;
    const names = [...type.fields.keys()];
    return {
      reason: `${type.label} has no field ${show(name)}.`,
      fix: nearestAdvice(name, names, 'fields', `Its fields: ${names.join(', ')}.`),
    };
  }
  if (kind === 'list' || kind === 'json' || kind === 'object')
    return { reason: `${name} holds several values.`, fix: 'Name a field that holds one.' };
  const parts: Part[] =
    kind === 'choice'
      ? ['value', 'label']
      : kind === 'datetime'
        ? ['day']
        : type.label.startsWith('ipam.') && ADDRESS_FIELDS.includes(name)
          ? ['host', 'network']
          : [];
  const part = parts.find((each) => each === rest.join('.'));
  if (rest.length > 0 && !part)
    return {
      reason: `${name} has no such part.`,
      fix: `Use ${[name, ...parts.map((each) => `${name}.${each}`)].join(' or ')}.`,
    };
  const path = {
    owner: type,
    steps,
    field: custom ? 'custom_fields' : name,
    custom: custom?.name,
    part: part ?? (kind === 'choice' ? 'value' : undefined),
  } as const;
  return { path, kind: part === 'day' ? 'date' : kind };
}

/** The `fields` and `include` that read the paths, and nothing else. */
export function shapeOf(paths: readonly Path[], depth = 0): { fields: string[]; include: Row } {
  const fields = paths.flatMap(({ steps, field }) => (steps[depth] ? (steps[depth].typeField ?? []) : field));
  const include: Record<string, Row> = {};
  const next = paths.flatMap(({ steps }) => steps[depth] ?? []);
  // Paths share steps, and following a step once for each of them would multiply at every depth.
  for (const { name, target } of new Map(next.map((step) => [`${step.name} ${step.target}`, step])).values()) {
    const shape = shapeOf(
      paths.filter(({ steps }) => steps[depth]?.name === name && steps[depth].target === target),
      depth + 1,
    );
    include[name] = target ? { ...include[name], [target]: shape } : shape;
  }
  return { fields: [...new Set(['id', ...fields])], include };
}

/** A row's value at a path. Whatever is unset on the way gives null. */
export function valueAt(row: Row, { steps, field, custom, part }: Path): string | number | boolean | null {
  let at: Row | null | undefined = row;
  for (const { name, typeField, target } of steps)
    at = typeField && at?.[typeField] !== target ? null : (at?.[name] as Row | null);
  const value = custom ? (at?.[field] as Row | undefined)?.[custom] : at?.[field];
  if (value === null || value === undefined) return null;
  if (!part) return value as string | number | boolean;
  if (value === '') return null;
  if (part === 'day') return String(value).slice(0, 'YYYY-MM-DD'.length);
  if (part !== 'host' && part !== 'network')
    return (isRecord(value) ? (value[part] ?? null) : value) as string | number | null;
  const address = parseAddress(String(value)) as Address;
  return spellAddress(part === 'host' ? hostOf(address) : networkOf(address));
}

/** Warnings on figures that are exact, and do not mean what they seem to. */
export function amountWarnings(
  { by, sum, min, max }: Readonly<Record<Use, readonly Path[]>>,
  filters: readonly string[],
): string[] {
  const inUnits = [...sum, ...min, ...max].flatMap(({ text, owner, field, steps }) => {
    const units = owner.fields
      .get(field)
      ?.notes?.flatMap(({ when }) => (typeof when === 'object' && 'without' in when ? when.without : []));
    const unit = units?.find((name) => owner.fields.has(name) && field.includes(name.replace(/_unit$/, '')));
    const isApart =
      by.some((path) => path.owner.label === owner.label && path.field === unit) ||
      (steps.length === 0 && filters.includes(unit ?? ''));
    return unit && !isApart
      ? `${text}: The bare numbers are taken, whatever their unit. Put ${text.replace(/\w+$/, unit)} in by.`
      : [];
  });
  const inTrees = sum.flatMap(({ text, owner, field }) =>
    field.endsWith('_count') && owner.filters.has('ancestor_id')
      ? `${text}: A count in a tree can take in its descendants, which a sum then has twice. Count the rows themselves.`
      : [],
  );
  return [...new Set([...inUnits, ...inTrees])];
}
