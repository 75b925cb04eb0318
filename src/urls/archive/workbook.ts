import { detached } from '../../common/detached.ts';
import { UrlListError } from '../list-error.ts';
import type { TableRecord } from '../row-reader.ts';
import { readCellFormats } from './cell-formats.ts';
import { readLinks, readSheet } from './sheet.ts';
import { RichText, readXml, relationshipId, unescaped } from './xml.ts';
import { checkedFirst, type ZipFile } from './zip.ts';

export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** Its rows that are not empty, from the first one each time. */
  records(): AsyncGenerator<TableRecord[]>;
}

interface Relationship {
  /** The last word of its type, which is the same in strict and in transitional workbooks. */
  readonly kind: string;
  readonly target: string;
}

/** The worksheets of an .xlsx file, or nothing if the archive is no document. */
export async function openWorkbook(files: readonly ZipFile[]): Promise<Sheet[] | undefined> {
  const parts = new Map(files.map((file) => [partName(file.name), file]));
  if (parts.has('mimetype') && parts.has('content.xml')) {
    throw new UrlListError('not-text', { format: 'open-document' });
  }
  if (parts.has('index/document.iwa')) throw new UrlListError('not-text', { format: 'numbers' });
  if (!parts.has('_rels/.rels')) return undefined;

  /** A part's relationships are in a file of its name, and their targets are relative to it. */
  async function relationshipsOf(path: string) {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const byId = new Map<string, Relationship>();
    await readXml(parts.get(`${folder}_rels/${path.slice(folder.length)}.rels`), {
      open(name, { Id = '', Type = '', Target = '' }) {
        if (name !== 'Relationship') return;
        byId.set(Id, { kind: Type.slice(Type.lastIndexOf('/') + 1), target: detached(Target) });
      },
    });
    const partAt = (target: string) => parts.get(partName(target, folder));
    const partOf = (kind: string) =>
      partAt([...byId.values()].find((each) => each.kind === kind)?.target ?? '');
    return { byId, partAt, partOf };
  }

  const main = (await relationshipsOf('')).partOf('officeDocument');
  if (!main) throw new UrlListError('broken-zip');
  const { sheets, countsFrom1904, isUncalculated } = await readSheetList(main);
  const { byId, partAt, partOf } = await relationshipsOf(partName(main.name));
  const strings = await readSharedStrings(partOf('sharedStrings'));
  const formats = await readCellFormats(partOf('styles'), countsFrom1904);

  async function linksOf(part: ZipFile) {
    const { byId } = await relationshipsOf(partName(part.name));
    const hasLinks = [...byId.values()].some(({ kind }) => kind === 'hyperlink');
    return hasLinks ? readLinks(part, (id) => byId.get(id)?.target) : undefined;
  }

  const seen = new Set<ZipFile>();
  return sheets.flatMap(({ name, isHidden, id }) => {
    const { kind = 'worksheet', target = '' } = byId.get(id) ?? {};
    // Such as a sheet that is only a chart
    if (kind !== 'worksheet') return [];
    const part = partAt(target);
    if (!part || seen.has(part)) throw new UrlListError('broken-zip');
    seen.add(part);
    const checked = { ...part, read: checkedFirst(part.read) };
    let links: ReturnType<typeof linksOf> | undefined;
    return {
      name,
      isHidden,
      async *records() {
        links ??= linksOf(checked);
        yield* readSheet(checked, { strings, formats, isUncalculated, links: await links });
      },
    };
  });
}

/** Parts are named as URLs are, and in any case. */
function partName(path: string, folder = ''): string {
  return URL.parse(path, `file:///${folder}`)?.pathname.slice(1).toLowerCase() ?? '';
}

const isTrue = (value: string | undefined) => value === '1' || value === 'true';

async function readSheetList(workbook: ZipFile) {
  const sheets: { name: string; isHidden: boolean; id: string }[] = [];
  let countsFrom1904 = false;
  let isUncalculated = false;
  if (!/\.bin$/i.test(workbook.name)) {
    await readXml(workbook, {
      open(element, attributes) {
        const { name = '', state = 'visible', date1904, fullCalcOnLoad } = attributes;
        if (element === 'workbookPr') countsFrom1904 ||= isTrue(date1904);
        if (element === 'calcPr') isUncalculated = isTrue(fullCalcOnLoad);
        if (element !== 'sheet') return;
        sheets.push({
          name: unescaped(name),
          isHidden: state !== 'visible',
          id: relationshipId(attributes),
        });
      },
    });
  }
  if (sheets.length === 0) throw new UrlListError('not-text', { format: 'other-office' });
  return { sheets, countsFrom1904, isUncalculated };
}

async function readSharedStrings(part: ZipFile | undefined): Promise<string[]> {
  const strings: string[] = [];
  const richText = new RichText();
  await readXml(part, {
    open: (name) => richText.open(name),
    close(name, text) {
      if (name === 'si') strings.push(detached(richText.take()));
      else richText.close(name, text);
    },
  });
  return strings;
}
