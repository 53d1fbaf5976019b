import { checkInput } from '@netbox-ts/shared/input-limits';
import { type Names, namesFor } from '@netbox-ts/shared/names';
import { sourcesOf, takingAdvice } from '@netbox-ts/shared/reword';
import { typeNamed } from '@netbox-ts/shared/type-names';
import type { Command } from 'commander';
import { type Comparison, connect, type LiveClient, loadProduct, NetBoxError, type Product } from 'netbox-ts/live';
import { parseComparisons } from '../arguments/comparisons.js';
import { parseObject } from '../arguments/json.js';
import { parseWhere } from '../arguments/where.js';
import { cacheFolder, catalogFiles } from '../catalog-cache.js';
import { connectionOf } from '../connection.js';
import type { Format } from '../output/format.js';
import { Output } from '../output/output.js';
import { OutputClosed, type Streams } from '../output/streams.js';
import { whereConditions } from './where.js';
import { adviceText, type Dialect, errorText } from './wording.js';

/** What a command that reads from the server works with. */
export interface Read {
  readonly netbox: LiveClient;
  readonly product: Product;
  /** Set where the server nests objects without their names. */
  readonly names: Names | undefined;
  readonly output: Output;
  /** Aborts when the command ends, however it ends. */
  readonly signal: AbortSignal;
  /** The client's conditions for these `key=value` words alone. */
  conditions(type: string, words: readonly string[]): Promise<Record<string, unknown>>;
  /** The same, with those of `--filters` and `--where`. */
  filters(type: string, words: readonly string[]): Promise<Record<string, unknown>>;
  /** The label for a type's short name, such as `device`. */
  typeNamed(word: string): string;
  warn(warning: string): void;
  warnOf(answer: { warnings: readonly string[] }): void;
}

interface Flags {
  filters?: string[];
  where?: string[];
  format?: Format;
  refresh?: boolean;
  showSecrets?: boolean;
}

const EXAMPLE = '{"OR": [{"status": "active"}, {"NOT": {"tenant": {}}}]}';

/** Connects, does a command's work, and puts any failure in the shell's words. */
export async function runRead(
  command: Command,
  streams: Streams,
  work: (read: Read) => Promise<void>,
  dialect: Dialect = 'arguments',
): Promise<void> {
  const { filters = [], where = [], format, refresh, showSecrets } = command.opts<Flags>();
  const output = new Output(streams, format);
  const ended = new AbortController();
  const { signal } = ended;
  let netbox: LiveClient | undefined;
  try {
    const fromJson = filters.map((text) => parseObject('--filters', text, EXAMPLE));
    const tests = where.map(parseWhere);
    const { onProgress: _, ...connection } = connectionOf(command);
    const files = catalogFiles(cacheFolder);
    async function get(key: string): Promise<string | undefined> {
      // The server takes many seconds to write its schema, so a miss says what the wait is for.
      output.progress.say("Loading the server's schema, which is then kept for a week");
      return refresh ? undefined : files.get(key);
    }
    const catalogCache = { ...files, get };
    // Each command prints its own warnings, in the shell's words.
    netbox = await connect({ ...connection, redactSecrets: !showSecrets, catalogCache, onWarning() {} });
    const client = netbox;
    const product = await loadProduct(client.product);
    output.standsFor = product.standsFor;
    output.progress.say(`Asking ${product.name}`);
    const warn = takingAdvice((warning) => output.say(`warning: ${adviceText(warning)}`));
    await work({
      netbox,
      product,
      names: namesFor(product, client, signal),
      output,
      signal,
      typeNamed: (word) => typeNamed(word, client, product),
      warn,
      warnOf: ({ warnings }) => sourcesOf(warnings).forEach(warn),
      conditions: async (type, words) => client.conditions(type, { comparisons: comparisonsOf(words), signal }),
      async filters(type, words) {
        const comparisons = comparisonsOf(words);
        const more = [...fromJson, ...(await whereConditions(client, type, tests, signal))];
        return client.conditions(type, { comparisons, filters: more, signal });
      },
    });
  } catch (error) {
    if (error instanceof OutputClosed) return;
    throw error instanceof NetBoxError ? new NetBoxError(error.code, errorText(error, dialect)) : error;
  } finally {
    output.progress.stop();
    ended.abort();
    await netbox?.close();
  }
}

function comparisonsOf(words: readonly string[]): Comparison[] {
  const comparisons = parseComparisons(words);
  checkInput(Object.fromEntries(comparisons.map(({ key, values }) => [key, values])));
  return comparisons;
}
