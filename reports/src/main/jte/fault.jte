@param dev.shardbench.reports.text.KeyFindings.Fault fault
<div class="fault">
  <p>${fault.message()}</p>
  @template.table(table = ReportPage.differences(fault))
</div>
