@import dev.shardbench.reports.text.Wording
@param RatioAxis axis
@param dev.shardbench.reports.verdict.ComparisonOutcome outcome
@param String result
@template.plot(axis = axis, outcome = outcome)
<td class="result"><b>${result}</b><p class="small">${Wording.range(outcome)}</p></td>
