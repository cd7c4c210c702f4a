package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks a request's Signature Version 4, with no part of AWS's library. */
record AwsVerifier(String secret) {
  private static final Pattern AUTHORIZATION =
      Pattern.compile(
          "AWS4-HMAC-SHA256 Credential=\\w+/(\\S+), SignedHeaders=(\\S+), Signature=(\\w+)");

  /** The names of the {@code headers} are in lower case. */
  boolean accepts(Proxy.Call call, Map<String, String> headers) {
    Matcher given = AUTHORIZATION.matcher(headers.getOrDefault("authorization", ""));
    if (!given.matches()) {
      return false;
    }
    String[] target = call.target().split("\\?", 2);
    String query =
        Stream.of(target.length == 1 ? new String[0] : target[1].split("&"))
            .map(each -> (each.contains("=") ? each : each + "=").split("=", 2))
            .map(
                pair ->
                    Map.entry(
                        encode(URLDecoder.decode(pair[0], UTF_8)),
                        encode(URLDecoder.decode(pair[1], UTF_8))))
            .sorted(
                Map.Entry.<String, String>comparingByKey()
                    .thenComparing(Map.Entry.comparingByValue()))
            .map(Map.Entry::toString)
            .collect(Collectors.joining("&"));
    String signed =
        Stream.of(given.group(2).split(";"))
            .map(
                name ->
                    name + ":" + String.valueOf(headers.get(name)).replaceAll("\\s+", " ") + "\n")
            .collect(Collectors.joining());
    String path = encode(target[0]).replace("%2F", "/");
    String request =
        String.join("\n", call.method(), path, query, signed, given.group(2), hash(call.body()));
    byte[] key = ("AWS4" + secret).getBytes(UTF_8);
    for (String part : given.group(1).split("/", -1)) {
      key = mac(key, part);
    }
    String text =
        String.join(
            "\n", "AWS4-HMAC-SHA256", headers.get("x-amz-date"), given.group(1), hash(request));
    return HexFormat.of().formatHex(mac(key, text)).equals(given.group(3));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  static String hash(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  private static byte[] mac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
