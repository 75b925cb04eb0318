/** Who is asked about when the user names nobody: search engines, then AI search, then AI training. */
export const MAIN_CRAWLERS: readonly string[] = [
  'Googlebot',
  'bingbot',
  'Applebot',
  'DuckDuckBot',
  'YandexBot',
  'Baiduspider',
  'OAI-SearchBot',
  'Claude-SearchBot',
  'PerplexityBot',
  'GPTBot',
  'ClaudeBot',
  'Google-Extended',
  'CCBot',
];

/** Hardly any site means to keep its pages from these, so a block of either is always reported. */
export const ESSENTIAL_CRAWLERS: readonly string[] = ['Googlebot', 'bingbot'];
