package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.http.ssl.SSLContextBuilder;
import org.apache.http.ssl.SSLContexts;
import org.jspecify.annotations.Nullable;

/**
 * The credentials for a server, and the CA that verifies it. It never prints its secret.
 *
 * @param secret the user's password or, with no user, an API key
 * @param authority a file of the certificates to trust in place of the JDK's
 * @param aws signs each request, in place of a user and a secret
 */
public record Login(
    @Nullable String user,
    @Nullable String secret,
    @Nullable Path authority,
    @Nullable ClientCertificate certificate,
    @Nullable AwsSigning aws) {
  public static final Login NONE = new Login(null, null, null, null, null);

  public boolean isForAwsServerless() {
    return aws != null && aws.service().equals(AwsSigning.SERVERLESS);
  }

  /** From what a URL has before its {@code @}. */
  public static Login inUrl(String userInfo) {
    String[] parts = userInfo.split(":", 2);
    return new Login(
        decode(parts[0]), parts.length == 1 ? null : decode(parts[1]), null, null, null);
  }

  private static String decode(String part) {
    return URLDecoder.decode(
        part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** The value of the {@code Authorization} header. */
  public Optional<String> authorization() {
    if (user != null) {
      return Optional.of("Basic " + base64(user + ":" + Objects.requireNonNullElse(secret, "")));
    }
    // Servers give out a key both as id:key and already encoded.
    return Optional.ofNullable(secret)
        .map(key -> "ApiKey " + (key.contains(":") ? base64(key) : key));
  }

  public SSLContext tls() {
    try {
      if (authority == null && certificate == null) {
        return SSLContext.getDefault();
      }
      SSLContextBuilder context = SSLContexts.custom();
      if (authority != null) {
        context.loadTrustMaterial(trusting(authority), null);
      }
      if (certificate != null) {
        context.loadKeyMaterial(certificate.keyStore(), ClientCertificate.PASSWORD);
      }
      return context.build();
    } catch (IOException e) {
      throw new ServerException("Cannot read the CA certificate " + authority, e);
    } catch (GeneralSecurityException e) {
      throw new ServerException(authority + " is not a certificate in PEM or DER form", e);
    }
  }

  private static KeyStore trusting(Path file) throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(file)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("authority-" + trusted.size(), each);
      }
    }
    if (trusted.size() == 0) {
      throw new GeneralSecurityException("no certificate");
    }
    return trusted;
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "(login)";
  }
}
