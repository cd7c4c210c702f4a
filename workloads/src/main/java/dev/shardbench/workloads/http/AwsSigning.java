package dev.shardbench.workloads.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.workloads.provision.ServerException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.profiles.ProfileFileSupplier;

/**
 * Signs requests for Amazon OpenSearch Service.
 *
 * @param service {@code es}, or {@link #SERVERLESS}
 */
public record AwsSigning(String region, String service) {
  public static final String SERVERLESS = "aoss";

  private static final AwsV4HttpSigner SIGNER = AwsV4HttpSigner.create();

  /**
   * Named one by one, since the library's own chain ends at the instance metadata address. A
   * profile is read again when it changes.
   */
  private static final AwsCredentialsProvider CREDENTIALS =
      AwsCredentialsProviderChain.of(
          EnvironmentVariableCredentialsProvider.create(),
          ProfileCredentialsProvider.builder().profileFile(() -> Profiles.FILES.get()).build());

  /** Read only if the environment has no credentials. */
  private static final class Profiles {
    static final ProfileFileSupplier FILES = ProfileFileSupplier.defaultSupplier();
  }

  /** The headers to send, and the parts of the credentials that they hold. */
  record Signature(Map<String, List<String>> headers, List<String> credentials) {
    /** AWS quotes the signed headers when it refuses them. */
    byte[] hiddenIn(byte[] reply) {
      String text = new String(reply, UTF_8);
      for (String each : credentials) {
        text = text.replace(each, "…").replace(each.replace("/", "\\/"), "…");
      }
      return text.getBytes(UTF_8);
    }

    @Override
    public String toString() {
      return "(signature)";
    }
  }

  Signature sign(URI address, HttpConnection.Request request) {
    AwsCredentials credentials = credentials();
    SdkHttpRequest unsigned =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(request.method()))
            .uri(URI.create(address + request.path()))
            .build();
    SdkHttpRequest signed =
        SIGNER
            .sign(
                signing ->
                    signing
                        .identity(credentials)
                        .request(unsigned)
                        .payload(ContentStreamProvider.fromByteArrayUnsafe(request.body()))
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service))
            .request();
    return new Signature(
        signed.headers(),
        credentials instanceof AwsSessionCredentials session
            ? List.of(session.sessionToken(), session.accessKeyId())
            : List.of(credentials.accessKeyId()));
  }

  /** The library's message is left out, since it may quote a profile or a program's output. */
  private static AwsCredentials credentials() {
    try {
      return CREDENTIALS.resolveCredentials();
    } catch (SdkException e) {
      throw new ServerException(
          "There are no credentials to sign for AWS with. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE to a profile that has keys or a credential_process");
    }
  }
}
