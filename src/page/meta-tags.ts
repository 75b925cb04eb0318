import type { Decoded } from './decode.ts';
import { type Tag, visitTags } from './tags.ts';

export interface MetaTag {
  /** In lower case. Any name may be a crawler's, so every named tag is kept. */
  readonly name: string;
  readonly content: string;
  readonly line: number;
  readonly inHead: boolean;
  readonly inFirst2Mb: boolean;
}

export function readMetaTags(
  { text, endOf2Mb }: Decoded,
  visitOther?: (tag: Tag) => void,
): MetaTag[] {
  const lineAt = lineCounter(text);
  const metaTags: MetaTag[] = [];
  visitTags(text, (tag) => {
    if (tag.name !== 'meta') return visitOther?.(tag);
    const name = tag.attributes.get('name')?.trim().toLowerCase();
    const content = tag.attributes.get('content');
    if (!name || content === undefined) return;
    const { inHead, start, end } = tag;
    metaTags.push({ name, content, line: lineAt(start), inHead, inFirst2Mb: end <= endOf2Mb });
  });
  return metaTags;
}

/** For offsets that never decrease. */
function lineCounter(text: string): (offset: number) => number {
  const lineEnd = /\r\n?|\n/g;
  let next = lineEnd.exec(text);
  let line = 1;
  return (offset) => {
    for (; next && next.index < offset; next = lineEnd.exec(text)) line++;
    return line;
  };
}
