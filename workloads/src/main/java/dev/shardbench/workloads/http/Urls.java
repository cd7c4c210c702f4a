package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** Percent-encodes text for a URL. */
public final class Urls {
  private Urls() {}

  /** As one segment of a path, or as the name or value of a parameter. */
  public static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
