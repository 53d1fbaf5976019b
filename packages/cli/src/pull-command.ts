import { Command } from 'commander';
import { connectionOf, withConnection } from './connection.js';
import { printWarnings, printWritten } from './report.js';

export function pullCommand(): Command {
  const command = new Command('pull')
    .description("Save a snapshot of a running NetBox's schemas, to generate from or compare offline.")
    .requiredOption('-o, --out <folder>', 'where to write the snapshot')
    .option('--url <url>', "NetBox's address (NETBOX_URL)");
  return withConnection(command).action(async ({ out }: { out: string }) => {
    const { pull } = await import('netbox-ts/codegen');
    const result = await pull({ ...connectionOf(command), out });
    printWarnings(result.warnings);
    printWritten(out, result);
  });
}
