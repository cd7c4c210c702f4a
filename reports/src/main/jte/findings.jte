@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param ReportPage page
@param JudgedExperiment experiment
@for(var headline : KeyFindings.headlines(page.judged(), experiment))
  !{var outcome = headline.outcome();}
  <div class="finding ${outcome.verdict().word()}">
    <p class="claim"><a href="#${page.anchor(headline.experiment(), headline.request())}">${Wording.claim(headline)}</a>@if(outcome.interval() != null) <span>(${Wording.range(outcome)})</span>@endif</p>
    <p>${Reasons.underHeadline(headline)}</p>
    <p>${MetricWording.beside(experiment, headline)}</p>
    @for(var caveat : Reasons.caveats(headline))<p class="caveat">${caveat}</p>@endfor
    <p class="small"><b>${Wording.systems(headline)}</b> · ${ConditionWording.of(headline.experiment(), headline.variant().variantRun())}</p>
  </div>
@endfor
