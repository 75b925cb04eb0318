import type { Document, DocumentLine } from '../../document.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf } from './byte-text.ts';
import { isStray, properKey } from './known-keys.ts';

export const junkLine: LintRule = {
  name: 'junk-line',
  summary: 'A line is neither a directive nor a comment.',
  why: 'Crawlers skip it. It is often text pasted along with a sample, a remark without its `#`, or a path or sitemap address that lacks its key.',
  example: '[php]\nUser-agent: *\nDisallow: /admin/\n',
  *check({ document }) {
    for (const [first, ...rest] of runsOfJunk(document)) {
      const text = document.textOf(contentOf(first)).trim();
      const last = rest.at(-1);
      const found = { severity: 'warning', line: first.number } as const;
      if (last) {
        const explains = rest.map(({ number }) => number);
        yield {
          ...found,
          explains,
          code: 'junk-lines',
          values: { from: first.number, to: last.number },
        };
      } else if (/^https?:\/\/\S+$/i.test(text) && /sitemap|\.xml/i.test(text)) {
        const fix = unsafeFix('Add Sitemap:', [insertAt(first.start, 'Sitemap: ')]);
        yield { ...found, code: 'sitemap-without-key', fix };
      } else {
        yield {
          ...found,
          code: /^\/\w/.test(text) ? 'path-without-key' : 'junk-line',
          values: { text },
        };
      }
    }
  },
};

type Run = [DocumentLine, ...DocumentLine[]];

/** Only a known key ends a run, since pasted code has blank lines and words with colons in it. */
function runsOfJunk(document: Document): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  for (const line of document.lines) {
    if (line.kind === 'blank') continue;
    if (!run) {
      if (!isStray(document, line)) continue;
      run = [line];
      runs.push(run);
    } else if ('key' in line && properKey(line.key.text)) run = undefined;
    else run.push(line);
  }
  return runs;
}
