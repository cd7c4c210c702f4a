@import dev.shardbench.reports.chart.Charts
@param boolean charts
@param Figure figure
<figure>
  <figcaption>${figure.title()} <span class="small">${figure.note()}</span></figcaption>
  @if(charts)
    <div class="chart">
      <img src="${figure.image()}" width="${Charts.WIDTH}" height="${Charts.HEIGHT}" alt="${figure.plot().yLabel()} by ${figure.plot().xLabel()}. The table beside it has the numbers.">
      <p class="legend">
        @for(var heading : figure.table().head())@if(heading.style() != null)<span><i style="color:${heading.style().colour()}">${heading.style().glyph()}</i> ${heading.text()}</span> @endif@endfor
        @for(var refusal : figure.refusals())<span class="remark">${refusal}</span> @endfor
      </p>
    </div>
  @endif
  @template.table(table = figure.table())
</figure>
