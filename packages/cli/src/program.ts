import { Command } from 'commander';
import { version } from '../../../package.json';
import { diffCommand, generateCommand, pullCommand } from './codegen-commands.js';
import { EXIT_HELP } from './failure.js';
import { helpOf } from './help.js';
import { mcpCommand } from './mcp-command.js';
import type { Streams } from './output/streams.js';
import { printable } from './output/text.js';
import { readCommands } from './reads/commands.js';

const PRODUCTS_HELP = `
The server is named by NETBOX_URL and NETBOX_TOKEN, by NAUTOBOT_URL and NAUTOBOT_TOKEN, or by --url and --token.`;

/** The `netbox-ts` command. Each subcommand loads its work when it runs. */
export function createProgram(streams: Streams = process): Command {
  const help = helpOf();
  const program = new Command('netbox-ts').description(
    `Ask ${help.name} from the shell, and make types and tools for reading it.`,
  );
  const tools = [generateCommand(), pullCommand(), diffCommand(), mcpCommand(help)];
  for (const command of [...readCommands(streams, help), ...tools]) program.addCommand(command);
  for (const command of [program, ...program.commands]) {
    command.version(version).exitOverride().showHelpAfterError('Run it with --help for the options.');
    command.configureOutput({ outputError: (text, write) => write(printable(text)) });
  }
  return program.addHelpText('after', PRODUCTS_HELP).addHelpText('afterAll', EXIT_HELP);
}
