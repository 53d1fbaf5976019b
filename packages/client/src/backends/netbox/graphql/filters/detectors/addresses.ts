import { type Address, hostOf, networkOf, parseAddress, spellAddress } from '../../../../../base/addresses.js';
import type { Words } from '../../quirks.js';
import type { Condition } from '../condition.js';
import { itemsOf } from '../tree.js';
import type { Detector } from './detector.js';

/** Several quirks look at one list, and parsing is the costly part. */
const parsedItems = new WeakMap<Condition, (readonly [string, Address | undefined])[]>();

/** A detector that reports the first item for which `judge` holds. */
function anyItem(judge: (network: Address | undefined, text: string) => Words | boolean | undefined): Detector {
  return (condition) => {
    const texts = itemsOf(condition).filter((value) => typeof value === 'string');
    const items = parsedItems.get(condition) ?? texts.map((text) => [text, parseAddress(text)] as const);
    parsedItems.set(condition, items);
    for (const [value, parsed] of items) {
      const verdict = judge(parsed, value);
      if (verdict) return { value, ...(verdict !== true && verdict) };
    }
    return false;
  };
}

export const badNetwork: Detector = anyItem((network) => !network);

export const isAddress: Detector = anyItem((network, text) => network !== undefined && !text.endsWith('::'));

export const lacksMask: Detector = anyItem(
  (network) => network && network.length === undefined && { host: spellAddress(network) },
);

export const hasHostBits: Detector = anyItem((parsed, text) => {
  const network = parsed && networkOf(parsed);
  if (!network || network.value === parsed.value) return false;
  return { network: `${spellAddress(hostOf(network))}/${text.trim().split('/')[1]}` };
});

/** Only a slash shows that the address is whole: "2001:db8::0" may be the start of a longer one. */
export const uncommonSpelling: Detector = anyItem((_network, text) => {
  const [address = '', mask] = text.split('/');
  const host = parseAddress(address);
  if (host?.family !== 6 || mask === undefined || address.includes('.')) return false;
  return spellAddress(host) !== address.toLowerCase() && { spelling: `${spellAddress(host)}/${mask}` };
});
