import { withStorage } from '../../storage.ts';
import { type Answers, NO_ANSWERS } from './answers.ts';

export interface BuildForm {
  readonly answers: Answers;
  /** What the form last put in the editor. Any other text there is the user's own. */
  readonly written: string;
}

export const EMPTY_FORM: BuildForm = { answers: NO_ANSWERS, written: '' };

export const hasAnswers = ({ answers }: BuildForm): boolean =>
  (Object.keys(NO_ANSWERS) as (keyof Answers)[]).some((key) => answers[key] !== NO_ANSWERS[key]);

/** The form of a draft that has none of its own: the first release kept one for all drafts. */
export function formOfFirstRelease(): BuildForm {
  const kept = withStorage(() => JSON.parse(localStorage.getItem('robotskit.build') ?? '{}'));
  if (kept?.version !== 1) return EMPTY_FORM;
  return { answers: { ...NO_ANSWERS, ...kept.answers }, written: kept.written };
}
