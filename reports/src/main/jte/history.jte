@import dev.shardbench.reports.text.Numbers
@param HistoryPage page
!{var title = "History of " + Numbers.count(page.runs().size(), "run");}
@template.frame(title = title, content = @`
<header>
  <p class="eyebrow">Shardbench history</p>
  <h1>${title}</h1>
  @template.fonts(charts = page.charts())
</header>
<main>
<section class="card">
  @template.table(table = page.table())
  <p class="small">Each ratio was measured within its own run, and has that run's interval. Times of different runs cannot be compared, so none are drawn.</p>
</section>
@for(var experiment : page.experiments())
  !{var steady = page.counters(experiment, false);}
  <section class="card">
    <h2>${experiment}</h2>
    @for(var figure : page.ratios(experiment))@template.figure(charts = page.charts(), figure = figure)@endfor
    @for(var figure : page.counters(experiment, true))@template.figure(charts = page.charts(), figure = figure)@endfor
    @if(!steady.isEmpty())
      <details>
        <summary>${Numbers.count(steady.size(), "counter")} that never changed</summary>
        <div>@for(var figure : steady)@template.figure(charts = page.charts(), figure = figure)@endfor</div>
      </details>
    @endif
  </section>
@endfor
</main>
`)
