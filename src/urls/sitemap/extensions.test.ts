import { expect, test } from 'vitest';
import { readSitemap } from './read.ts';

const A = 'https://example.com/a';
const B = 'https://example.com/b';

async function entriesOf(body) {
  const entries = [];
  for await (const entry of readSitemap(`<urlset>${body}</urlset>`)) entries.push(entry);
  return entries;
}

test.each([
  `<loc>${A}</loc><xhtml:link rel="alternate" hreflang="de" href="${B}?x&amp;y"/>`,
  `<x:link HREF=" ${B}?x&amp;y " hreflang="de" rel="Alternate"></x:link><loc>${A}</loc>`,
  `<loc>${A}</loc><link xmlns="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="de" href="${B}?x&#38;y">`,
])('an hreflang alternate belongs to its own entry: %s', async (children) => {
  expect(await entriesOf(`<url>${children}</url><url><loc>${B}</loc></url>`)).toEqual([
    { kind: 'page', url: A, alternates: [{ hreflang: 'de', url: `${B}?x&y` }] },
    { kind: 'page', url: B },
  ]);
});

test('images are read, and other extensions are not', async () => {
  const image = (loc) =>
    `<image:image><image:title>t</image:title><image:loc>${loc}</image:loc></image:image>`;
  const others = `<video:video><video:loc>${B}</video:loc></video:video><xhtml:link rel="alternate" media="print" href="${B}"/>`;
  const images = image(`${A}.png`) + image(`<![CDATA[${B}?a&amp;]]>`) + image('');
  expect(await entriesOf(`<url>${images}<loc>${A}</loc>${others}</url>`)).toEqual([
    { kind: 'page', url: A, images: [`${A}.png`, `${B}?a&amp;`] },
  ]);
});
