import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editedFileOf, fileOf, lineOriginsOf } from './encoding.ts';
import { movedOrigins } from './line-origins.ts';

function edited(file, changes) {
  const {
    startState,
    state,
    changes: all,
  } = EditorState.create({ doc: file.text }).update({ changes });
  const lineOrigins = movedOrigins(lineOriginsOf(file), all, startState.doc, state.doc);
  return { ...file, text: state.doc.toString(), lineOrigins };
}

/** What each edit does in the editor, and to a list of lines that each carry their own end. */
const EDITS = {
  append: ({ to }, line) => [{ from: to, insert: 'x' }, [line.replace(/[\r\n]+/, 'x$&')]],
  prepend: ({ from }, line) => [{ from, insert: 'x' }, [`x${line}`]],
  remove: ({ from, to }) => [{ from, to: to + 1 }, []],
  addAbove: ({ from }, line) => [{ from, insert: 'new\n' }, ['new\r\n', line]],
  addBelow: ({ to }, line) => [{ from: to, insert: '\nnew' }, [line, 'new\r\n']],
};

test('whichever of several equal lines are edited, every line keeps its own end', () => {
  const line = fc.constantFrom('a\n', 'a\r\n', 'a\r', 'b\n', 'b\r\n');
  const step = fc.tuple(fc.nat(), fc.constantFrom(...Object.keys(EDITS)));
  const property = fc.property(
    fc.array(line, { minLength: 5 }),
    fc.array(step, { maxLength: 4 }),
    (rest, steps) => {
      const lines = ['#\r\n', '#\n', ...rest];
      const loaded = fileOf('', Buffer.from(lines.join('')));
      let file = { text: loaded.text, loaded };
      for (const [place, name] of steps) {
        const index = place % lines.length;
        const shown = EditorState.create({ doc: file.text }).doc.line(index + 1);
        const [change, replacement] = EDITS[name](shown, lines[index]);
        lines.splice(index, 1, ...replacement);
        file = edited(file, change);
      }
      expect(Buffer.from(editedFileOf(file).bytes).toString()).toBe(lines.join(''));
    },
  );
  fc.assert(property, { seed: 9309, numRuns: 500 });
});

test('lines that read alike keep their own bytes, through several changes at once and an undo', () => {
  const loaded = fileOf('', Buffer.from('\xe9\n\xc3\xa9\r\n\xe9\rz', 'latin1'));
  const bytesOf = (file) => Buffer.from(editedFileOf(file).bytes).toString('latin1');
  const cut = edited({ text: loaded.text, loaded }, [
    { from: 0, to: 2 },
    { from: 7, insert: 'z' },
  ]);
  expect(bytesOf(cut)).toBe('\xc3\xa9\r\n\xe9\rzz');
  expect(bytesOf(edited(cut, { from: 0, insert: 'é\n' }))).toBe('\xe9\n\xc3\xa9\r\n\xe9\rzz');
});
