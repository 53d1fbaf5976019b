import { Command, Option } from 'commander';
import type { CodegenResult } from 'netbox-ts/codegen';
import { connectionOf, withConnection } from './connection.js';
import { EXIT } from './failure.js';
import { printable } from './output/text.js';

interface GenerateFlags {
  out: string;
  from?: string;
  check?: boolean;
}

export function generateCommand(): Command {
  const command = new Command('generate')
    .description('Write a client typed for one NetBox or Nautobot, with its plugins, choices and custom fields.')
    .requiredOption('-o, --out <folder>', 'where to write the module')
    .option(
      '--from <source>',
      'a snapshot folder, an OpenAPI file (JSON or YAML), or a bundled version such as 4.5 or nautobot',
    )
    .option('--check', 'write nothing, and fail if the folder is stale')
    .addOption(new Option('--url <url>', "the server's address (NETBOX_URL or NAUTOBOT_URL)").conflicts('from'));
  return withConnection(command).action(async ({ out, from, check }: GenerateFlags) => {
    const { generate } = await import('netbox-ts/codegen');
    const connection = connectionOf(command, from === undefined ? undefined : [from]);
    const result = await generate({ ...connection, out, from, check });
    printWarnings(result.warnings);
    if (!check || result.changed.length === 0) return printWritten(out, result);
    console.log(`${out} is stale: ${result.changed.join(', ')}. Run the same command without --check.`);
    process.exitCode = EXIT.differs;
  });
}

export function pullCommand(): Command {
  const command = new Command('pull')
    .description("Save a snapshot of a running server's schemas, to generate from or compare offline.")
    .requiredOption('-o, --out <folder>', 'where to write the snapshot')
    .option('--url <url>', "the server's address (NETBOX_URL or NAUTOBOT_URL)");
  return withConnection(command).action(async ({ out }: { out: string }) => {
    const { pull } = await import('netbox-ts/codegen');
    const result = await pull({ ...connectionOf(command), out });
    printWarnings(result.warnings);
    printWritten(out, result);
  });
}

export function diffCommand(): Command {
  const command = new Command('diff')
    .description(
      'List the object types, filters, fields and choices that come and go between two NetBoxes, or two Nautobots.',
    )
    .argument(
      '<from>',
      'a bundled version such as 4.3 or nautobot, a snapshot folder, an OpenAPI file, or an http(s):// URL',
    )
    .argument('<to>', 'the same')
    .option('--json', 'print JSON');
  return withConnection(command).action(async (from: string, to: string, { json }: { json?: boolean }) => {
    const { diff, formatDiff } = await import('netbox-ts/codegen');
    const result = await diff(from, to, connectionOf(command, [from, to]));
    printWarnings(result.warnings);
    process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : formatDiff(result));
    if (result.differs) process.exitCode = EXIT.differs;
  });
}

function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

function printWritten(out: string, { product, netboxVersion, objectTypes, changed }: CodegenResult): void {
  const outcome = changed.length > 0 ? `Wrote ${out}` : `${out} is up to date`;
  console.log(`${outcome}: ${objectTypes.length} object types of ${product} ${netboxVersion}.`);
}
