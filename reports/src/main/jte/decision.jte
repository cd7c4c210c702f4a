@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param ReportPage page
@param JudgedExperiment experiment
!{var faults = KeyFindings.faults(experiment); var open = Math.min(3, faults.size());}
<section class="card decisions">
  @if(!page.single())
    <h2><a href="#${page.anchor(experiment)}">${experiment.first().title()}</a></h2>
  @endif
  @for(var decision : Decision.all(page.judged(), experiment))
    <div class="decision">
      <p class="sentence">${DecisionWording.sentence(page.judged(), decision)}</p>
      !{var drawn = decision.candidates().stream().filter(each -> each.total().interval() != null).toList(); var axis = RatioAxis.of(drawn.stream().map(Candidate::total).toList());}
      @if(!drawn.isEmpty())
        <table class="totals">
          <thead><tr><th></th>@template.axis(axis = axis)</tr></thead>
          <tbody>
          @for(var candidate : drawn)
            <tr class="${candidate.total().verdict().word()}"><td>${candidate.variant().name()}${Wording.at(candidate.point())} <span class="small">vs ${candidate.baseline().name()}</span></td>@template.plot(axis = axis, outcome = candidate.total())</tr>
          @endfor
          </tbody>
        </table>
      @endif
      @if(page.timed() && ReportPage.table(decision).head().size() > 1)@template.table(table = ReportPage.table(decision))@endif
    </div>
  @endfor
  @for(var advice : AdviceWording.of(page.judged(), experiment).stream().toList())
    @if(!advice.calls().isEmpty())<h4>${advice.heading()}</h4><pre>${advice.calls()}</pre>@endif
    <ul>@for(var note : advice.notes())<li>${note}</li>@endfor</ul>
    <h4>All layouts</h4>
    @template.table(table = ReportPage.table(advice))
  @endfor
  @for(var fault : faults.subList(0, open))@template.fault(fault = fault)@endfor
  @if(faults.size() > open)
    <details>
      <summary>${Numbers.count(faults.size() - open, "more problem")}</summary>
      @for(var fault : faults.subList(open, faults.size()))@template.fault(fault = fault)@endfor
    </details>
  @endif
</section>
