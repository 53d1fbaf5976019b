import type { LiveClient, Product } from 'netbox-ts/live';

/** A word that ends this many labels, as `role` does on NetBox, could mean any of them. */
const VAGUE = 3;

/** The label for a word such as `device`, `ip` or `prefixes`. Any other word stays, for the client to take or refuse. */
export function typeNamed(word: string, client: Pick<LiveClient, 'objectTypes'>, { shortTypes }: Product): string {
  if (!/^[a-z _-]{1,60}$/i.test(word)) return word;
  const plain = word.toLowerCase().replace(/[ _-]/g, '');
  const labels = client.objectTypes();
  const labelOf = (name: string): string | undefined => {
    const alike = labels.filter((label) => label.endsWith(name));
    const [label, other] = alike.filter((each) => each.endsWith(`.${name}`));
    return shortTypes.get(name) ?? (other || alike.length >= VAGUE ? undefined : label);
  };
  const singulars = [plain, plain.replace(/s$/, ''), plain.replace(/es$/, ''), plain.replace(/ies$/, 'y')];
  return singulars.map(labelOf).find(Boolean) ?? word;
}
