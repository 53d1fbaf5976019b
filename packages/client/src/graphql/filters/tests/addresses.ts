import type { Words } from '../../quirks.js';
import { type Network, networkOf, parseNetwork, spell } from '../network.js';
import { itemsOf } from '../tree.js';
import type { Test } from './test.js';

/** A test that holds for the first item for which `judge` does. */
function anyItem(judge: (network: Network | undefined, text: string) => Words | boolean | undefined): Test {
  return (condition) => {
    for (const value of itemsOf(condition)) {
      if (typeof value !== 'string') continue;
      const verdict = judge(parseNetwork(value), value);
      if (verdict) return { value, ...(verdict !== true && verdict) };
    }
    return false;
  };
}

export const badNetwork: Test = anyItem((network) => !network);

export const isAddress: Test = anyItem((network, text) => network !== undefined && !text.endsWith('::'));

export const lacksMask: Test = anyItem(
  (network) => network && network.mask === undefined && { host: spell(network.host) },
);

export const hasHostBits: Test = anyItem((parsed) => {
  const network = parsed && networkOf(parsed);
  return network !== undefined && network !== `${spell((parsed as Network).host)}/${parsed?.mask}` && { network };
});

/** Only a slash shows that the address is whole: "2001:db8::0" may be the start of a longer one. */
export const uncommonSpelling: Test = anyItem((_network, text) => {
  const [address = '', mask] = text.split('/');
  const host = parseNetwork(address)?.host;
  if (host?.kind() !== 'ipv6' || mask === undefined || address.includes('.')) return false;
  return spell(host) !== address.toLowerCase() && { spelling: `${spell(host)}/${mask}` };
});
