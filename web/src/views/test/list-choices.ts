import { useState } from 'preact/hooks';

/** What the user has settled about the URL list: its column, and which of its sites to test. */
export interface ListChoices {
  readonly column?: string | undefined;
  readonly site?: string | undefined;
}

// Shared with the Changes view, which counts the same URLs and is drawn afresh when it is shown.
let current: ListChoices = {};

export const listChoices = (): ListChoices => current;

const firstLineOf = (text: string) => text.split('\n', 1)[0];

/** Another first line means another list, to which the old choices do not apply. */
export function forgetChoicesOfOtherList(before: string, after: string): void {
  if (before !== after && firstLineOf(before) !== firstLineOf(after)) current = {};
}

export function setListChoices(choices: ListChoices): void {
  current = choices;
}

export function useListChoices(): [ListChoices, (choices: ListChoices) => void] {
  const [, redraw] = useState(current);
  return [
    current,
    (choices) => {
      setListChoices(choices);
      redraw(choices);
    },
  ];
}
