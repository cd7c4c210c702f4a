@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param HistoryPage page
!{var title = "History of " + Numbers.count(page.runs().size(), "run"); var moves = RatioHistory.moves(page.ratios());}
@template.frame(title = title, content = @`
<header>
  <p class="eyebrow">Shardbench history</p>
  <h1>${title}</h1>
  @template.fonts(charts = page.charts())
</header>
<main>
<section class="card decisions">
  <h2>What moved</h2>
  <div class="decision">
    @for(var move : moves)<p class="sentence"><a href="#${page.anchor(move.history())}">${HistoryWording.sentence(move)}</a></p>@endfor
    @if(moves.isEmpty())<p class="sentence">${HistoryWording.stillness(page.ratios())}</p>@endif
    </div>
    @for(var note : page.notes())<p class="caveat">${note}</p>@endfor
  <p class="small">Each ratio was measured within its own run, and has that run's interval. Times of different runs cannot be compared, so none are drawn. Quick runs are drawn, and not judged.</p>
</section>
<section class="card">
  <h2>The runs</h2>
  <div class="scroll"><table class="wide text">
    <thead><tr><th>Run</th><th>Started</th><th>Result</th><th>Shardbench</th><th>Machine</th></tr></thead>
    <tbody>
    @for(int i = 0; i < page.runs().size(); i++)
      !{var run = page.runs().get(i); var saved = page.saved().get(i);}
      <tr>
        <td>${page.label(i)}: @if(saved.report() != null)<a href="${saved.report()}">${saved.folder()}</a>@else${saved.folder()}@endif</td>
        <td data-l="Started">${run.run().started()}</td>
        <td data-l="Result"><span class="${run.status() == Status.PASSED ? null : "status bad"}">${Wording.status(run)}</span></td>
        <td data-l="Shardbench">${run.run().shardbench()}</td>
        <td data-l="Machine">${Wording.machine(run.run())}</td>
      </tr>
    @endfor
    </tbody>
  </table></div>
</section>
@for(var experiment : page.experiments())
  !{var steady = page.counters(experiment, false);}
  <section class="card">
    <h2>${experiment}</h2>
    @for(var history : page.ratios())
      @if(history.latest().experiment().name().equals(experiment))
        !{var figure = page.ratio(history).orElse(null); var remark = page.remark(history);}
        <div id="${page.anchor(history)}">
          @if(figure != null)@template.figure(charts = page.charts(), figure = figure)@else<h4>${HistoryWording.title(history)}</h4>@endif
          @if(!remark.isEmpty())<p class="small">In ${remark}</p>@endif
        </div>
      @endif
    @endfor
    @for(var figure : page.counters(experiment, true))@template.figure(charts = page.charts(), figure = figure)@endfor
    @if(!steady.isEmpty())
      <details>
        <summary>${Numbers.count(steady.size(), "counter")} that never changed</summary>
        <div>@for(var figure : steady)@template.figure(charts = false, figure = figure)@endfor</div>
      </details>
    @endif
  </section>
@endfor
</main>
`)
