package dev.shardbench.reports.html;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** The precompiled templates, which escape whatever they are given. */
final class Templates {
  private Templates() {}

  static String render(String template, Object model) {
    StringOutput out = new StringOutput();
    ClassLoader loader = Templates.class.getClassLoader();
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, loader, Templates.class.getPackageName())
        .render(template, model, out);
    return out.toString();
  }
}
