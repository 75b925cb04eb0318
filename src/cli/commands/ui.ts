import type { Command } from 'commander';
import { addNetworkOptions, wholeNumber } from '../network-options.ts';
import { write } from '../output.ts';
import type { ServerOptions } from '../ui/server.ts';

export function define(command: Command): void {
  command
    .summary('test, edit and build a file in the browser')
    .description('Open the tester, a page that is served to this computer only.')
    .argument('[source]', 'a robots.txt file, a site, or - for standard input')
    .option(
      '-p, --port <number>',
      'the port; 0 is any free one (default: 9309, or the next free)',
      wholeNumber(0, 65_535),
    )
    .option('--no-open', 'only print the address');
  addNetworkOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  robotskit ui
  robotskit ui public/robots.txt
  robotskit ui example.com`,
    )
    .action(serve);
}

async function serve(source: string | undefined, options: ServerOptions & { open: boolean }) {
  const { startServer } = await import('../ui/server.ts');
  const { address, opened } = await startServer(source, options);
  await write(`The tester is at ${address}\nPress Ctrl-C to stop.\n`);
  if (!options.open || !hasBrowser()) return;
  const { openInBrowser } = await import('../ui/browser.ts');
  await openInBrowser(address, opened);
}

/** A server or a container has no screen to open one on. */
function hasBrowser(): boolean {
  const signs = ['DISPLAY', 'WAYLAND_DISPLAY', 'WSL_DISTRO_NAME', 'BROWSER'];
  return process.platform !== 'linux' || signs.some((name) => process.env[name]);
}
