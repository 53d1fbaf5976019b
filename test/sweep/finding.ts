import { NetBoxError } from 'netbox-ts/live';

/** `needless` is a read that we refuse and NetBox answers right. */
export const VERDICTS = ['proved', 'unprovable', 'ignored', 'crashing', 'wrong', 'needless'] as const;

export interface Judgement {
  verdict: (typeof VERDICTS)[number];
  /**
   * What a proof rests on: the very rows expected, some rows kept and some not, or an empty answer. For what we refuse,
   * it is how NetBox failed.
   */
  evidence?: 'exact' | 'partial' | 'empty' | 'silent' | 'rejected' | 'crashed' | 'ignored' | 'misread';
  detail?: string;
}

export interface Finding extends Judgement {
  check: string;
  /** The type and what was tried on it, such as `dcim.site name__ic`. */
  name: string;
}

/** One thing to try on a type. Listing trials sends nothing, so that a sample costs only what it runs. */
export interface Trial {
  name: string;
  run(): Promise<Judgement>;
}

export type Ids = Set<unknown>;

export function unprovable(detail: string): Judgement {
  return { verdict: 'unprovable', detail };
}

export function isSame(a: Ids, b: Ids): boolean {
  return a.size === b.size && [...a].every((id) => b.has(id));
}

export function compared(read: unknown, got: Ids, wanted: Ids, all: Ids): Judgement {
  if (isSame(got, wanted)) return { verdict: 'proved', evidence: got.size > 0 ? 'exact' : 'empty' };
  const detail = `${JSON.stringify(read)} gave [${[...got].slice(0, 12)}], not [${[...wanted].slice(0, 12)}]`;
  return { verdict: got.size === all.size ? 'ignored' : 'wrong', detail };
}

/** A read that fails is a finding. Any other failure, such as a lost connection, ends the sweep. */
export async function guarded(work: () => Promise<Judgement>): Promise<Judgement> {
  try {
    return await work();
  } catch (error) {
    if (!hasCode(error, 'server_error', 'bad_request', 'refused')) throw error;
    return { verdict: error.code === 'server_error' ? 'crashing' : 'wrong', detail: error.message };
  }
}

export function hasCode(error: unknown, ...codes: NetBoxError['code'][]): error is NetBoxError {
  return error instanceof NetBoxError && codes.includes(error.code);
}

export function isFault({ verdict }: Judgement): boolean {
  return verdict !== 'proved' && verdict !== 'unprovable';
}
