/** The start of some bytes as UTF-8 text. It is a copy, so it does not keep their chunk alive. */
export function excerpt(bytes: string, most: number): string {
  const text = Buffer.from(bytes.slice(0, most), 'latin1').toString();
  return bytes.length > most ? `${text}…` : text;
}
