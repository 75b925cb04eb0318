// pageRules against a bare pass of htmlparser2's Parser, and its growth on hostile pages.
import assert from 'node:assert/strict';
import { Parser } from 'htmlparser2';
import { pageRules } from '../dist/page/index.js';
import { compare, heading, medianTimes, report } from './measure.js';

const TAG = '<meta name="robots" content="noindex, max-snippet:20">';
const ITEM =
  '<li class="item"><a href="/p?a=1&amp;b=2"><img src="/i.png" alt="">A product</a></li>\n';
const page = `<!doctype html><head><title>Shop</title>${TAG}</head><body><ul>${ITEM.repeat(5000)}`;
const read = (html) => () => pageRules({ html }, 'Googlebot');
const refuse = (html) => () => assert.throws(read(html), RangeError);

heading('Page rules', 'htmlparser2');
const [ours, peer] = await medianTimes([
  read(page),
  () => new Parser({ onopentag() {} }).end(page),
]);
compare(`A generated page of ${Math.round(page.length / 1000)} kB`, ours, peer, 'ms');

const HOSTILE = {
  'nested elements': (size) => '<div>'.repeat(size / 5),
  'stray end tags': (size) => '<b>'.repeat(size / 8) + '</i>'.repeat(size / 8),
  'robots tags, refused': (size) => TAG.repeat(size / TAG.length),
  'commas in a date, refused': (size) =>
    `<meta name=robots content="unavailable_after:${'1,'.repeat(size / 2)}">`,
};
for (const [name, make] of Object.entries(HOSTILE)) {
  const job = name.endsWith('refused') ? refuse : read;
  const [small, large] = await medianTimes([job(make(2e5)), job(make(2e6))], {
    rounds: 3,
    warmUps: 1,
  });
  report(`2 MB of ${name}`, large, 'ms', `${(large / small).toFixed(1)}× the time of a tenth`);
}
