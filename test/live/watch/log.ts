import { afterAll, beforeAll } from 'vitest';
import { runSql } from '../../servers/postgres.js';
import { createTask } from '../../servers/task.js';
import { live } from '../netbox.js';

export function sql(statements: string): Promise<string[]> {
  return runSql(createTask(), live.databaseUrl as string, statements);
}

/** Other tests read the whole change log, so a file that writes much takes its entries out again. */
export function leaveLogAsFound(): void {
  let last: string;
  if (!live.databaseUrl) return;
  beforeAll(async () => {
    [last] = await sql('select max(id) from core_objectchange');
  });
  afterAll(() =>
    sql(
      `delete from core_objectchange where id > ${last}; select setval(pg_get_serial_sequence('core_objectchange', 'id'), ${last})`,
    ),
  );
}
