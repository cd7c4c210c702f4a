@param ReportPage page
@param RequestDetail detail
@param boolean open
<details class="request" open="${open}">
  <summary>${detail.title()} <span class="tally">@template.tally(comparisons = detail.comparisons())</span></summary>
  <div id="${page.anchor(detail.point(), detail.request())}">
    @template.table(table = detail.answers())
    @template.table(table = detail.differences())
    @for(var note : detail.notes())<p class="caveat">${note}</p>@endfor
    <h4>Work done</h4>
    @template.table(table = detail.work())
    <p class="small">Counters are exact: each is the largest over the swept values. They come from untimed calls. Phases are medians of timed calls.</p>
    @template.table(table = detail.paths())
    @for(var figure : detail.figures())@template.figure(charts = page.charts(), figure = figure)@endfor
    @for(var text : detail.texts().entrySet())
      !{var request = text.getKey().request(); var call = text.getKey().call();}
      @if(!request.isBlank())<h4>As sent to ${text.getValue()}</h4><pre>${request}</pre>@endif
      @if(!call.isBlank() && !call.equals(request))<h4>One call to ${text.getValue()}</h4><pre class="call">${call}</pre>@endif
    @endfor
  </div>
</details>
