import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A component that is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return (props) => {
    const [outcome, setOutcome] = useState<{ Loaded: ComponentType<Props> } | 'failed'>();
    useEffect(() => {
      load().then(
        (Loaded) => setOutcome({ Loaded }),
        () => setOutcome('failed'),
      );
    }, []);
    if (outcome !== 'failed') return outcome ? <outcome.Loaded {...props} /> : null;
    return <p class="notice bad">Part of the tester could not be loaded. Reload the page.</p>;
  };
}
