/** Adds the filters, which stay hidden where scripts do not run, and unfolds examples for print. */
export const SCRIPT = `
for (const filter of document.querySelectorAll('.filter')) {
  const [search, onlyAttention, count] = filter.querySelectorAll('input, output');
  const rows = [...filter.parentElement.querySelectorAll('tbody tr')];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const update = () => {
    const words = search.value.toLowerCase().split(' ');
    rows.forEach((row, i) => {
      const isWanted = !onlyAttention.checked || 'attention' in row.dataset;
      row.hidden = !isWanted || !words.every((word) => texts[i].includes(word));
    });
    count.value = rows.filter((row) => !row.hidden).length + ' of ' + rows.length + ' shown';
  };
  filter.addEventListener('input', update);
  filter.hidden = false;
  update();
}
addEventListener('beforeprint', () => {
  for (const details of document.querySelectorAll('details')) details.open = true;
});
`;
