@param ReportPage page
@param RequestDetail detail
@param boolean open
@param boolean charted
!{var graphs = detail.flameGraphs();}
<details class="request" open="${open || !graphs.isEmpty()}">
<summary>${detail.title()} <span class="tally">@template.tally(comparisons = detail.comparisons())</span></summary>
<div id="${page.anchor(detail.point(), detail.request())}">
@template.table(table = detail.answers())
@template.table(table = detail.differences())
@for(var note : detail.notes())<p class="caveat">${note}</p>@endfor
@for(var graph : graphs)@template.flames(graph = graph)@endfor
@if(!detail.work().rows().isEmpty())<h4>Work done</h4>@endif
@template.table(table = detail.work())
@template.table(table = detail.profile())
@template.table(table = detail.paths())
@if(charted)@for(var figure : detail.figures())@template.figure(charts = page.charts(), figure = figure)@endfor@endif
@for(var text : detail.texts().entrySet())
!{var request = text.getKey().request(); var call = text.getKey().call();}
@if(!call.isBlank())<h4>As sent to ${text.getValue()}</h4><pre class="call">${call}</pre>@endif
@if(!request.isBlank() && !request.equals(call) && (charted || call.isBlank()))<h4>As written for ${text.getValue()}</h4><pre>${request}</pre>@endif
@endfor
</div>
</details>
