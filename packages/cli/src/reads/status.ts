import type { Read } from './read.js';

export async function status({ netbox, product, output, signal }: Read): Promise<void> {
  const answer = { product: product.name, ...(await netbox.status({ signal })) };
  if (!output.isFlat) return output.value(answer);
  // The long list of Django's own applications is left to JSON.
  const { installedApps: _, ...shown } = answer;
  const rows = Object.entries(shown).map(([name, value]) => ({ name, value }));
  await output.rows(rows, { wrapped: ['value'] });
}
