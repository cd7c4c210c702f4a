@import dev.shardbench.reports.chart.Charts
@param boolean charts
@param Figure figure
<figure>
  <figcaption>${figure.title()} <span class="small">${figure.note()}</span></figcaption>
  @if(charts)
    <div class="chart">
      <p class="axis-title">${Charts.yTitle(figure.plot())}</p>
      <img src="${figure.image()}" width="${Charts.WIDTH}" height="${Charts.HEIGHT}" alt="${figure.plot().yLabel()} by ${figure.plot().xLabel()}. The table beside it has the numbers.">
      <p class="axis-title">${Charts.xTitle(figure.plot())}</p>
      <p class="legend">
        @for(var heading : figure.table().head())@if(heading.style() != null)<span><i style="color:${heading.style().colour()}">${heading.style().glyph()}</i> ${heading.text()}</span> @endif@endfor
        @for(var refusal : figure.refusals())<span class="remark">${refusal}</span> @endfor
      </p>
    </div>
  @endif
  @if(charts && figure.isLong())
    <details><summary>Its ${figure.table().rows().size()} rows of numbers</summary>@template.table(table = figure.table())</details>
  @else
    @template.table(table = figure.table())
  @endif
</figure>
