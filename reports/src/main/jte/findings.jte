@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param ReportPage page
@param JudgedExperiment experiment
!{var headlines = KeyFindings.headlines(page.judged(), experiment); var faults = KeyFindings.faults(experiment); var open = Math.min(3, faults.size());}
<section class="${page.single() ? "card findings single" : "card findings"}">
  @if(!page.single())
    <h2><a href="#${page.anchor(experiment)}">${experiment.first().title()}</a>
      <span class="tally">@template.tally(comparisons = experiment.comparisons())</span></h2>
  @endif
  @for(var fault : faults.subList(0, open))@template.fault(fault = fault)@endfor
  @if(faults.size() > open)
    <details>
      <summary>${Numbers.count(faults.size() - open, "more problem")}</summary>
      @for(var fault : faults.subList(open, faults.size()))@template.fault(fault = fault)@endfor
    </details>
  @endif
  @for(var headline : headlines)
    !{var outcome = headline.outcome(); var variant = headline.variant().variantRun();}
    <div class="finding ${outcome.verdict().word()}">
      <p class="size">${Wording.result(outcome)}</p>
      <div>
        <p class="sentence"><a href="#${page.anchor(headline.experiment(), headline.request())}">${Wording.claim(headline)}</a>@if(outcome.interval() != null) <span>(${Wording.range(outcome)})</span>@endif</p>
        <p>${Reasons.underHeadline(headline)}</p>
        <p>${MetricWording.beside(experiment, headline)}</p>
        @for(var caveat : Reasons.caveats(headline))<p class="caveat">${caveat}</p>@endfor
        <p class="small"><b>${Wording.systems(headline)}</b> · ${Wording.conditions(headline.experiment(), variant)}</p>
      </div>
    </div>
  @endfor
  @if(headlines.isEmpty() && faults.isEmpty())
    <p>Nothing was compared: no request ran on both a variant and its baseline. The times are below.</p>
  @endif
</section>
