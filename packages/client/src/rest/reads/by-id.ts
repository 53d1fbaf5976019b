import type { Session } from '../../context.js';
import { NetBoxError } from '../../errors/netbox-error.js';
import { checkSignal } from '../../http/abort.js';
import type { Question } from '../check-read.js';
import { getRows } from '../get-rows.js';
import { shapeQuery } from '../list-query.js';
import type { Row } from '../list-read.js';
import { checkOptionKeys } from '../options.js';
import { prepare } from '../prepare.js';
import { isRow } from '../raw-page.js';
import { checkId } from '../resolve.js';

/** It takes no filters: NetBox would answer a mismatch with the 404 of a missing object. */
export async function getById(
  session: Session,
  type: unknown,
  id: unknown,
  options: Question & { signal?: AbortSignal | undefined } = {},
): Promise<Row> {
  checkOptionKeys(options, ['fields', 'brief', 'signal'], 'getById');
  const signal = checkSignal(options.signal);
  const idText = checkId(id);
  const { read, present } = await prepare(session, type, options);
  const path = `${read.type.endpoint}/${idText}`;
  const row = await getRows(session.transport, read.type, path, shapeQuery(read), { signal });
  if (isRow(row) && Number(row.id) === Number(idText)) return present(row);
  throw new NetBoxError(
    'invalid_response',
    `GET ${session.transport.baseUrl}api/${path}/ was answered with JSON that is not that object.`,
  );
}
