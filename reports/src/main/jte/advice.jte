@import dev.shardbench.reports.text.*
@param AdviceWording advice
@if(!advice.headline().isEmpty())<p><b>${advice.headline()}</b></p>@endif
@template.changes(table = advice.changes(), details = AdviceWording.details(advice.judged().changes()))
@if(!advice.calls().isEmpty())<h4>${advice.heading()}</h4><pre>${advice.calls()}</pre>@endif
@template.changes(table = advice.apart(), details = AdviceWording.details(advice.judged().advice().apart()))
@for(var table : advice.others())
  <h4>${table.caption()}</h4>
  @template.table(table = ReportPage.table(table))
@endfor
<ul>@for(var note : advice.judged().advice().limits())<li>${note}</li>@endfor</ul>
