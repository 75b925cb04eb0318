export default {
  site: 'https://example.com',
  generate: {
    rules: { disallow: '/admin/' },
    block: 'ai-training',
    sitemap: '/sitemap.xml',
  },
};
