// Times the language server over real standard input and output, as an editor sees it.
import { at, span, startServer } from '../test/lsp-client.js';
import { BIN } from './commands.js';
import { loadSites, randomPath, seededRandom } from './corpus.js';
import { heading, medianTimes, report } from './measure.js';

heading('Language server');

const bySize = loadSites().toSorted((a, b) => a.text.length - b.text.length);
const random = seededRandom(1);
function rulesOf(size) {
  let text = '';
  while (text.length < size) text += `Disallow: ${randomPath(random)}\n`;
  return text;
}

const [startUp] = await medianTimes([async () => (await startServer(BIN)).stop()], { rounds: 3 });
report('start, shake hands and exit', startUp, 'ms');

const server = await startServer(BIN);
for (const [name, rest] of [
  ['a typical file', bySize[bySize.length >> 1].text],
  ['a 50 kB file', rulesOf(50_000)],
  ['a 500 kB file', rulesOf(500_000)],
  ['a 5 MB file', rulesOf(5_000_000)],
]) {
  const uri = `untitled:${name}`;
  await server.open(uri, `User-agent: *\nDisallow: /a\nDisallow: /a\n${rest}`);
  let version = 1;
  const context = { diagnostics: [], only: ['quickfix'] };
  const jobs = {
    'keystroke to diagnostics, with the pause': () =>
      server.change(uri, ++version, { range: span(0, 13), text: ' ' }),
    completion: () => server.ask('completion', uri, { position: at(0, 12) }),
    'hover on a rule': () => server.ask('hover', uri, { position: at(1, 11) }),
    'a proved quick fix': () => server.ask('codeAction', uri, { range: span(2, 0), context }),
    format: () => server.ask('formatting', uri, { options: {} }),
  };
  const times = await medianTimes(Object.values(jobs), { rounds: 3, warmUps: 1 });
  for (const [i, job] of Object.keys(jobs).entries()) report(`${name}: ${job}`, times[i], 'ms');
}
await server.stop();
