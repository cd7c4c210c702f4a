@param TimelineChart chart
<figure class="timeline">
  <figcaption>${chart.variant()} <span class="small">${chart.note()}</span></figcaption>
  <div class="rows">
    @for(var mark : chart.marks())<i class="${mark.text().isEmpty() ? "block" : "event"}" style="${mark.left()}">${mark.text()}</i>@endfor
    @for(var row : chart.rows())
      <p><span>${row.label()}</span><span>0 to ${row.top()}</span></p>
      <svg class="${row.style()}" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${row.label()} over time. The table below has the slowest moments."><path d="${row.path()}"></path></svg>
    @endfor
  </div>
  <div class="seconds">@for(var tick : chart.ticks())<span style="${tick.left()}">${tick.text()}</span>@endfor</div>
  <details>
    <summary>The slowest moments</summary>
    <div>@template.table(table = chart.table())</div>
  </details>
</figure>
