import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { parse } from '../index.ts';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function heapAfterCollecting() {
  collect();
  // Array buffers are freed a little after the collection that finds them dead.
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

test.each([
  ['a single rule', 'Disallow: /one-rule-that-is-long/'],
  ['a rule that implies another', 'Allow: /a-long-folder-name/index.html'],
  ['a rule that matches nothing', 'Disallow: without-a-leading-slash'],
])('a policy with %s does not keep the file in memory', (_, rule) => {
  const file = Buffer.from(`User-agent: *\n${rule}\n#${'x'.repeat(400_000)}`);
  const before = heapAfterCollecting();
  const policies = Array.from({ length: 50 }, () => parse(file).for('Googlebot'));
  expect(heapAfterCollecting() - before).toBeLessThan((policies.length * file.length) / 5);
});

test('a policy that outlives its neighbours holds only its own rules', () => {
  const before = heapAfterCollecting();
  const all = Array.from({ length: 50_000 }, () => parse('User-agent: *\nDisallow: /a').for());
  const kept = all.splice(0).filter((_, i) => i % 25 === 0);
  expect(heapAfterCollecting() - before).toBeLessThan(kept.length * 1500);
});

test('a kept file holds its text, and not its lines and groups', () => {
  const file = Buffer.from(`User-agent: *\nDisallow: /a\n${'\n'.repeat(8000)}`);
  const before = heapAfterCollecting();
  const files = Array.from({ length: 1000 }, () => parse(file));
  expect(files.filter((robots) => robots.for('Googlebot').isAllowed('/a'))).toEqual([]);
  expect(heapAfterCollecting() - before).toBeLessThan(files.length * file.length * 1.5);
});

test.each([
  ['ASCII', 'utf8', '/cafe', '/cafe'],
  ['UTF-8', 'utf8', '/café', '/caf%C3%A9'],
  ['Latin-1', 'latin1', '/café', '/caf%E9'],
])('%s bytes stay as given, after they are overwritten and another file is read', (...row) => {
  const [, encoding, rule, path] = row;
  const bytes = Buffer.from(`User-agent: *\nDisallow: ${rule}`, encoding);
  const robots = parse(bytes);
  bytes.fill(0);
  parse('User-agent: *\nAllow: /something-else');
  expect([robots.isAllowed(path), robots.for().isAllowed(path)]).toEqual([false, false]);
  expect(robots.isAllowed('/caf')).toBe(true);
});
