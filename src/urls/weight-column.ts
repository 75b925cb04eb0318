import { anyOf, headerWords, isUrlHeader } from './cells.ts';
import { columnName, findColumn } from './column.ts';
import type { TableLayout } from './layout.ts';
import { UrlListError } from './list-error.ts';
import { listNote } from './messages.ts';
import { readingsOf } from './numbers.ts';
import { laterFirst } from './periods.ts';
import type { ReaderOptions } from './row-reader.ts';

/** In order of preference. Matomo and Yandex Metrica call sessions visits. */
const NAMES_OF_MEASURES = {
  clicks: [
    'clicks|klicks?|clics|clic|cliques|klikken|kliks?|klikk|kliknięcia|kliknutí|kliknutia|prokliky|kliki|klikovi|klikkaukset|kattintások|clicuri|tıklamalar|tıklama(?: sayısı)?',
    // The first letter may be a Latin K.
    '[кk]лики|[кk]ліки|кликвания|κλικ|קליקים|النقرات|کلیک ?ها|क्लिक|(?:การ|จำนวน)?คลิก|(?:số )?(?:lượt|lần) nhấp(?: chuột)?|クリック数?|点击次数|点击量|點擊(?:次數)?|클릭 ?수?',
  ],
  sessions: [
    'sessions|sitzungen|sesiones|sessões|sessioni|sessies|sesje|sessioner|økter|istunnot|relace|relácie|munkamenetek|sesiuni|oturumlar|oturum sayısı|sesi|(?:số )?phiên',
    'сеансы|сессии|сеанси|сесии|περίοδοι σύνδεσης|סשנים|الجلسات|सेशन|เซสชัน|セッション数?|会话(?:次?数)?|工作階段|세션 ?수?',
    '(?:nb )?visits|besuche|visites|visitas|visite|bezoeken|wizyty|odwiedziny|besök|besøg|käynnit|návštěvy|ziyaretler|визиты|посещения|візити|訪問数|ビジット|访问次?数|방문 ?수',
    // In Matomo's report of pages, the number of visits that saw the page
    'unique page ?views|(?:einmalige|eindeutige) seitenansichten|vues uniques|páginas vistas únicas|уникальные просмотры(?: страниц)?',
  ],
  impressions: [
    'impressions|impressionen|impresiones|impressões|impressioni|vertoningen|weergaven|wyświetlenia|exponeringar|visningar|eksponeringer|visninger|näyttökerrat|zobrazení|zobrazenia|megjelenítések|megjelenések|afișări|gösterimler|gösterim(?: sayısı)?|tayangan',
    'показы|покази|импресии|εμφανίσεις|חשיפות|הופעות|مرات الظهور|इंप्रेशन|การแสดงผล|(?:số )?(?:lượt|lần) hiển thị|表示回数|インプレッション数?|展示次?数?|曝光(?:次數)?|노출 ?수?',
  ],
  views: [
    '(?:page ?)?views|(?:seiten)?aufrufe|vues|vistas|visualizações|visualizzazioni|просмотры',
  ],
  // Ahrefs' and Semrush's estimate
  traffic: ['traffic'],
};
const MEASURES = Object.entries(NAMES_OF_MEASURES).map(([measure, names]) => ({
  measure,
  pattern: new RegExp(`(?:^| )(?:${names.join('|')})(?: |$)`),
}));

/** Words that leave a measure what it is, as in "Url Clicks". "Outbound clicks" is something else. */
const QUALIFIER = anyOf(
  'urls?|page|ga4?|ua|gsc|sc|google|search|console|analytics|bing|yandex|matomo|web|organic|seo|metrics?',
  'total|totale?s?|totali|totais|sum|of|all|number|no|count|monthly|gesamt|summe|von|anzahl|aantal|antall?|liczba|počet|n[uú]mero|di|de|nombre|всего|количество',
);
/** A period has a number in any language: "Last 28 days Clicks", "1/1/26 - 3/31/26 Clicks". */
const PERIOD =
  /(?:^| )\p{Nd}|\p{Nd}[日天일개かヶ个個]|\b(?:last|previous|prior|current|this|period|before|after|old|new)\b/u;
const EARLIER_PERIOD =
  /\b(?:prev|prior|before|old|same period|vorherig|précédent|preceden|anterior|vorige|poprzedni)|предыдущ|前の|이전/;
