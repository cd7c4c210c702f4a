@import dev.shardbench.reports.chart.Charts
@param SkewPage page
!{var summary = page.summary();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${summary.title()} · Shardbench</title>
@template.style()
</head>
<body>
<header>
  <p class="eyebrow">Shardbench skew</p>
  <h1>${summary.title()}</h1>
  @if(!page.charts())
    <p class="banner"><b>The charts are missing,</b> because Java found no fonts. Install fontconfig and a font, and run this again.</p>
  @endif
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
  @for(var figure : page.figures())
    <figure>
      <figcaption>${figure.title()} <span class="small">${figure.note()}</span></figcaption>
      @if(page.charts())
        <div class="chart">
          <img src="${figure.image()}" width="${Charts.WIDTH}" height="${Charts.HEIGHT}" alt="Documents by shard. The table beside it has the numbers and the legend.">
        </div>
      @endif
      @template.table(table = figure.table())
    </figure>
  @endfor
</section>
<section class="card">
  <h2>Keys</h2>
  @template.table(table = SkewPage.table(summary.keys()))
  @for(var key : summary.forecast().keys())
    @template.table(table = SkewPage.table(summary.heaviest(key)))
  @endfor
</section>
</main>
</body>
</html>
