package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;

/** Percent-encodes text for a URL. */
public final class Urls {
  private Urls() {}

  /** As one segment of a path, or as the name or value of a parameter. */
  public static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The start of a path that names these indices. */
  public static String indexPath(List<String> indices) {
    return indices.stream().map(Urls::encoded).collect(Collectors.joining(",", "/", ""));
  }
}
