// The core as a browser would get it. It fails over the limit, and .ci/run relies on that.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { heading, report } from './measure.js';

const MAX_BYTES = 25_000;

const { output } = await build({
  input: fileURLToPath(import.meta.resolve('robotskit')),
  platform: 'browser',
  write: false,
  output: { minify: true, codeSplitting: false },
});

heading('Size');
const size = gzipSync(output[0].code).length;
const margin = size > MAX_BYTES ? `OVER by ${size - MAX_BYTES} B` : `${MAX_BYTES - size} B left`;
const goal = `limit ${MAX_BYTES / 1000} kB: ${margin}`;
report('core with registry and dependencies, minified and gzipped', size / 1000, 'kB', goal);
if (size > MAX_BYTES) process.exitCode = 1;
