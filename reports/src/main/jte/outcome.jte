@import dev.shardbench.reports.text.Wording
@param RatioAxis axis
@param dev.shardbench.reports.verdict.ComparisonOutcome outcome
@template.plot(axis = axis, outcome = outcome)
<td class="result"><b>${Wording.estimate(outcome)}</b><p class="small">${Wording.range(outcome)}</p></td>
