import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** The default export of a module that is fetched when the component is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  return (props) => {
    const [outcome, setOutcome] = useState<{ default: ComponentType<Props> } | 'failed'>();
    useEffect(() => void load().then(setOutcome, () => setOutcome('failed')), []);
    if (outcome !== 'failed') return outcome ? <outcome.default {...props} /> : null;
    return <p class="notice bad">Part of the tester could not be loaded. Reload the page.</p>;
  };
}
