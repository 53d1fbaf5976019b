import { type FilterRule, isNegated, type TypeModel } from '@netbox-ts/catalog';
import type { Row, World } from './world.js';

export type Value = string | number | boolean;

/** What each row holds for a filter, where the row itself shows it. */
export type Held = Map<unknown, Value[]>;

/** These match by a rule of their own, not by comparing the field of the same name. */
const OWN_RULES = new Set(['network', 'addressOrNetwork', 'uuid']);

export async function heldValues(world: World, type: TypeModel, rule: FilterRule): Promise<Held | undefined> {
  const stem = rule.base.replace(/_(after|before)$/, '');
  const name = [stem, stem.replace(/_id$/, ''), `${stem.replace(/_id$/, '')}s`].find((field) => type.fields.has(field));
  const isFlagForData = rule.kind === 'boolean' && type.fields.get(name ?? '')?.kind !== 'boolean';
  const rows = await world.rows(type.label);
  if (/^(port|protocol)$/.test(stem) && type.fields.has('port_mappings'))
    return new Map(rows.map((row) => [row.id, mappedValues(row.port_mappings as string[], stem)]));
  if (!name || isFlagForData || rows.some((row) => !(name in row))) return undefined;
  const { target } = rule;
  const targets = target ? await world.rows(target.type) : [];
  const plain = (value: unknown): Value[] => {
    if (value === null || value === undefined || value === '') return [];
    if (Array.isArray(value)) return value.flatMap(plain);
    // A config context lists its tags by slug.
    if (target && typeof value === 'string' && name === 'tags')
      return plain(targets.find(({ slug }) => slug === value));
    // A port's mapping names the port at its other side by id.
    const id =
      typeof value === 'object'
        ? ((value as Row).id ?? (value as Row).value ?? (value as Row)[stem.replace(/_id$/, '')])
        : value;
    if (!target || target.by === 'id') return id === undefined || id === '' || id === null ? [] : [id as Value];
    const found = targets.find((row) => row.id === id)?.[target.by];
    return found === null || found === undefined ? [] : [found as Value];
  };
  return new Map(rows.map((row) => [row.id, plain(row[name])]));
}

/** From 4.7 a service holds pairs such as `tcp/53`, and its `protocol` and `ports` are null when protocols mix. */
function mappedValues(mappings: string[], part: string): Value[] {
  return mappings
    .map((pair) => pair.split('/'))
    .map(([protocol = '', port]) => (part === 'port' ? Number(port) : protocol));
}

/** The ids that a filter must return, worked out from the rows; undefined where they cannot tell. */
export function predict(held: Held, base: FilterRule, rule: FilterRule, value: Value): Set<unknown> | undefined {
  if (OWN_RULES.has(base.kind) && rule.lookup !== 'empty' && rule.base !== 'request_id') return undefined;
  const negated = isNegated(rule.lookup);
  const period = { after: 'gte', before: 'lte' }[/_(after|before)$/.exec(rule.key)?.[1] ?? ''];
  const lookup = period ?? (negated ? rule.lookup.slice(1) : rule.lookup);
  const matches = (values: Value[]): boolean => {
    if (lookup === 'empty') return (values.length === 0) === value;
    return value === 'null' ? values.length === 0 : values.some((own) => compare(base, lookup, own, value));
  };
  return new Set([...held].flatMap(([id, values]) => (matches(values) === negated ? [] : [id])));
}

function compare({ kind }: FilterRule, lookup: string, own: Value, given: Value): boolean {
  const [a, b] = [String(own).toLowerCase(), String(given).toLowerCase()];
  const order =
    kind === 'datetime'
      ? microseconds(own) - microseconds(given)
      : kind === 'date' || /^\d\d:\d\d:/.test(a)
        ? a.localeCompare(b)
        : Number(own) - Number(given);
  const tests: Record<string, () => boolean> = {
    ie: () => a === b,
    ic: () => a.includes(b),
    isw: () => a.startsWith(b),
    iew: () => a.endsWith(b),
    regex: () => new RegExp(String(given)).test(kind === 'mac' || kind === 'wwn' ? a : String(own)),
    iregex: () => new RegExp(String(given), 'i').test(a),
    gt: () => order > 0,
    gte: () => order >= 0,
    lt: () => order < 0,
    lte: () => order <= 0,
  };
  return tests[lookup]?.() ?? (kind === 'decimal' ? order === 0 : String(own) === String(given));
}

function microseconds(instant: Value): number {
  return Date.parse(String(instant)) * 1000 + Number(/\.\d{3}(\d{3})/.exec(String(instant))?.[1] ?? 0);
}
