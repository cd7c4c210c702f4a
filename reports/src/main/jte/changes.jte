@import dev.shardbench.reports.text.*
@param AdviceWording.Table table
@param java.util.List<AdviceWording.Detail> details
@if(!details.isEmpty())
  <h4>${table.caption()}</h4>
  @template.table(table = ReportPage.table(table))
  @for(var change : details)
    <details>
      <summary>${change.heading()}</summary>
      @for(var note : change.notes())<p>${note}</p>@endfor
      <pre>${String.join("\n", change.code())}</pre>
    </details>
  @endfor
@endif
