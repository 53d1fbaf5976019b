import { checkSignal } from '../../../base/abort.js';
import { checkOptionKeys, integerIssues, refuse, typeIssues } from '../../../base/options.js';
import { isPlainObject, type Row } from '../../../base/records.js';
import type { Backend } from '../../../engine/backend.js';
import type { Transport } from '../../../http/types.js';
import { WHOLE_KEYS } from '../../../methods/lists.js';
import type { Watch } from '../../../methods/types/watch.js';
import { typeIn } from '../../../query/names.js';
import { digest, serverDigest } from '../digest.js';
import { HOUR } from '../instance.js';
import { WatchedRows } from './rows.js';
import { type Identity, savedIn, stateOf } from './state.js';
import { RunningWatch, wholeMoment } from './watch.js';
import { type Follow, Watched } from './watched.js';

/** The options that decide what the rows are. */
const QUERY_KEYS = ['filters', 'unchecked', 'fields', 'omit', 'brief', 'include', 'ordering', 'limit'];

/** What a product adds to a watch. Without it, every refresh is a whole read. */
export interface Tracking {
  readonly follow: Follow;
  /** The token's user, where the server tells. */
  user(signal: AbortSignal | undefined): Promise<unknown>;
}

type Session = Backend & { readonly transport: Transport };

export async function openWatch(
  session: Session,
  name: unknown,
  options: Row = {},
  tracking?: Tracking,
): Promise<Watch<Row>> {
  checkOptionKeys(options, [...WHOLE_KEYS, 'state', 'wholeEvery', 'checkUnlogged'], 'watch');
  const { state, wholeEvery = HOUR, checkUnlogged = true, signal: given, ...read } = options;
  const signal = checkSignal(given);
  const { label, fields } = typeIn(session.typed, name);
  refuse('This watch', [
    ...(wholeEvery === Infinity ? [] : integerIssues('wholeEvery', wholeEvery, 0)),
    ...typeIssues('checkUnlogged', checkUnlogged, 'boolean'),
    ...integerIssues('limit', read.limit, 1),
    ...(fields.has('id')
      ? []
      : [{ key: 'objectType', reason: `Rows of ${label} have no id to follow.`, fix: 'Read it with getAll.' }]),
  ]);
  const watched = new Watched(session, name, read, { follow: tracking?.follow, checks: checkUnlogged === true });
  const isResumed = state !== undefined && state !== null;
  const none = new WatchedRows(watched.hidesId);
  // The read's own checks come first, so that only options which have passed them are digested.
  const first = isResumed ? void (await watched.check(signal)) : await wholeMoment(watched, none, signal);
  const identity = identityOf(session, label, read, await tracking?.user(signal));
  const resumed = (): NonNullable<typeof first> => {
    const saved = savedIn(state, identity);
    return { ...saved, rows: none.replacedBy(saved.rows) };
  };
  const showsTokens = label === 'users.token' && !session.secrets.masking;
  return new RunningWatch(
    {
      watched,
      wholeEvery: wholeEvery as number,
      compareIds: session.abilities.compareIds,
      stateOf(saved) {
        const fix = 'Leave key out of fields, or use a client with redactSecrets.';
        if (showsTokens && saved.rows.some(({ key }) => key))
          refuse('Saving this state', [{ key: 'fields', reason: 'The rows hold the keys of tokens.', fix }]);
        return stateOf(identity, saved);
      },
    },
    first ?? resumed(),
  );
}

function identityOf({ transport, secrets }: Session, label: string, read: Row, user: unknown): Identity {
  const server = serverDigest(transport);
  const inKeyOrder = (_key: string, value: unknown): unknown => {
    if (typeof value === 'bigint') return String(value);
    return isPlainObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  };
  const asked = {
    filters: {},
    ...Object.fromEntries(QUERY_KEYS.flatMap((key) => (read[key] === undefined ? [] : [[key, read[key]]]))),
  };
  return {
    server,
    query: digest(JSON.stringify([label, asked, Boolean(secrets.masking)], inKeyOrder)),
    users: [
      transport.digestOfToken((token) => digest(`${server} token ${token}`)),
      ...(user === undefined ? [] : [digest(`${server} user ${user}`)]),
    ],
  };
}
