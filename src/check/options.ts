import { agentsCalled } from '../crawlers/purposes.ts';

/** Gives the crawlers that `agents` names. A mistyped option would silently ask about others. */
export function checkJobOptions(
  job: string,
  options: { readonly agents?: readonly string[] | undefined },
  known: readonly string[],
): string[] | undefined {
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw new TypeError(`${job} takes its crawlers as { agents: [name] }.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown)
    throw new TypeError(`${job} has no option "${unknown}". It has ${known.join(', ')}.`);
  const { agents } = options;
  if (agents === undefined) return undefined;
  if (!Array.isArray(agents) || agents.length === 0 || agents.some((a) => typeof a !== 'string')) {
    throw new TypeError(`The agents of ${job} are a list of at least one name.`);
  }
  return [...new Set(agents.flatMap(agentsCalled))];
}
