package dev.shardbench.workloads.config;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords and API keys out of the messages about a mistyped file. */
public final class Secrets {
  private static final Pattern KEY = Pattern.compile("(?i)(.*\\.)?(password|api_key)");

  /** With a space or a comma missing, a key and its value become part of another key or value. */
  private static final Pattern AFTER_KEY =
      Pattern.compile("(?is)((?:pass(?:word|wd)?|pwd|api_?key)[\\s:=\"'\\\\]).+");

  private static final Pattern LOGIN_IN_URL = Pattern.compile("(?s)(//|^[^:]*:).*@");

  private Secrets() {}

  /** Takes a key, or a dotted path of keys. */
  public static boolean isKey(String key) {
    return KEY.matcher(key).matches();
  }

  static boolean isWithin(JsonPointer pointer) {
    return Stream.of(pointer.toString().split("/")).anyMatch(Secrets::isKey);
  }

  /** The text without what looks like a login. */
  static String hiddenIn(String text) {
    return LOGIN_IN_URL.matcher(AFTER_KEY.matcher(text).replaceFirst("$1…")).replaceFirst("$1…@");
  }
}
