@param dev.shardbench.reports.text.Findings.Fault fault
<div class="fault">
  <p>${fault.message()}</p>
  @template.table(table = Page.differences(fault))
</div>
