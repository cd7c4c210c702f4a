package dev.shardbench.workloads.config;

import dev.shardbench.workloads.http.AwsSigning;
import dev.shardbench.workloads.http.ClientCertificate;
import dev.shardbench.workloads.http.Login;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads how to reach somebody else's server. No message repeats a value, which may be secret. */
public final class LoginReader {
  public static final List<String> KEYS =
      List.of(
          "username",
          "password",
          "api_key",
          "ca_certificate",
          "client_certificate",
          "client_key",
          "aws");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
  private static final Pattern LOGIN_IN_URL = Pattern.compile("(?i)@|[?&](password|user)=");
  private static final Pattern API_KEY = Pattern.compile("[\\w+/=:-]+");

  private LoginReader() {}

  /** The entry's text or, for {@code ${NAME}}, that environment variable's. */
  public static String text(ConfigNode entry) {
    Matcher variable = VARIABLE.matcher(entry.text());
    if (!variable.matches()) {
      return entry.text();
    }
    String value = System.getenv(variable.group(1));
    if (value == null) {
      throw entry.mistake("the environment variable " + variable.group(1) + " is not set");
    }
    return value;
  }

  /** Whether the text names an environment variable. */
  public static boolean isVariable(String text) {
    return VARIABLE.matcher(text).matches();
  }

  public static Path path(ConfigNode entry) {
    return entry.document().pathAt(entry.pointer(), text(entry)).toAbsolutePath().normalize();
  }

  public static String url(ConfigNode entry) {
    String url = text(entry);
    if (LOGIN_IN_URL.matcher(url).find()) {
      throw entry.mistake("give the login as 'username' and 'password', not in the 'url'");
    }
    return url;
  }

  public static Login read(Function<String, ConfigNode> keys) {
    for (String key : KEYS) {
      if (keys.apply(key).isPresent() && !keys.apply("url").isPresent()) {
        throw keys.apply(key).mistake("'" + key + "' goes only with 'url'");
      }
    }
    ConfigNode user = keys.apply("username");
    ConfigNode password = keys.apply("password");
    ConfigNode key = keys.apply("api_key");
    ConfigNode authority = keys.apply("ca_certificate");
    if (password.isPresent() && !user.isPresent()) {
      throw password.mistake("'password' needs 'username'");
    }
    if (key.isPresent() && user.isPresent()) {
      throw key.mistake("give 'api_key' or 'username', not both");
    }
    ConfigNode aws = keys.apply("aws");
    if (aws.isPresent() && (key.isPresent() || user.isPresent())) {
      throw aws.mistake(
          "'aws' signs each request, so it goes with neither 'username' nor 'api_key'");
    }
    ConfigNode own = keys.apply("client_certificate");
    ConfigNode ownKey = keys.apply("client_key");
    for (ConfigNode file : List.of(authority, own)) {
      if (file.isPresent()
          && keys.apply("url").items().stream().anyMatch(each -> url(each).startsWith("http:"))) {
        throw file.mistake("'" + file.key() + "' needs a 'url' that starts with https");
      }
    }
    if (ownKey.isPresent() && !own.isPresent()) {
      throw ownKey.mistake("'client_key' needs 'client_certificate'");
    }
    if (password.value().isNumber()) {
      throw password.mistake("put the password in quotes, or it is read as a number");
    }
    return new Login(
        user.orNull(LoginReader::text),
        key.isPresent() ? apiKey(key) : password.orNull(LoginReader::text),
        authority.orNull(LoginReader::certificate),
        own.isPresent()
            ? new ClientCertificate(
                certificate(own), certificate(ownKey.isPresent() ? ownKey : own))
            : null,
        aws.orNull(LoginReader::aws));
  }

  private static AwsSigning aws(ConfigNode entry) {
    if (!entry.value().isObject()
        || !entry.keys().stream().allMatch(Set.of("region", "service")::contains)) {
      throw entry.mistake(
          "'aws' takes 'region' and 'service', such as {region: eu-west-1}. Credentials come from the environment or a profile");
    }
    String region = text(entry.get("region"));
    if (!region.matches("[a-z]+(-[a-z]+)+-\\d+")) {
      throw entry.get("region").mistake("'region' takes a name such as eu-west-1");
    }
    return new AwsSigning(
        region,
        entry
            .get("service")
            .or("es", service -> service.oneOf("service", List.of("es", AwsSigning.SERVERLESS))));
  }

  private static String apiKey(ConfigNode entry) {
    String key = text(entry).strip();
    if (!API_KEY.matcher(key).matches()) {
      throw entry.mistake("'api_key' takes the encoded key, or id:key");
    }
    return key;
  }

  private static Path certificate(ConfigNode entry) {
    Path file = path(entry);
    if (!Files.isReadable(file)) {
      throw entry.mistake("cannot read " + file);
    }
    return file;
  }
}