const NOT_A_COUNT =
  /[%Δδ∆±]|\b(?:diff|difer|change|delta|growth|lost|gain|vs|per|pro|par|por|rate|share|avg|average|engaged|unterschied|verschil|variation|variaci)|änderung|écart|różnica|разниц|изменени|差|차이/;
const OTHER_COUNTS =
  /\b(?:users|visitors|hits|entrances|(?:in|back)?links)\b|aufrufe|nutzer|посетители/;

const wordsOf = (header: string) =>
  headerWords(
    header
      .normalize('NFKC')
      .replace(/[()[\].,#|]/g, ' ')
      .replace('ga:', 'ga '),
  );

/** Whether a header is of something that is counted, so that `1,234` under it is no fraction. */
export function isCount(header: string): boolean {
  const words = wordsOf(header);
  const isCounted = OTHER_COUNTS.test(words) || MEASURES.some(({ pattern }) => pattern.test(words));
  return isCounted && !NOT_A_COUNT.test(words);
}

/** What a header counts, such as `clicks`, in whatever language. */
export function measureOf(header: string): string | undefined {
  return MEASURES.find(({ pattern }) => rankOf(wordsOf(header), pattern) > 0)?.measure;
}

/** The index of the column that gives each row its weight, if there is one. */
export function chooseWeightColumn(layout: TableLayout, options: ReaderOptions) {
  const { weight } = options;
  if (weight === false) return undefined;
  const header = ownHeader(layout);
  const nameOf = (index: number) => columnName(header, index);
  if (weight !== undefined) {
    const width = (layout.filledColumns.at(-1) ?? 0) + 1;
    const [found, second] = findColumn(header, width, weight);
    if (found !== undefined && second === undefined) return found;
    const columns = Array.from({ length: width }, (_, index) => nameOf(index));
    options.onUnusedOption(new UrlListError('unknown-weight', { wanted: weight, columns }));
    return undefined;
  }
  const ranked = MEASURES.flatMap(({ measure, pattern }) =>
    header
      .map((name, index) => ({ measure, name, index, rank: rankOf(wordsOf(name), pattern) }))
      .filter(({ rank }) => rank > 0)
      .sort((a, b) => b.rank - a.rank || laterFirst(a.name, b.name)),
  );
  // A crawler that was not connected to Search Console still writes a column for clicks.
  const isFilled = (index: number) =>
    layout.sampleRows.some((cells) => readingsOf(cells[index] ?? '').point !== 0);
  const place = Math.max(
    0,
    ranked.findIndex(({ index }) => isFilled(index)),
  );
  const [chosen, ...rest] = ranked.slice(place);
  if (!chosen) return undefined;
  const { measure, index: best } = chosen;
  const column = nameOf(best);
  const empty = ranked.slice(0, place).map(({ index }) => nameOf(index));
  if (empty.length > 0) options.onNote?.(listNote('weight-passed-over', { column, empty }));
  const others = rest.filter((each) => each.measure === measure).map(({ index }) => index);
  // Search Console puts clicks just before impressions, perhaps under a name that is not known.
  const before = header[best - 1];
  if (measure === 'impressions' && before && best - 1 !== layout.column && !isCount(before))
    others.push(best - 1);
  if (others.length > 0)
    options.onNote?.(listNote('weight-chosen', { column, others: others.map(nameOf) }));
  return best;
}

/**
 * The header without that of other tables beside the URLs' own. Such a table has URLs too, and
 * starts after an empty column or where the first header comes again.
 */
function ownHeader({ header, column, filledColumns }: TableLayout): string[] {
  const first = header[filledColumns[0] ?? 0];
  const starts = filledColumns.filter(
    (index, place) => filledColumns[place - 1] !== index - 1 || (first && header[index] === first),
  );
  const own = [...header];
  for (const [place, start] of starts.entries()) {
    const end = starts[place + 1] ?? header.length;
    const isOther = column < start || column >= end;
    if (isOther && header.slice(start, end).some(isUrlHeader)) own.fill('', start, end);
  }
  return own;
}

/** 0 if the header is not of this measure. Of two periods, exporters put the later one first. */
function rankOf(words: string, measure: RegExp): number {
  if (!measure.test(words)) return 0;
  const rest = words.replace(measure, ' ').trim();
  if (rest === '') return 4;
  if (NOT_A_COUNT.test(rest)) return 0;
  if (rest.split(' ').every((word) => QUALIFIER.test(word))) return 3;
  if (EARLIER_PERIOD.test(rest)) return 1;
  return PERIOD.test(rest) ? 2 : 0;
}
