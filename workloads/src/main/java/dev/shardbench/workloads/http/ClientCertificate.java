package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shardbench.workloads.provision.ServerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** The PEM files with which we prove who we are to a server. They may be one file. */
public record ClientCertificate(Path certificate, Path key) {
  static final char[] PASSWORD = {};

  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z ]+)-----([\\w+/=\\s]+)-----END");

  /** In DER: version 0, and the algorithm RSA. */
  private static final byte[] RSA_HEADER =
      HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

  KeyStore keyStore() {
    try {
      List<Certificate> chain = new ArrayList<>();
      for (byte[] each : blocks(certificate, "CERTIFICATE")) {
        chain.add(
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(each)));
      }
      if (chain.isEmpty()) {
        throw new ServerException(certificate + " holds no certificate in PEM form");
      }
      List<byte[]> keys = new ArrayList<>(blocks(key, "PRIVATE KEY"));
      blocks(key, "RSA PRIVATE KEY").forEach(rsa -> keys.add(toPkcs8(rsa)));
      byte[] encoded = keys.stream().findFirst().orElseThrow(InvalidKeySpecException::new);
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      KeyFactory factory = KeyFactory.getInstance(chain.get(0).getPublicKey().getAlgorithm());
      PrivateKey secret = factory.generatePrivate(new PKCS8EncodedKeySpec(encoded));
      store.setKeyEntry("client", secret, PASSWORD, chain.toArray(Certificate[]::new));
      return store;
    } catch (InvalidKeySpecException e) {
      throw new ServerException(
          key
              + " holds no unencrypted PEM key for the certificate. Convert it with: openssl pkcs8 -topk8 -nocrypt");
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new ServerException(
          "Cannot read the client certificate " + certificate + " and its key as PEM");
    }
  }

  private static List<byte[]> blocks(Path file, String kind) throws IOException {
    return BLOCK
        .matcher(Files.readString(file, ISO_8859_1))
        .results()
        .filter(block -> block.group(1).equals(kind))
        .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
        .toList();
  }

  /** Elasticsearch's own tool writes keys as PKCS #1, which the JDK does not read. */
  private static byte[] toPkcs8(byte[] rsa) {
    int length = RSA_HEADER.length + 4 + rsa.length;
    return ByteBuffer.allocate(4 + length)
        .putShort((short) 0x3082)
        .putShort((short) length)
        .put(RSA_HEADER)
        .putShort((short) 0x0482)
        .putShort((short) rsa.length)
        .put(rsa)
        .array();
  }
}
