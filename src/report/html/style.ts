export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #18202c; --soft: #535e6e; --edge: #dde1e8; --link: #1650b4;
  --good: #14622f; --good-fill: #e4f5e9; --bad: #a31621; --bad-fill: #fde8e8;
  --warn: #774700; --warn-fill: #fff2d2; --plain: #434e5e; --plain-fill: #edf0f4;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #10141b; --card: #191f29; --ink: #e7ebf1; --soft: #a5afbe; --edge: #2e3746; --link: #8fb8ff;
    --good: #86dea2; --good-fill: #15301f; --bad: #ffa8a8; --bad-fill: #421c20;
    --warn: #f6cd72; --warn-fill: #382c10; --plain: #c0c9d6; --plain-fill: #262e3b;
  }
}
.good { --tone: var(--good); --fill: var(--good-fill); --sign: "✓"; }
.bad { --tone: var(--bad); --fill: var(--bad-fill); --sign: "✕"; }
.warn { --tone: var(--warn); --fill: var(--warn-fill); --sign: "▲"; }
.plain { --tone: var(--plain); --fill: var(--plain-fill); --sign: "○"; }

* { box-sizing: border-box; print-color-adjust: exact; }
[hidden] { display: none !important; }
body {
  max-width: 68rem; margin: 0 auto; padding: 3rem 1.5rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: clamp(1.6rem, 5vw, 2.4rem); line-height: 1.2; letter-spacing: -.02em; }
h1 span { display: block; margin-bottom: .4rem; color: var(--soft); font-size: .8rem; letter-spacing: .08em; text-transform: uppercase; }
h2 { margin: 3rem 0 .75rem; font-size: 1.35rem; letter-spacing: -.01em; }
h3 { margin: .5rem 0 0; font-size: 1.05rem; font-weight: 600; line-height: 1.4; }
p { margin: .5rem 0; }
ul { margin: 0; padding: 0; list-style: none; }
a, summary { color: var(--link); text-underline-offset: .2em; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
code, .url { font: .85rem/1.5 var(--mono); unicode-bidi: isolate; }
a.url { display: inline-block; min-width: 1.5rem; padding: .15rem 0; }
code { padding: .1rem .35rem; border-radius: 4px; background: var(--plain-fill); }
.aside, .line, small, footer, output { color: var(--soft); font-size: .875rem; font-weight: 400; }
.line { white-space: nowrap; }
.intro { margin: -.4rem 0 1rem; color: var(--soft); }
.card { border: 1px solid var(--edge); border-radius: 10px; background: var(--card); }
.empty { padding: 1rem 1.25rem; }
footer { margin-top: 3rem; padding-top: 1rem; border-top: 1px solid var(--edge); }

.badge { padding: .12rem .6rem; border-radius: 1rem; background: var(--fill); color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap; }
.badge::before, .state::before, .headline::before { content: var(--sign) / ""; margin-right: .4em; }
.outcome { margin: 1.5rem 0 1rem; padding: 1rem 1.25rem; border-radius: 10px; background: var(--fill); }
.outcome p { margin: 0; }
.headline { color: var(--tone); font-size: 1.2rem; font-weight: 650; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem; margin: 0; }
.figures div { padding: .75rem 1.25rem; }
.figures dt { color: var(--soft); font-size: .875rem; }
.figures dd { margin: 0; color: var(--tone, inherit); font-size: 1.6rem; font-weight: 650; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; margin-top: 1.25rem; font-size: .925rem; }
nav a { padding: .15rem 0; }

.finding { margin-bottom: .75rem; padding: 1rem 1.25rem; border-left: 4px solid var(--tone); }
.kind { display: flex; gap: .75rem; align-items: baseline; }
.examples { margin-top: .5rem; }
.examples li { display: flex; flex-wrap: wrap; gap: 0 1.5rem; justify-content: space-between; align-items: baseline; padding: .4rem 0; border-top: 1px solid var(--edge); }
.examples .aside { flex-basis: 100%; }
summary { padding: .25rem 0; font-size: .875rem; cursor: pointer; }
.gaps li { display: flex; gap: .75rem; align-items: baseline; padding: .75rem 1.25rem; }
.gaps li + li { border-top: 1px solid var(--edge); }

table { width: 100%; border-collapse: collapse; font-size: .925rem; }
th, td { padding: .6rem 1rem; text-align: left; vertical-align: baseline; }
thead th { color: var(--soft); font-size: .8rem; font-weight: 600; overflow-wrap: normal; }
.listing tbody tr { border-top: 1px solid var(--edge); }
.listing td:first-child { width: 36%; }
.listing td:nth-child(2) { min-width: 7rem; }
.listing td[data-label="URLs"] { white-space: nowrap; font-variant-numeric: tabular-nums; }
.map ~ .aside, .listing + .aside, .listing > .aside { margin-top: .5rem; }
.verdict strong { font-size: .875rem; font-weight: 600; }
.verdict + .verdict { margin-top: .6rem; }
.filter { display: flex; flex-wrap: wrap; gap: .5rem 1.25rem; align-items: center; margin-bottom: .75rem; font-size: .925rem; }
.filter [type="search"] { flex: 0 1 20rem; padding: .45rem .75rem; border: 1px solid var(--soft); border-radius: 8px; background: var(--card); color: inherit; font: inherit; font-size: 1rem; }
.filter output { margin-left: auto; }

.map { overflow-x: auto; }
.map table { border-collapse: separate; border-spacing: 4px; padding: .25rem; }
.map th, .map td { padding: .45rem .6rem; vertical-align: middle; }
.map th:first-child { position: sticky; left: 0; width: 12rem; min-width: 8rem; max-width: 16rem; background: var(--card); box-shadow: -8px 0 var(--card); }
.map td { min-width: 7.5rem; border-radius: 6px; background: var(--fill); color: var(--tone); }
.map td.bad { background-image: repeating-linear-gradient(135deg, transparent 0 6px, #c0303018 6px 9px); }
.map small { display: block; font-size: .78rem; }
.map td small { color: inherit; }
.map svg { display: block; width: 100%; height: 5px; margin: .2rem 0; border-radius: 3px; background: var(--card); fill: currentColor; }
.state { font-size: .85rem; font-weight: 600; white-space: nowrap; }

@media screen and (max-width: 44rem) {
  body { padding: 1.5rem 1rem; }
  .figures { grid-template-columns: 1fr 1fr; }
  .figures div:last-child { grid-column: span 2; }
  .examples li > div { flex-basis: 100%; }
  .gaps li { display: block; }
  .listing thead { display: none; }
  .listing tbody tr { display: block; padding: .6rem 1rem; }
  .listing tbody tr:first-child { border: 0; }
  .listing td, .listing td:first-child { display: block; width: auto; padding: .15rem 0; }
  .listing td + td:not(:empty, :has(.badge))::before { content: attr(data-label) ": "; color: var(--soft); }
}
@media print {
  :root { font-size: 12px; --page: #fff; }
  body { max-width: none; padding: 0; }
  nav, summary, .filter input, .filter label { display: none; }
  h2, h3, .intro, .kind { break-after: avoid; }
  tr, li { break-inside: avoid; }
  a { color: inherit; text-decoration: none; }
  .map { overflow: visible; }
  .map th:first-child { position: static; }
  .map td, .map thead th { min-width: 0; overflow-wrap: anywhere; }
  .state { white-space: normal; }
}
`;
