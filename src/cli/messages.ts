import { printable } from '../report/safe-text.ts';
import { withoutLogin } from '../urls/login.ts';
import { clearProgress } from './progress.ts';

/** Writes a message to standard error, and gives it as it was shown. */
export function warn(message: string): string {
  const lines = withoutPasswords(message).split('\n').map(printable);
  clearProgress();
  process.stderr.write(`robotskit: ${lines.join('\n  ')}\n`);
  return lines.join(' ');
}

/**
 * An address with a login can be typed in place of any file, name or option, and messages from
 * Node and the argument parser repeat what was typed. Standard error often ends up in a public log.
 */
export function withoutPasswords(message: string): string {
  let text = message;
  for (const argument of process.argv.slice(2)) {
    const [, option = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(argument) ?? [];
    const isSecret = option === '--user=' || option === '--header=';
    if (isSecret) text = text.replaceAll(argument, option.slice(0, -1));
    else if (value.includes('@')) text = text.replaceAll(value, () => withoutLogin(value));
  }
  // A path made from an address has lost one of its slashes.
  return text.replace(/(?<=\b[a-z]{3,6}:\/\/?)[^\s/:@]*:[^\s/]*@/gi, '');
}
