import fc from 'fast-check';

type Id = number | string;

/** What a property test knows of one object type, without asking the client. */
export interface Shape {
  /** Conditions that the server answers in a single read. */
  leaves: object[];
  /** By name: the far type, and the ids that each near row is linked with. */
  relations: Record<string, { far: string; toMany?: true; keyed?: true; linked(id: Id): Id[] }>;
  /** Its conditions have no negation, which in a tree is not about the same rows as a positive match. */
  positive?: true;
}

export interface World {
  shapes: Record<string, Shape>;
  /** The ids that one plain read gives. */
  read(type: string, filters: object): Promise<Id[]>;
}

/** Random conditions on a type, nested up to `depth` levels. */
export function conditions(world: World, type: string, depth: number): fc.Arbitrary<Record<string, unknown>> {
  const { leaves, relations, positive } = world.shapes[type];
  const leaf = fc.constantFrom(...leaves);
  const inner = (far: string) => fc.constant(0).chain(() => conditions(world, far, depth - 1));
  const nested = [
    fc.array(inner(type), { maxLength: 3 }).map((OR) => ({ OR })),
    fc.array(inner(type), { maxLength: 3 }).map((AND) => ({ AND })),
    ...(positive ? [] : [inner(type).map((NOT) => ({ NOT }))]),
    ...Object.entries(relations).map(([name, { far, toMany, keyed }]) =>
      fc.tuple(inner(far), fc.constantFrom('some', 'none')).map(([filters, word]) => {
        return { [name]: toMany ? { [word]: filters } : keyed ? { [far]: filters } : filters };
      }),
    ),
  ];
  const part =
    depth > 0 ? fc.oneof({ arbitrary: leaf, weight: 2 }, { arbitrary: fc.oneof(...nested), weight: 3 }) : leaf;
  return fc
    .array(part, { minLength: depth > 1 ? 1 : 0, maxLength: 2, size: 'max' })
    .map((parts) => Object.assign({}, ...parts));
}

/** The ids that meet the conditions, by set arithmetic on reads of one filter each. */
export async function meaning(world: World, type: string, filters: Record<string, unknown>): Promise<Id[]> {
  const all = await world.read(type, {});
  const keptBy = async (key: string, value): Promise<(id: Id) => boolean> => {
    if (key === 'OR' || key === 'AND') {
      const sets = await Promise.all(value.map((each) => meaning(world, type, each)));
      return (id) => sets[key === 'OR' ? 'some' : 'every']((set) => set.includes(id));
    }
    if (key === 'NOT') return meaning(world, type, value).then((ids) => (id) => !ids.includes(id));
    const relation = typeof value === 'object' && !Array.isArray(value) && world.shapes[type].relations[key];
    if (!relation) return world.read(type, { [key]: value }).then((ids) => (id) => ids.includes(id));
    const { far, toMany, keyed, linked } = relation;
    const farIds = await meaning(world, far, toMany ? (value.some ?? value.none) : keyed ? value[far] : value);
    return (id) => linked(id).some((other) => farIds.includes(other)) !== Boolean(toMany && value.none);
  };
  const tests = await Promise.all(Object.entries(filters).map(([key, value]) => keptBy(key, value)));
  return all.filter((id) => tests.every((keeps) => keeps(id)));
}
