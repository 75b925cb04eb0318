import { parse } from 'robotskit';
import { heading, medianTimes, report } from './measure.js';

/** Lines made by `lineAt`, up to `size` bytes. */
function fill(size, lineAt) {
  let text = '';
  for (let i = 0; text.length + lineAt(i).length <= size; i++) text += lineAt(i);
  return text;
}

const forAll = (lineAt) => (size) => `User-agent: *\n${fill(size - 14, lineAt)}`;
const longPath = `/${'a'.repeat(16_000)}`;
const agents = Array.from({ length: 500 }, (_, i) => `bot${i}`);

const CASES = [
  ['short wildcards', forAll((i) => `Disallow:/*a${i.toString(36)}*b\n`), ['*']],
  ['chains of wildcards', forAll((i) => `Disallow:/${'*a'.repeat(40)}*${i}\n`), ['*']],
  ['nested heads', forAll((i) => `Disallow:/${'a'.repeat(i % 300)}*aaab${i}\n`), ['*']],
  [
    'agents stacked over rules, 500 asked',
    (size) =>
      fill(size / 2, (i) => `User-agent:bot${i}\n`) + fill(size / 2, (i) => `Disallow:/${i}\n`),
    agents,
  ],
];

heading('Hostile files: parse, then explain a 16 kB URL');
for (const [name, make, asked] of CASES) {
  const jobs = [make(51_200), make(512_000)].map((text) => () => {
    const robots = parse(text);
    return asked.map((agent) => robots.for(agent).explain(longPath));
  });
  const [tenth, whole] = await medianTimes(jobs, { rounds: 5, warmUps: 1 });
  report(`512 kB of ${name}`, whole, 'ms', `${(whole / tenth).toFixed(1)}× the time of 51 kB`);
}
