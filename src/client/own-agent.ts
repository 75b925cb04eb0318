import manifest from '../../package.json' with { type: 'json' };

/** The User-Agent header of the requests that robotskit makes for itself. */
export const OWN_USER_AGENT = `robotskit/${manifest.version}`;
