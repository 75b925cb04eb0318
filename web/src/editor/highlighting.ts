import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from '@codemirror/view';

const mark = (name: string) => Decoration.mark({ class: `token-${name}` });

// This only colours the text. The language service decides what a line means to each crawler.
const tokens = new MatchDecorator({
  regexp: /#.*|^[ \t]*[a-z-]+(?=[ \t]*:)|[*$]/gi,
  decoration: ([text]) => {
    const word = text.trim().toLowerCase();
    if (word.startsWith('#')) return mark('comment');
    if (word === '*' || word === '$') return mark('wildcard');
    return mark(['allow', 'disallow', 'user-agent'].includes(word) ? word : 'key');
  },
});

export const syntaxColours = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update) {
      this.marks = tokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Takes the offset at which a line starts, or `null` for none. */
export const setHighlightedLine = StateEffect.define<number | null>();

export const highlightedLine = StateField.define({
  create: () => Decoration.none,
  update(lit, { effects, changes }) {
    const start = effects.findLast((effect) => effect.is(setHighlightedLine))?.value;
    if (start === undefined) return lit.map(changes);
    return Decoration.set(
      start === null ? [] : Decoration.line({ class: 'lit-line' }).range(start),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
