import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { NetBoxError, type WatchState } from 'netbox-ts/live';
import lockfile from 'proper-lockfile';
import writeAtomically from 'write-file-atomic';
import type { Row } from '../output/format.js';

/** The file is the client's state, with one more key for the events that may not have been printed. */
interface Saved {
  readonly state: WatchState;
  readonly unsent: readonly Row[];
}

export interface StateFile {
  /** Absent for a file that does not exist yet, or is empty. */
  readonly saved: Saved | undefined;
  save(saved: Saved): Promise<void>;
  close(): Promise<void>;
}

/** The lock of a run that was killed is taken over after this time, so the next run waits a little longer than that. */
const LOCK = { realpath: false, stale: 10_000, retries: { retries: 24, minTimeout: 500, factor: 1 } };

/** One run at a time has the file, since a slow one could otherwise save an old state over a newer. */
export async function openStateFile(path: string): Promise<StateFile> {
  const fail =
    (what: string) =>
    (error: NodeJS.ErrnoException): never => {
      const why = error.code === 'ELOCKED' ? 'Another watch is using it.' : error.message;
      throw new NetBoxError('invalid_config', `--state ${path} cannot be ${what}. ${why}`);
    };
  let loss: Error | undefined;
  const close = await lockfile.lock(path, { ...LOCK, onCompromised: (error) => (loss = error) }).catch(fail('used'));
  const saved = await read(path).catch(async (error) => {
    await close();
    return fail('read')(error);
  });
  return {
    saved,
    async save({ state, unsent }) {
      if (loss) fail('written')(loss);
      await writeAtomically(path, `${JSON.stringify({ ...state, unsent })}\n`, { mode: 0o600 }).catch(fail('written'));
    },
    close: async () => (loss ? undefined : close()),
  };
}

async function read(path: string): Promise<Saved | undefined> {
  const text = existsSync(path) ? new TextDecoder().decode(await readFile(path)) : '';
  if (text.trim() === '') return undefined;
  try {
    const { unsent = [], ...state } = JSON.parse(text);
    return { state, unsent: [...unsent] };
  } catch {
    // The parser's message would quote the file, which may be the wrong one and hold a secret.
    throw new Error('It is not the JSON, in UTF-8, that a watch saves. Name another file to start anew.');
  }
}
