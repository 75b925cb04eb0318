import type { Document, DocumentLine } from '../../document.ts';
import { insertAt } from '../../edits.ts';
import { type LintRule, quoted } from '../../rule.ts';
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
      const found = {
        severity: 'warning',
        line: first.number,
        explains: rest.map(({ number }) => number),
      } as const;
      if (rest.length > 0) {
        yield {
          ...found,
          message: `Lines ${first.number} to ${rest.at(-1)?.number} are not directives, so crawlers skip them. Remove them, or start each with \`#\`.`,
        };
      } else if (/^https?:\/\/\S+$/i.test(text) && /sitemap|\.xml/i.test(text)) {
        yield {
          ...found,
          message: 'This address has no `Sitemap:` before it, so crawlers skip it.',
          fix: {
            title: 'Add Sitemap:',
            isSafe: false,
            edits: [insertAt(first.start, 'Sitemap: ')],
          },
        };
      } else {
        const advice = /^\/\w/.test(text)
          ? 'A path needs `Disallow:` or `Allow:` before it, on the same line.'
          : 'Remove it, or start it with `#`.';
        yield {
          ...found,
          message: `${quoted(text)} is not a directive, so crawlers skip it. ${advice}`,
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
