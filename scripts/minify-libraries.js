import { minifySync } from 'rolldown/utils';

/** The bundler heads each module's code with its path, and ends an ES chunk with its exports. */
const SECTION_START = /^(?=\/\/ \S+[/:]\S+$|export \{)/m;
const LIBRARY_HEADING = /^\/\/ \S*node_modules\/.*\n/;
/** Libraries read the names of their classes, as in `error.constructor.name`. */
const keepNames = { class: true, function: false };

function minified(section) {
  const heading = LIBRARY_HEADING.exec(section)?.[0];
  if (!heading) return section;
  const { code, errors } = minifySync('library.js', section, {
    // The rest of the chunk uses the top-level names, which must be neither dropped nor changed.
    compress: false,
    mangle: { toplevel: false, keepNames },
    codegen: { legalComments: 'inline' },
  });
  if (errors.length > 0) throw new Error(`Could not minify ${heading}${errors[0].message}`);
  return `${heading}${code}\n`;
}

/** A bundler plugin that minifies other packages' code, and leaves ours readable. */
export const minifyLibraries = {
  name: 'minify-libraries',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle).filter(({ type }) => type === 'chunk')) {
      chunk.code = chunk.code.split(SECTION_START).map(minified).join('');
    }
  },
};
