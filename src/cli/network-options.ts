import { type Command, InvalidArgumentError } from 'commander';

export interface NetworkOptions {
  header?: string[];
  user?: string;
  /** In seconds. */
  timeout?: number;
  allowPrivateNetwork?: boolean;
}

/** The options of every command that can read a live site. */
export function addNetworkOptions(command: Command): Command {
  return command
    .optionsGroup('Live sites:')
    .option(
      '-H, --header <header>',
      '"Name: value", sent only to the site that you typed; repeat it for several',
      headers,
    )
    .option('--user <name:password>', 'basic authentication, sent only to the site that you typed')
    .option('--timeout <seconds>', 'the deadline for each request, redirects included', seconds)
    .option('--allow-private-network', 'let lists and redirects lead to private addresses')
    .optionsGroup('Options:');
}

function headers(header: string, earlier: string[] = []): string[] {
  // Without its quotes, the secret would be taken for a file's name, and repeated in a message.
  if (header.endsWith(':')) throw new InvalidArgumentError('Put the whole header in quotes.');
  return [...earlier, header];
}

const MAX_TIMEOUT_SECONDS = 600;

function seconds(text: string): number {
  const value = Number(text.replace(/s$/, ''));
  if (value > 0 && value <= MAX_TIMEOUT_SECONDS) return value;
  throw new InvalidArgumentError(`Give seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
