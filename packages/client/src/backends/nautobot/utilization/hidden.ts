import { spanOfHost, spanOfPrefix } from '../../../base/address-spans.js';
import { spellAddress } from '../../../base/addresses.js';
import { type Interval, intervalsOutside } from '../../../base/intervals.js';
import { lasting, sampleOf } from '../../common/hidden/lasting.js';
import { hiddenRows } from '../../common/hidden/sight.js';
import { fetchRelated, rowsOf } from '../../common/related/target.js';
import { orIfFails } from '../../common/side-query.js';
import type { Reader as AnyReader } from '../../common/utilization/reader.js';
import { freeAddresses } from '../related/free.js';
import type { Executor } from '../session.js';
import {
  ADDRESS,
  type Contents,
  countsAddresses,
  countsChildren,
  PREFIX,
  type Prefix,
  RANGE,
  readContents,
} from './contents.js';
import { missesSome, seesAll } from './rights.js';

type Reader = AnyReader<Executor>;

/** Nautobot's default for its longest list, less the one that shows a cut. */
const MOST_LISTED = 999;

/** What one of Nautobot's lists of free places shows to be in use. The lists take no notice of rights. */
interface Taken {
  readonly places: readonly Interval[];
  readonly isWhole: boolean;
}

/** One kind of row that fills a prefix, and the list that shows it. */
interface Witness {
  readonly label: typeof PREFIX | typeof ADDRESS;
  /** The types whose rows the list shows. */
  readonly shows: readonly string[];
  counts(prefix: Prefix): boolean;
  read(reader: Reader, prefix: Prefix): Promise<Taken>;
  /** The places that the token knows the list to leave out. */
  known(contents: Contents): Interval[];
}

const WITNESSES: readonly Witness[] = [
  {
    label: PREFIX,
    shows: [PREFIX],
    counts: countsChildren,
    async read({ executor, type }, prefix) {
      const target = { executor, type, id: prefix.id, action: 'available-prefixes' };
      const free = rowsOf(target, await fetchRelated(target)).map((row) => spanOfPrefix(row.prefix));
      return { places: intervalsOutside(free, prefix), isWhole: true };
    },
    known: (contents) => contents.taken(),
  },
  {
    label: ADDRESS,
    shows: [ADDRESS, RANGE],
    counts: countsAddresses,
    async read({ executor, type }, { id, family, first, last, type: kind }) {
      const { results, truncated } = await freeAddresses({ executor, type, id, action: 'available-ips' }, MOST_LISTED);
      const free = results.map(({ address }) => spanOfHost(address));
      const margin = family === 4 && kind !== 'pool' && last - first > 1n ? 1n : 0n;
      const told = { first: first + margin, last: (truncated ? free.at(-1)?.last : undefined) ?? last - margin };
      return { places: intervalsOutside(free, told), isWhole: !truncated };
    },
    known: (contents) => [...contents.taken(), ...contents.exclusive()],
  },
];

/**
 * Fails if a row that the token does not see would change a figure. The lists that show it cost a request for each
 * prefix. So a sample is checked, and the others only if the token proves to have constraints.
 */
export async function checkPrefixes(
  reader: Reader,
  unfilled: readonly Prefix[],
  contentsOf: (prefix: Prefix) => Contents,
): Promise<void> {
  for (const witness of WITNESSES) {
    const prefixes = unfilled.filter(witness.counts);
    const labels = witness.shows.filter((label) => prefixes.length > 0 && reader.type.model.type(label));
    if ((await Promise.all(labels.map((label) => seesAll(reader, label)))).every(Boolean)) continue;

    /** Gives the prefixes whose lists were cut. */
    const check = async (batch: readonly Prefix[]): Promise<Prefix[]> => {
      const lists = await Promise.all(batch.map((prefix) => takenIn(reader, witness, prefix)));
      for (const [at, prefix] of batch.entries())
        if (gapIn(witness, lists[at] as Taken, contentsOf(prefix)))
          await failIfLasting(reader, witness, prefix, labels);
      return batch.filter((_prefix, at) => !lists[at]?.isWhole);
    };
    const sample = sampleOf(prefixes);
    let [cut] = await check(sample);
    const others = prefixes.filter((prefix) => !sample.includes(prefix));
    if ((!cut && others.length === 0) || !(await missesSome(reader, witness.label))) continue;

    // In small batches, so that the first hidden row ends the work.
    while (!cut && others.length > 0)
      [cut] = await check(others.splice(0, reader.executor.backend.transport.concurrency));
    if (cut) {
      const finding = `Constraints hide rows of ${witness.label} from the token, and Nautobot does not tell if any lie in ${cut.display}.`;
      throw hiddenRows(witness.label, finding);
    }
  }
}

/** A prefix that has been deleted holds nothing. */
function takenIn(reader: Reader, witness: Witness, prefix: Prefix): Promise<Taken> {
  return orIfFails(witness.read(reader, prefix), { places: [], isWhole: true }, ['not_found']);
}

function gapIn(witness: Witness, { places }: Taken, contents: Contents): Interval | undefined {
  const known = witness.known(contents);
  return places.flatMap((place) => intervalsOutside(known, place))[0];
}

async function failIfLasting(
  reader: Reader,
  witness: Witness,
  prefix: Prefix,
  labels: readonly string[],
): Promise<void> {
  let gap: Interval | undefined;
  await lasting([prefix], async (suspects, inTurn) => {
    const [taken, contentsOf] = await inTurn(
      () => takenIn(reader, witness, prefix),
      () => readContents(reader, suspects),
    );
    gap = gapIn(witness, taken, contentsOf(prefix));
    return gap ? suspects : [];
  });
  if (!gap) return;
  const address = spellAddress({ family: prefix.family, value: gap.first, length: undefined });
  throw hiddenRows(
    labels.join(' and '),
    `The utilization of ${prefix.display} would be too low: ${address} is in use, and the token sees nothing there.`,
  );
}
