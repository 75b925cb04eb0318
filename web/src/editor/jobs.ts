import {
  type Diagnostic,
  type EditorDocument,
  openDocument,
  type Position,
  type TextEdit,
} from '../../../src/editor/index.ts';
import type { Severity } from '../../../src/lint/rule.ts';
import { worstFirst } from '../../../src/report/lint-row.ts';
import { encodingOf, sameBytes } from '../files/encoding.ts';

export interface FileToCheck {
  readonly bytes: Uint8Array;
  readonly site: string | undefined;
}

export interface Diagnosis {
  /** Worst first, and no more than the page can show without slowing typing. */
  readonly problems: Diagnostic[];
  readonly counts: Record<Severity, number>;
}

const MOST_PROBLEMS = 1000;

let last: (FileToCheck & { document: EditorDocument }) | undefined;

function documentOf({ bytes, site }: FileToCheck): EditorDocument {
  if (!last || last.site !== site || !sameBytes(last.bytes, bytes)) {
    last = { bytes, site, document: openDocument(bytes, { url: site && `${site}/robots.txt` }) };
  }
  return last.document;
}

export function diagnose(file: FileToCheck): Diagnosis {
  const all = documentOf(file).diagnostics();
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of all) counts[severity]++;
  const problems = worstFirst(all).slice(0, MOST_PROBLEMS);
  if (encodingOf(file.bytes) !== 'Latin-1') return { problems, counts };
  // Rewriting a Latin-1 line converts it, which changes more than its fix says.
  const lines = new TextDecoder().decode(file.bytes).split(/\r\n|\r|\n/);
  const isHarmless = ({ range, newText }: TextEdit) =>
    ![newText, ...lines.slice(range.start.line, range.end.line + 1)].join().includes('\ufffd');
  return {
    problems: problems.map((each) =>
      each.fix?.edits.every(isHarmless) ? each : { ...each, fix: undefined },
    ),
    counts,
  };
}

export const format = (file: FileToCheck) => documentOf(file).format();

export const hover = ({ position, ...file }: FileToCheck & { position: Position }) =>
  documentOf(file).hover(position);

/** Completions depend on their own line only. */
export const complete = ({ line, character }: { line: string; character: number }) =>
  openDocument(line).completions({ line: 0, character });
