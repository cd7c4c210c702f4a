package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.document.InetAddressPoint;

/** An IP address as a term of 32 hexadecimal digits, which sorts as the address does. */
public final class IpAddress {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern VERSION_4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");
  private static final int BITS = 128;

  private IpAddress() {}

  public static String term(String text) {
    try {
      // In brackets, Java takes only a literal, and asks no name server.
      InetAddress address =
          InetAddress.getByName(VERSION_4.matcher(text).matches() ? text : "[" + text + "]");
      return HexFormat.of().formatHex(InetAddressPoint.encode(address));
    } catch (UnknownHostException e) {
      throw new InvalidInputException("[" + text + "] is not an IP address");
    }
  }

  /**
   * The terms of the first and the last address of a block such as 10.0.0.0/8, or of one address.
   */
  public static List<String> block(String text) {
    int slash = text.indexOf('/');
    String address = slash < 0 ? text : text.substring(0, slash);
    int bits = address.contains(":") ? BITS : Integer.SIZE;
    String prefix = slash < 0 ? Integer.toString(bits) : text.substring(slash + 1);
    if (!prefix.matches("\\d{1,3}") || Integer.parseInt(prefix) > bits) {
      throw new InvalidInputException("[" + text + "] is not a block of IP addresses");
    }
    BigInteger free =
        BigInteger.ONE.shiftLeft(bits - Integer.parseInt(prefix)).subtract(BigInteger.ONE);
    BigInteger number = new BigInteger(term(address), 16);
    return Stream.of(number.andNot(free), number.or(free))
        .map(end -> String.format(Locale.ROOT, "%032x", end))
        .toList();
  }

  /** In its shortest form (RFC 5952). */
  public static String text(String term) {
    String full = InetAddressPoint.decode(HexFormat.of().parseHex(term)).getHostAddress();
    return ZERO_GROUPS
        .matcher(full)
        .results()
        .max(Comparator.comparingInt(run -> run.group().replace(":", "").length()))
        .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
        .orElse(full);
  }
}
