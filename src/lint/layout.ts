import { SPACE, TAB } from '../syntax/ascii.ts';
import type { LintContext } from './context.ts';
import type { Document, DocumentLine, KeyLine } from './document.ts';
import { insertAt, removeLine, replace } from './edits.ts';
import type { Edit } from './rule.ts';
import { USUAL_KEYS } from './usual-keys.ts';

// Any other blank, such as a no-break space, is part of the value to some crawlers.
const isBlank = (byte: number | undefined) => byte === SPACE || byte === TAB;

/** What the formatter would change, as lists of edits that can each be left out. */
export function layoutEdits({ document, robots }: LintContext): Edit[][] {
  const { lines, bytes } = document;
  const isEmpty = ({ start, end }: DocumentLine) => bytes.subarray(start, end).every(isBlank);
  // The end of the document is not the end of a file that is over the limit.
  const last = robots.truncated ? undefined : lines.findLast((line) => !isEmpty(line));
  const lastNumber = robots.truncated ? lines.length : (last?.number ?? 0);
  const steps: Edit[][] = [];
  let followsText = false;
  /** The last line with a key or junk, while no empty line has come after it. */
  let above: DocumentLine | undefined;
  let groupHasRules = false;
  for (const line of lines) {
    if (isEmpty(line)) {
      if (!followsText || line.number > lastNumber) steps.push([removeLine(line)]);
      else if (line.end > line.start) steps.push([replace(line, '')]);
      followsText = false;
      above = undefined;
      continue;
    }
    if (line.kind === 'agent' && groupHasRules && above) {
      // Above the group's comments. The same line end again cannot fuse with it into one CRLF.
      steps.push([insertAt(above.end, document.textOf({ start: above.end, end: above.next }))]);
    }
    if (line.kind === 'agent') groupHasRules = false;
    else if (line.kind === 'allow' || line.kind === 'disallow') groupHasRules = true;
    if (line.kind !== 'blank') above = line;
    followsText = true;
    steps.push(lineEdits(document, line));
  }
  if (last && last.next === last.end) steps.push([insertAt(last.end, document.lineEnd)]);
  return steps;
}

function lineEdits(document: Document, line: DocumentLine): Edit[] {
  const { bytes } = document;
  let { start, end } = line;
  while (isBlank(bytes[start])) start++;
  while (isBlank(bytes[end - 1])) end--;
  const edits = 'key' in line ? keyEdits(document, line) : [];
  if (start > line.start) edits.push({ start: line.start, end: start, text: '' });
  if (end < line.end) edits.push({ start: end, end: line.end, text: '' });
  return edits;
}

function keyEdits(document: Document, { kind, key, value }: KeyLine): Edit[] {
  const usualKey = USUAL_KEYS.get(key.text.toLowerCase());
  // An unknown key may be no key at all, but the `https` of a stray URL.
  if (kind === 'record' && !usualKey) return [];
  const edits = usualKey && usualKey !== key.text ? [replace(key, usualKey)] : [];
  const gap = { start: key.end, end: value.start };
  const [written, usual] = [document.textOf(gap), value.text === '' ? ':' : ': '];
  if (written !== usual && /^[ \t]*:[ \t]*$/.test(written)) edits.push(replace(gap, usual));
  return edits;
}
