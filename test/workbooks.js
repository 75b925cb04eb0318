import { deflateRawSync, gzipSync } from 'node:zlib';

const littleEndian = (size, ...numbers) =>
  numbers.map((number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer, 0, size));

/** A ZIP archive of `{ name: content }`. `fields` overrides what it says of every file. */
export function zip(files, fields = {}) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const checksum = gzipSync(bytes, { level: 0 }).subarray(-8).readUInt32LE();
    const { flags = 0x800, method = 8, size = bytes.length } = fields;
    const data = method === 8 ? deflateRawSync(bytes) : bytes;
    const common = [
      ...littleEndian(2, 20, flags, method, 0, 33),
      ...littleEndian(4, fields.checksum ?? checksum, data.length, size),
      ...littleEndian(2, name.length, 0),
    ];
    parts.push(Buffer.from('PK\x03\x04'), ...common, name, data);
    directory.push(
      Buffer.from('PK\x01\x02\x14\0'),
      ...common,
      Buffer.alloc(10),
      ...littleEndian(4, offset),
      name,
    );
    offset += 30 + name.length + data.length;
  }
  const records = Buffer.concat(directory);
  const count = Object.keys(files).length;
  const end = [...littleEndian(2, 0, 0, count, count), ...littleEndian(4, records.length, offset)];
  return Buffer.concat([...parts, records, Buffer.from('PK\x05\x06'), ...end, Buffer.alloc(2)]);
}

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const NAMESPACES = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${OFFICE}"`;

const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

const relationships = (pairs) =>
  `<Relationships>${pairs.map(([type, target], i) => `<Relationship Id="r${i}" Type="${OFFICE}/${type}" Target="${escaped(target)}"/>`).join('')}</Relationships>`;

/**
 * The files of a workbook of `{ sheet: rows }`. A cell is a string, a number, nothing, `{ text, link }`
 * or `{ xml, attributes }`. Style 1 is a date, 2 a percentage and 3 a duration.
 */
export function workbookFiles(sheets, { hidden = [] } = {}) {
  const strings = [];
  const files = { '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]) };
  const names = Object.keys(sheets);
  for (const [index, rows] of Object.values(sheets).entries()) {
    const links = [];
    const cellXml = (cell, place) => {
      if (cell === undefined || cell === '') return '';
      if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
      if (cell.xml) return `<c r="${place}" ${cell.attributes ?? ''}>${cell.xml}</c>`;
      if (cell.text && cell.link) links.push({ place, link: cell.link });
      return `<c r="${place}" t="s"><v>${strings.push(cell.shared ?? `<t>${escaped(cell.text ?? cell)}</t>`) - 1}</v></c>`;
    };
    const rowXml = (cells, i) =>
      `<row r="${i + 1}">${cells.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (i + 1))).join('')}</row>`;
    const data = rows.map(rowXml).join('');
    const linkXml = links
      .map(({ place }, i) => `<hyperlink ref="${place}" r:id="r${i}"/>`)
      .join('');
    files[`xl/worksheets/${index}.xml`] =
      `<worksheet ${NAMESPACES}><sheetData>${data}</sheetData><hyperlinks>${linkXml}</hyperlinks></worksheet>`;
    files[`xl/worksheets/_rels/${index}.xml.rels`] = relationships(
      links.map(({ link }) => ['hyperlink', link]),
    );
  }
  const sheetXml = (name, i) =>
    `<sheet name="${escaped(name)}" r:id="r${i}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`;
  return {
    ...files,
    'xl/workbook.xml': `<workbook ${NAMESPACES}><sheets>${names.map(sheetXml).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, i) => ['worksheet', `worksheets/${i}.xml`]),
      ['sharedStrings', '/xl/sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/sharedStrings.xml': `<sst ${NAMESPACES}>${strings.map((xml) => `<si>${xml}</si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet ${NAMESPACES}><numFmts><numFmt numFmtId="164" formatCode="[h]:mm:ss"/></numFmts><cellXfs>${[0, 14, 10, 164].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  };
}

export const workbook = (sheets, options) => zip(workbookFiles(sheets, options));
