import { dirname, join } from 'node:path';
import { parseSync } from 'rolldown/utils';

const EVERYTHING = '*';

/** Every node in a syntax tree. */
const nodesIn = (node) =>
  node && typeof node === 'object' ? [node, ...Object.values(node).flatMap(nodesIn)] : [];

function namesDeclaredBy(statement) {
  const { id, declarations = [], specifiers = [] } = statement.declaration ?? statement;
  const ids = [id, ...declarations.map((each) => each.id)];
  return [...ids, ...specifiers.map((each) => each.exported ?? each.local)]
    .filter(Boolean)
    .map(({ name }) => name);
}

function namesImportedBy({ specifiers }) {
  if (!specifiers?.length) return [EVERYTHING];
  return specifiers.map((each) =>
    each.type === 'ExportSpecifier' ? each.local.name : (each.imported?.name ?? EVERYTHING),
  );
}

/** Each statement takes along the comments before it. */
const keptText = ({ text, body, kept }) =>
  body
    .map((each, index) => (kept.has(each) ? text.slice(body[index - 1]?.end, each.end) : ''))
    .join('');

/**
 * Cuts declaration files down to the statements that the entries' exports lead to, and gives each
 * remaining module's text. A name counts as used wherever it appears, which errs towards keeping.
 */
export function usedDeclarations(entries, read) {
  const modules = new Map();

  function open(module) {
    if (!modules.has(module)) {
      const text = read(module);
      const { body } = parseSync('module.d.ts', text).program;
      modules.set(module, { text, body, kept: new Set() });
    }
    return modules.get(module);
  }

  function keep(module, name) {
    const { body, kept } = open(module);
    const keepIn = ({ value }, imported) =>
      value.startsWith('.') && keep(join(dirname(module), value.replace(/\.tsx?$/, '')), imported);
    for (const statement of body) {
      const names = namesDeclaredBy(statement);
      const isWanted = name === EVERYTHING || names.length === 0 || names.includes(name);
      if (!isWanted || kept.has(statement)) continue;
      kept.add(statement);
      if (statement.source) {
        for (const imported of namesImportedBy(statement)) keepIn(statement.source, imported);
        continue;
      }
      for (const node of nodesIn(statement)) {
        if (node.type === 'Identifier') keep(module, node.name);
        if (node.type === 'TSImportType') keepIn(node.source, node.qualifier?.name ?? EVERYTHING);
      }
    }
  }

  for (const entry of entries) keep(entry, EVERYTHING);
  return new Map([...modules].map(([module, parts]) => [module, `${keptText(parts).trim()}\n`]));
}
