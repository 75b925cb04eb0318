import { useState } from 'preact/hooks';
import { withStorage } from '../../storage.ts';
import { type Answers, NO_ANSWERS } from './answers.ts';

const KEY = 'robotskit.build';
const VERSION = 1;

interface Form {
  readonly answers: Answers;
  /** What the form last put in the editor. Any other text there is the user's own. */
  readonly written: string;
}

/** The form's state, which outlives a reload. */
export function useSavedForm(): [Form, (change: Partial<Form>) => void] {
  const [form, setForm] = useState(load);
  return [form, (change) => setForm((before) => save({ ...before, ...change }))];
}

function load(): Form {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEY) ?? '{}'));
  if (kept?.version !== VERSION) return { answers: NO_ANSWERS, written: '' };
  return { answers: { ...NO_ANSWERS, ...kept.answers }, written: kept.written };
}

function save(form: Form): Form {
  withStorage((storage) => storage.setItem(KEY, JSON.stringify({ version: VERSION, ...form })));
  return form;
}
