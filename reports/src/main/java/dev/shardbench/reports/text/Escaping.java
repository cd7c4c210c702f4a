package dev.shardbench.reports.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps users' text from acting on a terminal or a Markdown renderer. */
public final class Escaping {
  /** Control characters, line separators, and the marks that reorder text. */
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  /** Markup anywhere, an underscore at a word's edge, a list's marker, and a link's start. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]|~#$@]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])"
              + "|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)|:(?=//)|(?<=www)\\.");

  private Escaping() {}

  public static String oneLine(String text) {
    return CONTROLS.matcher(text).replaceAll(" ");
  }

  /** Joins the texts, with one line for each. */
  public static String lines(List<String> texts) {
    return texts.stream().map(Escaping::oneLine).collect(Collectors.joining("\n"));
  }

  static String markdown(String text) {
    return MARKUP
        .matcher(oneLine(text).strip())
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
