package dev.shardbench.workloads.source;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLState;

/** Decides how a PostgreSQL server's certificate is checked, from its URL and the CA's file. */
public final class PostgresTls {
  private static final String VERIFY_FULL = "verify-full";

  /** Decided by the text alone: another name may resolve elsewhere when the driver connects. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]");

  private PostgresTls() {}

  static String jdbcUrl(String location) {
    return location.replaceFirst("^(jdbc:)?postgres(ql)?:", "jdbc:postgresql:");
  }

  /**
   * The driver's properties for TLS.
   *
   * @throws IllegalArgumentException if the URL, whose parameters the driver prefers to these
   *     properties, would weaken the check. The message quotes nothing from the URL.
   */
  public static Map<String, String> properties(String location, @Nullable Path authority) {
    Properties url = parse(location);
    String mode = url.getProperty("sslmode", "").toLowerCase(Locale.ROOT);
    boolean loopback =
        Arrays.stream(url.getProperty("PGHOST", "").split(",", -1))
            .allMatch(LOOPBACK.asMatchPredicate());
    boolean asked = mode.equals(VERIFY_FULL) || (mode.isEmpty() && isTrue(url.getProperty("ssl")));
    if (authority == null && (mode.equals("disable") || (loopback && !asked))) {
      return Map.of();
    }
    String rule =
        authority == null
            ? "the server's certificate and host name must be verified. Remove it, and give 'ca_certificate' for a private CA or sslmode=disable for a plain-text server"
            : "'ca_certificate' asks that the server's certificate and host name be verified against it. Remove one of the two";
    for (String key :
        List.of(
            "sslmode", "ssl", "gssEncMode", "sslfactory", "sslhostnameverifier", "sslrootcert")) {
      String value = url.getProperty(key);
      if (value != null && weakens(key, value, authority != null)) {
        throw new IllegalArgumentException(
            "the url's " + key + " weakens or replaces the check of the server, but " + rule);
      }
    }
    if (authority != null) {
      return Map.of("sslmode", VERIFY_FULL, "sslrootcert", authority.toString());
    }
    if (url.getProperty("sslrootcert") != null) {
      return Map.of("sslmode", VERIFY_FULL);
    }
    if (url.getProperty("sslcert") != null || url.getProperty("sslkey") != null) {
      throw new IllegalArgumentException("the url's sslcert and sslkey need 'ca_certificate'");
    }
    // The driver's usual factory trusts ~/.postgresql/root.crt alone.
    return Map.of("sslmode", VERIFY_FULL, "sslfactory", DefaultJavaSSLFactory.class.getName());
  }

  private static boolean weakens(String key, String value, boolean hasAuthority) {
    return switch (key) {
      case "sslmode" -> !value.equalsIgnoreCase(VERIFY_FULL);
      case "ssl" -> !isTrue(value);
      // A connection that GSSAPI encrypts has no TLS.
      case "gssEncMode" -> !value.equalsIgnoreCase("disable");
      case "sslfactory" -> hasAuthority || !value.equals(DefaultJavaSSLFactory.class.getName());
      case "sslrootcert" -> hasAuthority;
      default -> true;
    };
  }

  private static boolean isTrue(@Nullable String flag) {
    return flag != null && (flag.isEmpty() || Boolean.parseBoolean(flag));
  }

  /** As the driver reads it, since parameters can be encoded, be repeated, and name the host. */
  private static Properties parse(String location) {
    Properties url = Driver.parseURL(jdbcUrl(location), null);
    if (url == null) {
      throw new IllegalArgumentException("the url must be like postgresql://host:port/database");
    }
    return url;
  }

  /** What to do about a failure to connect, if TLS is its cause, or else nothing. */
  static String advice(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure.getCause() instanceof SSLException) {
      return " If a private CA signed the server's certificate, give 'ca_certificate'";
    }
    boolean rejected = PSQLState.CONNECTION_REJECTED.getState().equals(failure.getSQLState());
    return (rejected && message.contains("SSL"))
        ? " A plain-text server needs sslmode=disable in the url, and no 'ca_certificate'"
        : "";
  }
}
