import { Parser } from 'htmlparser2';
import { decode, LONGEST_LINE } from '../lines.ts';
import { UrlListError } from '../list-error.ts';
import { DEEPEST_ELEMENT, MAX_KEPT_PART_BYTES, overLimit } from './limits.ts';
import type { ZipFile } from './zip.ts';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements are named without their prefix, since each program picks its own. */
export interface XmlHandler {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what came since the last tag: all the text of an element that has no children. */
  close?(name: string, text: string): void;
}

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** Parses one part of a workbook, and pauses after each chunk of it. */
export async function* streamXml(file: ZipFile, handler: XmlHandler): AsyncGenerator<void> {
  let depth = 0;
  let text = '';
  let charactersSinceTag = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > DEEPEST_ELEMENT) throw new UrlListError('broken-zip');
        text = '';
        charactersSinceTag = 0;
        handler.open?.(localName(name), attributes);
      },
      ontext(more) {
        text += more;
      },
      onclosetag(name) {
        depth--;
        handler.close?.(localName(name), text);
      },
    },
    { xmlMode: true },
  );
  for await (const chunk of decode(file.read())) {
    charactersSinceTag += chunk.length;
    parser.write(chunk);
    if (charactersSinceTag > LONGEST_LINE) throw overLimit(LONGEST_LINE, 'characters in a row');
    yield;
  }
  if (depth > 0) throw new UrlListError('broken-zip');
}

/** For a part whose content is kept in memory. A part that the workbook lacks has none. */
export async function readXml(file: ZipFile | undefined, handler: XmlHandler): Promise<void> {
  if (!file) return;
  if (file.size > MAX_KEPT_PART_BYTES) throw overLimit(MAX_KEPT_PART_BYTES / 1e6, 'MB of text');
  for await (const _ of streamXml(file, handler));
}

/** The `r:id` that refers to another part or to a URL, under any prefix. */
export function relationshipId(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '';
}

/** Joins the runs of a shared or inline string, without the phonetic guides of Japanese text. */
export class RichText {
  private text = '';
  private beforeGuide = '';

  open(name: string): void {
    if (name === 'rPh') this.beforeGuide = this.text;
  }

  close(name: string, text: string): void {
    if (name === 't') this.text += text;
    else if (name === 'rPh') this.text = this.beforeGuide;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return unescaped(text);
  }
}

/** A workbook writes a character that XML cannot hold as `_x000D_`, and `_x` itself as `_x005F_x`. */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) => String.fromCharCode(Number(`0x${hex}`)));
}
