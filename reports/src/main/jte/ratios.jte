@import dev.shardbench.reports.text.*
@import dev.shardbench.reports.verdict.*
@param Page page
@param JudgedExperiment experiment
!{var axis = RatioAxis.of(experiment); var margin = experiment.first().margin(); String request = null;}
<div class="wide"><table class="ratios">
  <thead><tr>
    <th>Variant vs baseline</th>
    <th class="axis">
      <div class="ends"><span>← times faster</span><span>log scale</span><span>times slower →</span></div>
      <div class="ticks">@for(var tick : axis.ticks())<span style="${tick.position()}">${tick.label()}</span>@endfor</div>
    </th>
    <th>Verdict and interval</th>
    <th class="number">Time</th>
    <th class="number">Baseline's</th>
  </tr></thead>
  <tbody>
  @for(var comparison : experiment.comparisons())
    @if(!comparison.request().equals(request))
      !{request = comparison.request();}
      <tr class="group"><th colspan="5">${request}</th></tr>
    @endif
    !{var outcome = comparison.outcome(); var timed = outcome.verdict().trustsTimes();}
    <tr class="comparison ${outcome.verdict().word()}">
      <td>
        <a href="#${page.anchor(comparison.experiment(), request)}"><b>${comparison.variant().name()}</b> vs ${comparison.baseline().name()}${Wording.at(comparison.experiment())}</a>
        <span class="small system">${Wording.systems(comparison.variant().setup(), comparison.baseline().setup())}</span>
        <p class="why">${Reasons.of(comparison)}</p>
        @for(var caveat : Reasons.caveats(comparison))<p class="caveat">${caveat}</p>@endfor
      </td>
      @template.outcome(axis = axis, margin = margin, outcome = outcome)
      <td class="number">${timed ? Numbers.time(comparison.variant().nanos()) : ""}</td>
      <td class="number">${timed ? Numbers.time(comparison.baseline().nanos()) : ""}</td>
    </tr>
  @endfor
  @if(!experiment.overall().isEmpty())
    <tr class="group"><th colspan="5">Overall <span class="small">the geometric mean of the requests</span></th></tr>
  @endif
  @for(var overall : experiment.overall())
    <tr class="overall ${overall.outcome().verdict().word()}">
      <td>
        <b>${overall.variant().name()}</b> vs ${overall.baseline().name()}${Wording.at(overall.experiment())}
        <span class="small system">${Wording.systems(overall.variant(), overall.baseline())}</span>
        <p class="why">${Wording.join("; ", overall.requests() + " requests", Wording.advice(overall.outcome()))}</p>
      </td>
      @template.outcome(axis = axis, margin = margin, outcome = overall.outcome())
      <td></td><td></td>
    </tr>
  @endfor
  </tbody>
</table></div>
<p class="small">A dot is the variant's time against its baseline's, and its bar the interval. The grey band is the ${Numbers.percent(margin)} margin.
  ${Wording.confidence(page.judged())}</p>
@for(var line : Findings.coverage(experiment))<p class="small coverage">${line}</p>@endfor
