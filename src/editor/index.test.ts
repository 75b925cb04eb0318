import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { damagedFile, file, path, singleGroupFile } from '../../test/arbitraries.js';
import { DIALECTS, oracleFor } from '../../test/oracle.js';
import { checkProperty, PROPERTY_TIMEOUT } from '../../test/property.js';
import { LintContext } from '../lint/context.ts';
import { applyEdits } from '../lint/edits.ts';
import { fix, format } from '../lint/index.ts';
import { findingsOf } from '../lint/lint.ts';
import { openDocument } from './index.ts';
import { textShownFor } from './shown-text.ts';

const slow = { timeout: PROPERTY_TIMEOUT };

const edited = (input, edits) =>
  TextDocument.applyEdits(TextDocument.create('', '', 0, textShownFor(input)), edits);

/** A bar marks the cursor. */
function openAtBar(marked) {
  const text = marked.replace('|', '');
  const position = TextDocument.create('', '', 0, text).positionAt(marked.indexOf('|'));
  return { text, position, document: openDocument(text) };
}

function hoverText(marked) {
  const { document, position } = openAtBar(marked);
  const hover = document.hover(position);
  const lines = hover?.lines.map((line) => line.map(({ text }) => text).join(''));
  return hover && [hover.title, ...lines];
}

test('text edits do what the edits to bytes do', slow, () => {
  let fixes = 0;
  checkProperty(150, [fc.oneof(file, damagedFile)], (input) => {
    const document = openDocument(input);
    const context = new LintContext(input, {});
    const findings = findingsOf(context);
    for (const [index, diagnostic] of document.diagnostics().entries()) {
      if (!diagnostic.fix) continue;
      fixes++;
      const expected = applyEdits(context.document.bytes, findings[index].fix.edits);
      expect(edited(input, diagnostic.fix.edits)).toBe(textShownFor(expected));
    }
    expect(edited(input, document.fixAll())).toBe(textShownFor(fix(input).output));
    expect(edited(input, document.format())).toBe(textShownFor(format(input)));
  });
  expect(fixes).toBeGreaterThan(150);
});

test('a proved fix changes none of the oracle’s verdicts', slow, () => {
  const outcomes = new Set();
  checkProperty(100, [file, fc.array(path, { minLength: 8 })], (input, paths) => {
    const verdictsOf = (text) =>
      DIALECTS.map((dialect) => oracleFor(text, { tokens: ['a'], dialect })).map((judge) =>
        paths.map((url) => judge(url).allowed),
      );
    const text = textShownFor(input);
    const document = openDocument(text);
    for (const [index, { fix }] of document.diagnostics().entries()) {
      if (!fix) continue;
      outcomes.add(document.proveFix(index));
      if (document.proveFix(index))
        expect(verdictsOf(edited(text, fix.edits))).toEqual(verdictsOf(text));
    }
  });
  expect(outcomes.size).toBe(2);
});

test('a diagnostic has the code and values of its problem', () => {
  const text = 'User-agent: *\nDisallow: /a\nDisallow: /a\nSitemap: /s.xml\n';
  expect(openDocument(text).diagnostics()).toMatchObject([
    { rule: 'duplicate-rule', code: 'duplicate-rule', values: { line: 2 } },
    { rule: 'invalid-sitemap', code: 'relative-sitemap', values: { text: '/s.xml' } },
  ]);
});

test('places are in the decoded text, and results are plain data', () => {
  const text = '\ufeffUser-agent: * # é\nDisallow: 😀a\n';
  for (const input of [text, Buffer.from(text), Buffer.from(text, 'utf16le')]) {
    const document = openDocument(input);
    expect(document.hover({ line: 0, character: 12 }).range.start.character).toBe(12);
    const hover = document.hover({ line: 1, character: 11 });
    expect(hover.range.end).toEqual({ line: 1, character: 13 });
    const results = [
      hover,
      document.diagnostics(),
      document.completions({ line: 2, character: 0 }),
    ];
    expect(structuredClone(results)).toStrictEqual(results);
  }
});

test.each([
  ['dis|\r\n', 'Disallow', 'Disallow: \r\n'],
  ['  Al|ow: /a', 'Allow', '  Allow: /a'],
  ['User-agent:|', 'GPTBot', 'User-agent: GPTBot'],
  ['useragent: Goo|gle # 😀', 'Googlebot', 'useragent: Googlebot # 😀'],
  ['Content-Signal: search=yes,|', 'ai-train=no', 'Content-Signal: search=yes, ai-train=no'],
  ['Content-Usage: /a/ train-ai=|', 'train-ai=n', 'Content-Usage: /a/ train-ai=n'],
])('completes %j with %s', (marked, label, result) => {
  const { text, document, position } = openAtBar(marked);
  const { edit } = document.completions(position).find((each) => each.label === label);
  expect(edited(text, [edit])).toBe(result);
});

test.each(['# Dis|', 'Disallow: /a|', 'Content-Usage: /a|'])('offers nothing at %j', (marked) => {
  const { document, position } = openAtBar(marked);
  expect(document.completions(position)).toEqual([]);
});

test('offers the main crawlers first and retired ones last', () => {
  const { document, position } = openAtBar('User-agent: |');
  const names = document.completions(position);
  expect(names.slice(0, 3).map(({ label }) => label)).toEqual(['*', 'Googlebot', 'bingbot']);
  expect(names.at(-1).isRetired).toBe(true);
});

test('a hover on a name says which group it reads', () => {
  expect(hoverText('User-agent: *\nDisallow: /a\n\nUser-agent: gpt|bot\nDisallow: /')).toEqual([
    'GPTBot',
    'OpenAI: AI training.',
    'It is said to obey robots.txt.',
    'It reads the group for GPTBot on line 4.',
    'The rules for * do not apply to it.',
  ]);
  // Google takes only the first name of a list.
  expect(hoverText('User-agent: *\nAllow: /\nUser-agent: a, Google|bot\nDisallow: /')).toContain(
    'It reads the group for * on line 1.',
  );
});

test('a hover on a rule gives examples, and only the overrides that win', () => {
  expect(hoverText('User-agent: *\nDisallow: /sh|op/\nAllow: /shop/*.css$\nAllow: /s')).toEqual([
    'Disallow: /shop/',
    'It blocks the URLs that start with /shop/.',
    'Matches /shop/, /shop/page, /shop/?id=1',
    'Does not match /shop, /Shop/, /folder/shop/',
    'For Googlebot, Allow: /shop/*.css$ on line 3 overrides it, as for /shop/page.css',
  ]);
});

test('a hover on a record says who reads it, and a comment has none', () => {
  expect(hoverText('clean-par|am: ref').at(-1)).toMatch(/^Yandex reads it/);
  expect(hoverText('Allow: /a # no|te')).toBeUndefined();
});

test('the oracle agrees with the examples in hovers', slow, () => {
  let examples = 0;
  checkProperty(300, [singleGroupFile(undefined, 1, 1)], (text) => {
    const judge = oracleFor(text.replace('Allow', 'Disallow'), { tokens: [], dialect: 'google' });
    for (const [lead, ...spans] of openDocument(text).hover({ line: 1, character: 0 }).lines) {
      if (!/^(Matches|Does not match) $/.test(lead.text)) continue;
      for (const { text: url } of spans.filter(({ isCode }) => isCode)) {
        examples++;
        expect(judge(url).allowed).toBe(lead.text !== 'Matches ');
      }
    }
  });
  expect(examples).toBeGreaterThan(300);
});
