import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];

/** Each fenced block of this language in the README and the docs, as `[place, code]`. */
export const blocksOf = (language) =>
  pages.flatMap((page) => {
    const fence = new RegExp(`^\`\`\`${language}\\n([\\s\\S]*?)^\`\`\``, 'gm');
    const blocks = [...readFileSync(join(root, page), 'utf8').matchAll(fence)];
    return blocks.map(([, code], i) => [`${page} #${i + 1}`, code]);
  });
