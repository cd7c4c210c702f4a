package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Times the load generator through {@code run}, against nginx with a fixed reply and beside wrk. It
 * needs Debian's {@code nginx-light} and {@code wrk}.
 */
public final class DriverBenchmark {
  private static final String REPLY =
      "{\"took\":1,\"timed_out\":false,\"_shards\":{\"total\":1,\"successful\":1,\"failed\":0},\"hits\":{\"total\":{\"value\":1,\"relation\":\"eq\"},\"hits\":[]}}";
  private static final String BODY = "{\"size\":0}";
  private static final String SERVER =
      """
      load_module /usr/lib/nginx/modules/ngx_http_echo_module.so;
      daemon off; pid nginx.pid; worker_rlimit_nofile 16384;
      events { worker_connections 8192; }
      http {
        access_log off; keepalive_requests 1000000000; default_type application/json;
        server {
          listen 127.0.0.1:PORT backlog=4096;
          location ~ _field_caps { return 200 '{"fields":{"a":{"keyword":{}}}}'; }
          location ~ ^/slow/ { echo_read_request_body; echo_sleep 0.1; echo 'REPLY'; }
          location / { return 200 'REPLY'; }
        }
      }
      """;

  private DriverBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    int port = ServerProcess.freePorts(1).get(0);
    String url = "http://127.0.0.1:" + port;
    try (Scratch scratch = Scratch.create("driver")) {
      Path folder = scratch.path();
      Path settings =
          Files.writeString(
              folder.resolve("nginx.conf"),
              SERVER.replace("PORT", Integer.toString(port)).replace("REPLY", REPLY));
      scratch.start(
          new ProcessBuilder(
                  "nginx", "-e", "stderr", "-p", folder.toString(), "-c", settings.toString())
              .inheritIO());
      Thread.sleep(500);
      double before = wrk(folder, url);
      double ours = mix(folder, url, "fast", "{clients: 16, duration: 5s}").path("rate").asDouble();
      double theirs = (before + wrk(folder, url)) / 2;
      System.out.printf(
          Locale.ROOT,
          "16 clients: %,.0f calls a second, and wrk %,.0f: %.2f of its rate%n",
          ours,
          theirs,
          ours / theirs);
      JsonNode slow = mix(folder, url, "slow", "{clients: 2000, rate: 15000, duration: 5s}");
      System.out.printf(
          Locale.ROOT,
          "2,000 clients, replies after 100 ms: %,.0f of 15,000 calls a second, mean latency %.1f ms%n",
          slow.path("rate").asDouble(),
          slow.at("/values/time").asDouble() / 1e6);
    }
  }

  private static double wrk(Path folder, String url) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("post.lua"),
            "wrk.method = 'POST'; wrk.body = '"
                + BODY
                + "'; wrk.headers['Content-Type'] = 'application/json'");
    Process wrk =
        new ProcessBuilder(
                "wrk",
                "-t1",
                "-c16",
                "-d10s",
                "-s",
                script.toString(),
                url + "/fast/_search?request_cache=false")
            .start();
    String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
    return Double.parseDouble(output.replaceFirst("(?s).*Requests/sec:\\s*(\\S+).*", "$1"));
  }

  private static JsonNode mix(Path folder, String url, String index, String load)
      throws IOException {
    String experiment =
        "variants: {nginx: {target: elasticsearch, url: '%s'}}\nrequests: {all: {index: %s, body: %s}}\nload: %s\n"
            .formatted(url, index, BODY, load);
    PrintWriter log = new PrintWriter(System.err, true, UTF_8);
    Path file = Files.writeString(folder.resolve(index + ".yaml"), experiment);
    if (Shardbench.execute(
            log,
            log,
            "run",
            file.toString(),
            "--rounds",
            "4",
            "--out",
            folder.resolve(index).toString())
        != 0) {
      throw new IllegalStateException(file + " did not run to its end");
    }
    return new ObjectMapper()
        .readTree(folder.resolve(index + "/summary.json").toFile())
        .path("measurements")
        .valueStream()
        .filter(each -> each.path("request").asText().equals("mix"))
        .findFirst()
        .orElseThrow();
  }
}
