package dev.shardbench.reports.text;

import java.util.regex.Pattern;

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

  static String markdown(String text) {
    return MARKUP
        .matcher(oneLine(text).strip())
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
