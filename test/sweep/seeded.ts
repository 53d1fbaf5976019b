import { createHash } from 'node:crypto';

/** A number from 0 up to 1 that depends only on the text, so that every run makes the same choices. */
export function lot(text: string): number {
  return createHash('sha256').update(`netbox-ts${text}`).digest().readUInt32BE() / 2 ** 32;
}

export function drawn<Item extends { key: string }>(items: readonly Item[], count: number, seed: string): Item[] {
  return items
    .map((item) => ({ item, place: lot(`${seed} ${item.key}`) }))
    .sort((a, b) => a.place - b.place)
    .slice(0, count)
    .map(({ item }) => item);
}
