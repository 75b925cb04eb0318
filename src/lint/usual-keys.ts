const KEYS_IN_USE = [
  'User-agent',
  'Disallow',
  'Allow',
  'Sitemap',
  'Crawl-delay',
  'Clean-param',
  'Request-rate',
  'Visit-time',
  'Content-Signal',
  'Content-Usage',
  'License',
  'Noindex',
  'Host',
];

/** The usual spelling of each key that crawlers read, by its lower case. */
export const USUAL_KEYS = new Map(KEYS_IN_USE.map((key) => [key.toLowerCase(), key]));
