import type { Document, DocumentLine } from '../../document.ts';
import { replace, unsafeFix } from '../../edits.ts';
import { rulesWithoutGroup } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';
import { contentOf, matchesIn } from '../lines/byte-text.ts';
import { properKey } from '../lines/known-keys.ts';
import { judgeSlips, type Slip } from '../lines/slips.ts';

const TAG = /<[a-z!?/][^<>]*>/gi;

const hasMarkup = (text: string) => /^<[a-z!?/]|<\/[a-z]{1,10}>|<br ?\/?>/i.test(text);

export const markup: LintRule = {
  name: 'markup',
  summary: 'HTML is mixed in with the rules.',
  why: 'A template, a plugin or a PHP warning has added tags to the file. Crawlers skip those lines and obey the rest, but a tag on the same line as a rule or a `User-agent` spoils that line. That is an error if it changes what is blocked.',
  example: '<pre>User-agent: *\nDisallow: /admin/\n</pre>\n',
  *check(context) {
    const { document } = context;
    if (!document.bytes.includes(0x3c)) return;
    const marked = document.lines.filter((line) =>
      hasMarkup(document.textOf(contentOf(line)).trim()),
    );
    const [first, last] = [marked[0], marked.at(-1)];
    if (!first || !last) return;
    const spoilt = marked.flatMap((line) => spoiltLine(document, line) ?? []);
    const isForeign = (line: DocumentLine) =>
      line.kind === 'junk' || (line.kind === 'record' && !properKey(line.key.text));
    const between = document.lines.slice(first.number, last.number).filter(isForeign);
    const explains = [...marked, ...between].map(({ number }) => number);
    const error = judgeSlips(context, spoilt).find(({ severity }) => severity === 'error');
    if (!error) {
      yield { severity: 'warning', line: first.number, explains, code: 'html-between-rules' };
      return;
    }
    const edits = spoilt.flatMap(({ repair = [] }) => repair);
    const fix = unsafeFix('Remove the tags', edits);
    yield {
      ...error,
      fix,
      explains: [...explains, ...rulesWithoutGroup(context).map(({ number }) => number)],
    };
  },
};

/** A line that would be a directive without its tags. */
function spoiltLine(document: Document, line: DocumentLine): Slip | undefined {
  const content = contentOf(line);
  if (!/^\s*(?:user-agent|disallow|allow):/i.test(document.textOf(content).replace(TAG, '')))
    return undefined;
  const tags = matchesIn(document, content, TAG);
  const repair = tags.map((tag) => replace(tag, ''));
  return { line: line.number, span: tags[0], repair, code: 'html-in-line' };
}
