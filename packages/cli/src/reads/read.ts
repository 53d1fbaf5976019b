import { checkInput } from '@netbox-ts/shared/input-limits';
import { sourcesOf, takingAdvice } from '@netbox-ts/shared/reword';
import type { Command } from 'commander';
import { connect, type LiveClient, NetBoxError, PRODUCT } from 'netbox-ts/live';
import { parseComparisons } from '../arguments/comparisons.js';
import { parseObject } from '../arguments/json.js';
import { cacheFolder, catalogFiles } from '../catalog-cache.js';
import { connectionOf } from '../connection.js';
import type { Format } from '../output/format.js';
import { Output } from '../output/output.js';
import { OutputClosed, type Streams } from '../output/streams.js';
import { adviceText, type Dialect, errorText } from './wording.js';

/** What a command that reads from NetBox works with. */
export interface Read {
  readonly netbox: LiveClient;
  readonly output: Output;
  /** Aborts when the command ends, however it ends. */
  readonly signal: AbortSignal;
  /** The client's conditions for these `key=value` words and for `--filters`. */
  filters(type: string, words: readonly string[]): Promise<Record<string, unknown>>;
  warn(warning: string): void;
  warnOf(answer: { warnings: readonly string[] }): void;
}

interface Flags {
  filters?: string[];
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
  const { filters = [], format, refresh, showSecrets } = command.opts<Flags>();
  const output = new Output(streams, format);
  const ended = new AbortController();
  const { signal } = ended;
  let netbox: LiveClient | undefined;
  try {
    const fromJson = filters.map((text) => parseObject('--filters', text, EXAMPLE));
    const { onProgress: _, ...connection } = connectionOf(command);
    const files = catalogFiles(cacheFolder);
    async function get(key: string): Promise<string | undefined> {
      // The server takes many seconds to write its schema, so a miss says what the wait is for.
      output.progress.say(`Loading ${PRODUCT.name}'s schema, which is then kept for a week`);
      return refresh ? undefined : files.get(key);
    }
    const catalogCache = { ...files, get };
    // Each command prints its own warnings, in the shell's words.
    netbox = await connect({ ...connection, redactSecrets: !showSecrets, catalogCache, onWarning() {} });
    output.progress.say(`Asking ${PRODUCT.name}`);
    const { conditions } = netbox;
    const warn = takingAdvice((warning) => output.say(`warning: ${adviceText(warning)}`));
    await work({
      netbox,
      output,
      signal,
      warn,
      warnOf: ({ warnings }) => sourcesOf(warnings).forEach(warn),
      async filters(type, words) {
        const comparisons = parseComparisons(words);
        checkInput(Object.fromEntries(comparisons.map(({ key, values }) => [key, values])));
        return conditions(type, { comparisons, filters: fromJson, signal });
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
