package dev.shardbench.workloads.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a file as Kibana's console takes it: requests that each have a first line and JSON values,
 * with comments and raw strings. A file with no first line, or in YAML, is one request.
 */
public final class ConsoleText {
  private static final Pattern FIRST_LINE =
      Pattern.compile("(?i)(GET|POST|PUT|DELETE|HEAD|PATCH)\\h+(?=\\S)");
  private static final Pattern END_OF_TARGET = Pattern.compile("\\R|\\h(#|//|/\\*|\\{(?!\\{))|\\z");
  private static final String RAW = "\"\"\"";

  /**
   * One request.
   *
   * @param method empty, as the target is, if there is no first line
   * @param target the path and the query
   */
  public record Pasted(String method, String target, String place, List<ConfigNode> values) {}

  private final String file;
  private final Path folder;
  private final String text;
  private final List<Pasted> requests = new ArrayList<>();
  private int at;
  private int line = 1;

  private ConsoleText(String file, Path folder, String text) {
    this.folder = folder;
    this.file = file;
    this.text = text;
  }

  /** Gives one request or more. */
  public static List<Pasted> read(Path file, String text) {
    return read(file.toString(), file.resolveSibling(""), text);
  }

  static List<Pasted> read(String file, Path folder, String text) {
    YamlDocument.checkLength(file, text);
    ConsoleText console = new ConsoleText(file, folder, text.replaceAll("\r\n?", "\n"));
    for (console.skipBlanks(); console.at < console.text.length(); console.skipBlanks()) {
      console.readItem();
    }
    if (console.requests.isEmpty()) {
      throw new ExperimentException(file + ": the file is empty");
    }
    return console.requests;
  }

  private void readItem() {
    Matcher first = FIRST_LINE.matcher(text).region(at, text.length());
    if (first.lookingAt()) {
      Matcher end = END_OF_TARGET.matcher(text).region(first.end(), text.length());
      int to = end.find() ? end.start() : text.length();
      String method = first.group(1).toUpperCase(Locale.ROOT);
      String target = text.substring(first.end(), to).strip();
      requests.add(new Pasted(method, target, place(), new ArrayList<>()));
      advanceTo(to);
      return;
    }
    if (requests.isEmpty()) {
      requests.add(new Pasted("", "", place(), new ArrayList<>()));
    }
    List<ConfigNode> values = requests.get(requests.size() - 1).values();
    int firstLine = line;
    String value;
    if (text.charAt(at) == '{' || text.charAt(at) == '[') {
      value = readJson();
    } else if (requests.size() == 1 && values.isEmpty()) {
      value = text.substring(text.lastIndexOf('\n', at) + 1);
      at = text.length();
    } else {
      throw mistake("expected JSON, or a line such as GET index/_search");
    }
    values.add(new YamlDocument(file, folder, value, FileLocator.AS_NAMED, firstLine).root());
  }

  /** The value with no comments and raw strings, and with everything else on its own line still. */
  private String readJson() {
    StringBuilder json = new StringBuilder();
    int depth = 0;
    char last = ' ';
    do {
      char next = text.charAt(at);
      int from = line;
      if (text.startsWith(RAW, at)) {
        int end = end(RAW, at + RAW.length(), "a raw string");
        json.append(TextNode.valueOf(text.substring(at + RAW.length(), end - RAW.length())));
        advanceTo(end);
        json.append("\n".repeat(line - from));
      } else if (next == '"' || (next == '\'' && "{[,:".indexOf(last) >= 0)) {
        int end = endOfString(next);
        json.append(text, at, end);
        advanceTo(end);
      } else if (!continuesWord() && skipComment()) {
        json.append(line == from ? " " : "\n".repeat(line - from));
        continue;
      } else {
        depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
        json.append(next == '\t' || next == '\u00A0' ? ' ' : next);
        advanceTo(at + 1);
      }
      last = isBlank(next) ? last : next;
    } while (depth > 0 && at < text.length());
    return json.toString();
  }

  /** As the signs of a comment do in YAML's unquoted {@code http://host/a#b}. */
  private boolean continuesWord() {
    char before = at == 0 ? ' ' : text.charAt(at - 1);
    return Character.isLetter(before)
        || before == '/'
        || (before == ':' && at > 1 && Character.isLetter(text.charAt(at - 2)));
  }

  private int endOfString(char quote) {
    for (int i = at + 1; i < text.length(); i++) {
      if (quote == '"' ? text.charAt(i) == '\\' : text.startsWith("''", i)) {
        i++;
      } else if (text.charAt(i) == quote) {
        return i + 1;
      }
    }
    throw mistake("a string does not end");
  }

  private void skipBlanks() {
    while (at < text.length()) {
      if (isBlank(text.charAt(at))) {
        advanceTo(at + 1);
      } else if (!skipComment()) {
        return;
      }
    }
  }

  private static boolean isBlank(char character) {
    return Character.isWhitespace(character) || character == '\uFEFF' || character == '\u00A0';
  }

  private boolean skipComment() {
    if (text.startsWith("/*", at)) {
      advanceTo(end("*/", at + 2, "a comment"));
    } else if (text.startsWith("#", at) || text.startsWith("//", at)) {
      int end = text.indexOf('\n', at);
      advanceTo(end < 0 ? text.length() : end);
    } else {
      return false;
    }
    return true;
  }

  private int end(String mark, int from, String what) {
    int found = text.indexOf(mark, from);
    if (found < 0) {
      throw mistake(what + " does not end");
    }
    return found + mark.length();
  }

  private void advanceTo(int end) {
    for (; at < end; at++) {
      line += text.charAt(at) == '\n' ? 1 : 0;
    }
  }

  private String place() {
    return file + ", line " + line;
  }

  private ExperimentException mistake(String cause) {
    return new ExperimentException(place() + ": " + cause);
  }
}
