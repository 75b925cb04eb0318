import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { heading, report } from './measure.js';

const { output } = await build({
  input: new URL(import.meta.resolve('robotskit')).pathname,
  platform: 'browser',
  write: false,
  output: { minify: true },
});

heading('Size');
const size = gzipSync(output[0].code).length;
const goal = `limit 25 kB, with ${25_000 - size} B left`;
report('core with registry and dependencies, minified and gzipped', size / 1000, 'kB', goal);
