package com.hadoop.compression.demo;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Random;

/** Generates a deterministic synthetic web server log. */
final class SampleLog {
  private static final int LINE_COUNT = 200_000;
  private static final String[] URL_PATHS = {"/", "/search", "/cart", "/checkout", "/api/v2/items"};
  private static final String[] HTTP_STATUSES = {
    "200 OK", "200 OK", "304 Not-Modified", "404 Missing"
  };
  private static final String[] USER_AGENTS = {"Firefox/128.0", "Chrome/126.0", "curl/8.5.0"};

  private SampleLog() {}

  static void write(Path file) throws IOException {
    Random random = new Random(1);
    Instant start = Instant.parse("2024-01-01T00:00:00Z");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int line = 0; line < LINE_COUNT; line++) {
        out.write(
            String.join(
                " ",
                start.plusSeconds(line / 20).toString(),
                "192.0.2." + random.nextInt(256),
                "GET",
                pickRandom(URL_PATHS, random) + "?item=" + random.nextInt(2000),
                pickRandom(HTTP_STATUSES, random),
                pickRandom(USER_AGENTS, random) + "\n"));
      }
    }
  }

  private static String pickRandom(String[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }
}
