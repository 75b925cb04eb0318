import { useState } from 'preact/hooks';
import { messageOf } from '../../src/common/message-of.ts';

/** The state of something slow that the user starts. `start` does nothing while it is running. */
export function useTask<Result>(task: () => Promise<Result>) {
  const [state, setState] = useState<{ result?: Result; error?: string; isBusy?: true }>({});
  function start() {
    if (state.isBusy) return;
    setState({ isBusy: true });
    task().then(
      (result) => setState({ result }),
      (error) => setState({ error: messageOf(error) }),
    );
  }
  return { ...state, start };
}
