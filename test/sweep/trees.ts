import type { Row, World } from './world.js';

/** The rows of a type that have children. */
export async function branches(world: World, label: string): Promise<Row[]> {
  if (!world.model.type(label)?.filters.has('parent_id')) return [];
  const nodes = await world.rows(label);
  if (nodes.every((node) => 'parent' in node)) {
    const parentIds = nodes.map(({ parent }) => (parent as Row | null)?.id);
    return nodes.filter(({ id }) => parentIds.includes(id));
  }
  // Module bays are a tree whose rows do not show their parents.
  const counts = await Promise.all(nodes.map(({ id }) => world.client.count(label, { filters: { parent_id: id } })));
  return nodes.filter((_, at) => counts[at] !== 0);
}
