<style>
:root { color-scheme: light; --ink: #171c26; --soft: #5b6472; --rule: #e4e7ec; --tone: #5b6472; --tint: #eef0f3; }
.faster, .smaller, .held { --tone: #00629b; --tint: #e2f0f9; }
.slower, .larger { --tone: #b84a00; --tint: #fdecdf; }
.invalid, .failed { --tone: #a3123a; --tint: #fce6ec; }
.refused, .unfinished, .undecided, .empty, .saturated { --tone: #7a5a00; --tint: #fcf3d5; }
* { box-sizing: border-box; }
body { max-width: 1180px; margin: 0 auto; padding: 32px 20px 48px; background: #f5f6f8; color: var(--ink);
  font: 15px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif; overflow-wrap: break-word;
  -webkit-print-color-adjust: exact; print-color-adjust: exact; }
h1 { margin: 2px 0 10px; font-size: 30px; line-height: 1.2; letter-spacing: -.01em; }
h2 { margin: 0 0 8px; font-size: 21px; line-height: 1.3; }
h3 { margin: 30px 0 8px; font-size: 17px; }
h3:first-child { margin-top: 0; }
h3 small { margin-left: 6px; color: var(--soft); font-size: 13px; font-weight: 400; }
h4, figcaption { margin: 20px 0 4px; font-size: 14px; font-weight: 700; }
figcaption .small { margin-left: 6px; }
p { margin: 0; }
i { font-style: normal; }
a { color: inherit; text-decoration: none; }
a:hover, a:focus-visible { text-decoration: underline; }
code, pre { font: 12.5px/1.45 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
pre { max-height: 260px; margin: 0; padding: 10px 12px; overflow: auto; border-radius: 6px; background: #f5f6f8; white-space: pre-wrap; }
.eyebrow, .small { color: var(--soft); font-size: 12.5px; font-weight: 400; }
.card { margin-top: 16px; padding: 20px 24px; border: 1px solid var(--rule); border-radius: 10px; background: #fff; }
.description { max-width: 860px; margin-bottom: 8px; color: var(--soft); }
.pill { display: inline-block; padding: 1px 9px; border-radius: 12px; background: var(--tint); color: var(--tone); font-size: 12.5px; font-weight: 600; white-space: nowrap; }
header .pill { font-size: 14px; }
h2 .tally, summary .tally { margin-left: 8px; }
.status { margin-left: 6px; color: var(--soft); }
.status.bad { color: #a3123a; font-weight: 700; }
.banner { margin-top: 14px; padding: 12px 16px; border: 1px solid #e0b93c; border-radius: 10px; background: #fcf3d5; }
.caveat, .remark { color: #7a5a00; font-size: 12.5px; }
.caveat::before { content: "Note: "; font-weight: 600; }

.findings { padding-block: 14px; }
.findings h2 { margin-bottom: 2px; font-size: 18px; }
.finding { display: grid; grid-template-columns: 170px minmax(0, 1fr); gap: 18px; align-items: baseline; padding: 9px 0; font-size: 14px; }
.finding + .finding { border-top: 1px solid var(--rule); }
.size { color: var(--tone); font-size: 21px; font-weight: 700; white-space: nowrap; }
.sentence { font-size: 16px; font-weight: 600; }
.sentence span { color: var(--soft); font-weight: 400; white-space: nowrap; }
.single .finding:first-child .sentence { font-size: 20px; line-height: 1.3; }
.fault { margin: 8px 0; padding: 10px 14px; border-left: 4px solid #a3123a; border-radius: 4px; background: #fdf2f5; }
.fault p { font-weight: 600; white-space: pre-wrap; }
.fault th { background: none; }

.scroll { margin: 10px 0; overflow: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th:first-child, td:first-child { padding-left: 0; }
thead th { position: sticky; top: 0; z-index: 1; background: #fff; color: var(--soft); font-weight: 600; vertical-align: bottom; }
th small { display: block; font-size: 10.5px; font-weight: 400; }
.numeric th + th, .numeric td + td, .number { text-align: right; }
.numeric td + td, .number { white-space: nowrap; }
.numeric { width: auto; min-width: min(100%, 560px); }
.text td { max-width: 620px; }
.expectations td:first-child { width: 100px; }

.ratios { min-width: 860px; margin-bottom: 10px; table-layout: fixed; font-size: 14px; }
.ratios thead th { font-size: 12.5px; box-shadow: 0 1px 0 var(--rule); }
.ratios thead th:nth-child(2) { width: 28%; padding: 5px 0; }
.ratios thead th:nth-child(3) { width: 176px; }
.ratios thead th.number { width: 86px; }
.ratios td { vertical-align: middle; }
.ratios td:first-child { padding-left: 10px; }
.group th { padding: 5px 10px; background: #f5f6f8; }
.point { margin-right: 6px; color: var(--ink); font-weight: 600; }
.ratios tr:has(+ .continued) td { border-bottom-color: transparent; }
.system, .why .remark { display: inline-block; }
.why { color: #3b4351; font-size: 12.5px; }
.result b { color: var(--tone); }
.ends { display: flex; justify-content: space-between; font-weight: 400; }
.ticks { position: relative; height: 18px; }
.ticks span { position: absolute; transform: translateX(-50%); }
.plot { position: relative; }
.plot i { position: absolute; top: 0; bottom: -1px; }
.grid { border-left: 1px solid #eef0f3; }
.margin { background: #5b64721f; }
.one { border-left: 1px solid var(--soft); }
.plot .bar { top: calc(50% - 2px); height: 4px; border-radius: 2px; background: var(--tone); opacity: .6; }
.plot .dot { top: calc(50% - 5px); width: 10px; height: 10px; margin-left: -5px; border: 2px solid var(--tone); border-radius: 50%; background: var(--tone); }
.inconclusive .dot { background: #fff; }
.overall .dot { border-radius: 0; transform: rotate(45deg); }

details { border-top: 1px solid var(--rule); }
summary { padding: 8px 0; font-size: 14px; font-weight: 600; cursor: pointer; }
details > div:not(.fault) { padding: 0 0 20px 16px; scroll-margin-top: 48px; }
figure { display: flex; flex-wrap: wrap; gap: 0 24px; margin: 0 0 10px; break-inside: avoid; }
figcaption { width: 100%; }
figure .scroll { flex: 1 1 360px; min-width: 0; max-height: 350px; margin: 0; }
figure td, figure th { padding: 3px 6px; font-size: 12.5px; }
.chart { flex: 0 1 480px; }
.chart img { display: block; max-width: 100%; height: auto; }
.legend { font-size: 12.5px; text-align: center; }
.legend span { display: inline-block; margin: 0 5px; }
dl { display: grid; grid-template-columns: 110px minmax(0, 1fr); gap: 6px 16px; margin: 0; font-size: 14px; }
dt { color: var(--soft); }
dd { margin: 0; }
@media (max-width: 960px) { .wide { overflow-x: auto; } }
@media (max-width: 640px) { body { padding: 16px 8px; } .card { padding: 14px; } .finding { display: block; } }
@media print { body { background: none; } figure .scroll, pre { max-height: none; } }
</style>
