package integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A read-only S3 bucket on the loopback interface, which records its GET requests. */
final class LoopbackObjectStore implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String BUCKET = "bucket";
  private static final int WRITE_LENGTH = 64 << 10;
  private static final byte[] EMPTY_LISTING =
      "<ListBucketResult><KeyCount>0</KeyCount><IsTruncated>false</IsTruncated></ListBucketResult>"
          .getBytes(UTF_8);

  private final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  private final List<String> getRequests = new ArrayList<>();
  private final ExecutorService executor = Executors.newCachedThreadPool();
  private final HttpServer server;

  LoopbackObjectStore() throws IOException {
    server = HttpServer.create(new InetSocketAddress(HOST, 0), 0);
    server.createContext("/", this::handleRequest);
    server.setExecutor(executor);
    server.start();
  }

  /** Settings with which S3A uses only this server, a fixed region and dummy credentials. */
  Configuration createConf() {
    Configuration conf = new Configuration();
    conf.set("fs.s3a.endpoint", "http://" + HOST + ":" + server.getAddress().getPort());
    conf.set("fs.s3a.endpoint.region", "us-east-1");
    conf.setBoolean("fs.s3a.cross.region.access.enabled", false);
    conf.setBoolean("fs.s3a.path.style.access", true);
    conf.setBoolean("fs.s3a.connection.ssl.enabled", false);
    conf.set(
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    conf.set("fs.s3a.access.key", "dummy");
    conf.set("fs.s3a.secret.key", "dummy");
    conf.setInt("fs.s3a.retry.limit", 0);
    conf.setInt("fs.s3a.attempts.maximum", 0);
    return conf;
  }

  static Path getPath(String key) {
    return new Path("s3a://" + BUCKET + "/" + key);
  }

  void putObject(String key, byte[] content) {
    objects.put("/" + BUCKET + "/" + key, content);
  }

  /** The object and range of each GET request since the previous call. */
  synchronized List<String> takeGetRequests() {
    List<String> requests = new ArrayList<>(getRequests);
    getRequests.clear();
    return requests;
  }

  private void handleRequest(HttpExchange exchange) throws IOException {
    try {
      byte[] object = objects.get(exchange.getRequestURI().getPath());
      String query = exchange.getRequestURI().getQuery();
      if (query != null && query.contains("list-type")) {
        exchange.sendResponseHeaders(200, EMPTY_LISTING.length);
        exchange.getResponseBody().write(EMPTY_LISTING);
      } else if (object == null) {
        exchange.sendResponseHeaders(404, -1);
      } else {
        sendObject(exchange, object);
      }
    } finally {
      exchange.close();
    }
  }

  /** Throws if the client aborts the connection, as S3A does when it seeks. */
  private void sendObject(HttpExchange exchange, byte[] object) throws IOException {
    exchange.getResponseHeaders().set("ETag", "\"1\"");
    exchange.getResponseHeaders().set("Last-Modified", "Wed, 01 Jan 2025 00:00:00 GMT");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.getResponseHeaders().set("Content-Length", Integer.toString(object.length));
      exchange.sendResponseHeaders(200, -1);
      return;
    }
    String range = exchange.getRequestHeaders().getFirst("Range");
    synchronized (this) {
      getRequests.add(exchange.getRequestURI().getPath() + " " + range);
    }
    String[] bounds = range.substring("bytes=".length()).split("-");
    int start = Integer.parseInt(bounds[0]);
    int end = (int) Math.min(Long.parseLong(bounds[1]) + 1, object.length);
    exchange
        .getResponseHeaders()
        .set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + object.length);
    exchange.sendResponseHeaders(206, end - start);
    for (int offset = start; offset < end; offset += WRITE_LENGTH) {
      exchange.getResponseBody().write(object, offset, Math.min(WRITE_LENGTH, end - offset));
    }
  }

  @Override
  public void close() {
    server.stop(0);
    executor.shutdownNow();
  }
}
