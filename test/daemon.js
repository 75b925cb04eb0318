import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';

/** Runs a server until the test ends, and waits for it to listen. Gives a function that stops it. */
export async function startDaemon(program, args, port) {
  const daemon = spawn(program, args, { stdio: 'inherit' });
  const exited = once(daemon, 'exit');
  const stop = async () => void (await (daemon.kill() && exited));
  onTestFinished(stop);
  // A connection that sends nothing leaves no line in the log.
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'close'), { timeout: 20_000 });
  return stop;
}
