import { type Command, Option } from 'commander';
import { stopWhenOutputCloses } from '../output.ts';

export function define(command: Command): void {
  command
    .summary('run the language server, for your editor')
    .description(
      'Give an editor problems, fixes, formatting, completion and hovers for robots.txt files.',
    )
    .option('--stdio', 'talk over standard input and output (the default, and the only way)')
    // Some clients add this flag, and the protocol library reads it for itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .addHelpText('after', '\nYour editor starts this command. docs/editors.md has the set-up.')
    .action(async () => {
      stopWhenOutputCloses();
      (await import('../lsp/server.ts')).serve();
    });
}
