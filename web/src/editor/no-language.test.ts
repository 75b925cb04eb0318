import { fileURLToPath } from 'node:url';
import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import config from '../../vite.config.js';

/** Every command that uses something from no-language.ts. */
const COMMANDS = `cursorSyntaxLeft cursorSyntaxRight selectSyntaxLeft selectSyntaxRight
  selectParentSyntax cursorMatchingBracket deleteCharBackward insertNewlineAndIndent
  insertBlankLine indentSelection indentMore indentLess`.split(/\s+/);

async function commandsAsInThePage() {
  const { output } = await build({
    input: fileURLToPath(import.meta.resolve('@codemirror/commands')),
    resolve: { alias: config.resolve.alias },
    external: ['@codemirror/state', '@codemirror/view'],
    write: false,
    output: { paths: (id) => import.meta.resolve(id) },
  });
  expect(output[0].moduleIds.join()).not.toContain('@lezer');
  return import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString('base64')}`);
}

function outcomeOf(command, state) {
  const view = {
    state,
    textDirectionAt: () => 0,
    dispatch(transaction) {
      view.state = transaction.state;
    },
  };
  return { handled: command(view), ...view.state.toJSON() };
}

test('commands do the same with and without the parser framework', async () => {
  const real = await import('@codemirror/commands');
  const inPage = await commandsAsInThePage();
  const text = fc.string({ unit: fc.constantFrom(...'a \t\n()[]{}'), maxLength: 16 });
  fc.assert(
    fc.property(text, fc.nat(), fc.option(fc.nat(), { freq: 2 }), (doc, from, to) => {
      const [anchor, head] = [from, to ?? from].map((offset) => offset % (doc.length + 1));
      const state = EditorState.create({ doc, selection: { anchor, head } });
      for (const name of COMMANDS) {
        expect(outcomeOf(inPage[name], state), name).toEqual(outcomeOf(real[name], state));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
