@param SkewPage page
!{var summary = page.summary();}
@template.frame(title = summary.title(), content = @`
<header>
  <p class="eyebrow">Shardbench skew · ${summary.forecast().file()}</p>
  <h1>${summary.title()}</h1>
  @template.fonts(charts = page.charts())
</header>
<main>
<section class="card">
  <h2>Candidates</h2>
  <p>An even index has its largest shard at 1.00× the mean. "As it is" places documents by the file's own routing values, or else by id.</p>
  @template.table(table = SkewPage.table(summary.placements()))
  @for(var note : summary.notes())<p>${note}</p>@endfor
</section>
<section class="card">
  <h2>Shards</h2>
  @for(var figure : page.figures())@template.figure(charts = page.charts(), figure = figure)@endfor
</section>
<section class="card">
  <h2>Keys</h2>
  @template.table(table = SkewPage.table(summary.keys()))
  @for(var key : summary.forecast().keys())
    @template.table(table = SkewPage.table(summary.heaviest(key)))
  @endfor
</section>
</main>
`)
