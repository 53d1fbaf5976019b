import { type Address, hostOf, networkOf, parseAddress, spellAddress } from '../../../../base/addresses.js';
import type { Words } from '../../quirks.js';
import { itemsOf } from '../tree.js';
import type { Detector } from './detector.js';

/** A test that holds for the first item for which `judge` does. */
function anyItem(judge: (network: Address | undefined, text: string) => Words | boolean | undefined): Detector {
  return (condition) => {
    for (const value of itemsOf(condition)) {
      if (typeof value !== 'string') continue;
      const verdict = judge(parseAddress(value), value);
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
