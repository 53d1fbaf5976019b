import { Command, Option } from 'commander';
import { connectionOf, withConnection } from './connection.js';
import { EXIT } from './exit-codes.js';
import { printWarnings, printWritten } from './report.js';

interface Flags {
  out: string;
  from?: string;
  check?: boolean;
}

export function generateCommand(): Command {
  const command = new Command('generate')
    .description('Write a client typed for one NetBox, with its plugins, choices and custom fields.')
    .requiredOption('-o, --out <folder>', 'where to write the module')
    .option('--from <source>', 'a snapshot folder, an OpenAPI file (JSON or YAML), or a bundled version such as 4.5')
    .option('--check', 'write nothing, and fail if the folder is stale')
    .addOption(new Option('--url <url>', "NetBox's address (NETBOX_URL)").conflicts('from'));
  return withConnection(command).action(async ({ out, from, check }: Flags) => {
    const { generate } = await import('netbox-ts/codegen');
    const result = await generate({
      ...connectionOf(command, from === undefined ? undefined : [from]),
      out,
      from,
      check,
    });
    printWarnings(result.warnings);
    if (!check || result.changed.length === 0) return printWritten(out, result);
    console.log(`${out} is stale: ${result.changed.join(', ')}. Run the same command without --check.`);
    process.exitCode = EXIT.differs;
  });
}
