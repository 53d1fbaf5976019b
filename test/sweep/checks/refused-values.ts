import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import { hasCode, type Ids, type Judgement, type Trial, unprovable } from '../finding.js';
import type { Value } from '../oracle.js';
import type { Probe } from '../probe.js';
import { rawFailure } from '../raw.js';
import { drawn } from '../seeded.js';
import type { Subject } from '../subject.js';

interface BadValue {
  name: string;
  fits(rule: FilterRule, type: TypeModel): boolean;
  /** How many filters of each type get it; all that fit when absent. */
  sample?: number;
  /** The value, and the rows that whoever sends it means. */
  make(probe: Probe, rule: FilterRule): Promise<{ value: Value | Value[]; meant: Ids | undefined } | undefined>;
}

const unset = (value: string): BadValue['make'] =>
  async function make({ subject }, rule) {
    const meant = await subject.unset(rule.key);
    return meant?.size === 0 ? undefined : meant && { value, meant };
  };

const respelt = (spell: (value: string) => Value): BadValue['make'] =>
  async function make(probe, rule) {
    const [witness] = await probe.witnesses(rule);
    return witness && { value: spell(String(witness.value)), meant: witness.ids };
  };

const joined = (join: (values: Value[]) => Value | Value[]): BadValue['make'] =>
  async function make(probe, rule) {
    const [first, last] = await probe.witnesses(rule, 2);
    // NetBox keeps the last value, which is right by chance where that covers the first.
    if (!first || !last || [...first.ids].every((id) => last.ids.has(id))) return undefined;
    return { value: join([first.value, last.value]), meant: new Set([...first.ids, ...last.ids]) };
  };

function mayBeUnset({ key, kind }: FilterRule, { fields }: TypeModel): boolean {
  const field = fields.get(key) ?? fields.get(key.replace(/_id$/, ''));
  return (
    field !== undefined && !/^(created|last_updated)$/.test(key) && (field.nullable || /^(text|choice)$/.test(kind))
  );
}

const BAD_VALUES: BadValue[] = [
  { name: "'null'", fits: (rule, type) => !rule.takesNull && mayBeUnset(rule, type), make: unset('null') },
  { name: 'a blank', fits: ({ key }) => /^(description|tenant_id)$/.test(key), sample: 1, make: unset('') },
  {
    name: 'yes or no',
    fits: ({ kind }) => kind === 'boolean',
    sample: 1,
    make: respelt((value) => (value === 'true' ? 'yes' : 'no')),
  },
  {
    name: '1 or 0',
    fits: ({ kind }) => kind === 'boolean',
    sample: 1,
    make: respelt((value) => Number(value === 'true')),
  },
  { name: 'a list', fits: ({ list, kind }) => list === 'one' && kind !== 'boolean', make: joined((values) => values) },
  { name: 'commas', fits: ({ kind, list }) => kind === 'id' && list === 'any', sample: 1, make: joined(String) },
  { name: 'no mask', fits: ({ kind }) => kind === 'maskedAddress', make: respelt((text) => text.replace(/\/.*/, '')) },
  {
    name: 'host bits',
    fits: ({ kind }) => kind === 'prefix',
    make: respelt((text) => text.replace(/(\.0|::)\//, (_, end) => (end === '::' ? '::1/' : '.1/'))),
  },
  { name: '0', fits: ({ min }) => min !== undefined, make: async () => ({ value: 0, meant: new Set() }) },
  {
    name: 'a bare day',
    fits: ({ kind, key }) => kind === 'datetime' && !/_(after|before)$/.test(key),
    sample: 1,
    async make({ held = new Map() }) {
      const days = [...held].flatMap(([id, [instant]]) => (instant ? { id, day: String(instant).slice(0, 10) } : []));
      // A row at midnight is found by chance.
      const value = days.find(({ id }) => !/T00:00:00/.test(String(held.get(id))))?.day;
      return value ? { value, meant: new Set(days.filter(({ day }) => day === value).map(({ id }) => id)) } : undefined;
    },
  },
];

/** Each value that we refuse, sent raw, must not give the rows that it means. */
export function refusedValueTrials(subject: Subject): Trial[] {
  return BAD_VALUES.flatMap((bad) =>
    drawn(
      subject.bareRules.filter((rule) => bad.fits(rule, subject.type)),
      bad.sample ?? Infinity,
      `${subject.type.label} ${bad.name}`,
    ).map((rule) => ({ name: `${rule.key} given ${bad.name}`, run: () => judge(subject, rule, bad) })),
  );
}

async function judge(subject: Subject, rule: FilterRule, bad: BadValue): Promise<Judgement> {
  const probe = await subject.probe(rule);
  const made = await bad.make(probe, rule);
  if (!made) return unprovable('no rows that it would mean');
  const filters = { [rule.key]: made.value };
  const isRefused = await subject.read(filters).then(
    () => false,
    (error) => hasCode(error, 'refused') || Promise.reject(error),
  );
  if (!isRefused) return { verdict: 'wrong', detail: `${JSON.stringify(filters)} is not refused` };
  const failure = await rawFailure(subject, filters, made.meant);
  if (failure) return failure;
  if (made.meant?.size === probe.all.size) return unprovable('it means every row');
  const missed = made.value === 'null' ? missedByNull(subject, rule) : undefined;
  if (missed) return unprovable(`the data has no ${missed}`);
  return { verdict: 'needless', detail: `NetBox answers ${JSON.stringify(filters)} right` };
}

/** The rows that `'null'` would get wrong, where it is right only for want of them. The live tests make such rows. */
function missedByNull({ type }: Subject, { key, kind, target }: FilterRule): string | undefined {
  if (target && type.model.type(target.type)?.fields.get(target.by)?.nullable)
    return `related row without a ${target.by}`;
  if (key === 'mac_address') return 'interface whose MAC address is not its primary one';
  const holdsText =
    /^(text|choice)$/.test(kind) && type.model.catalog.types[type.label]?.filters[key]?.type === 'string';
  return holdsText ? 'row that holds an empty string' : undefined;
}
