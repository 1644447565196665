package com.hadoop.compression.lzo;

import com.hadoop.compression.internal.index.IndexWriter;
import com.hadoop.compression.internal.index.IndexerFileVisitor;
import com.hadoop.compression.internal.stream.Salvage;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.util.ToolRunner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Indexes {@code .lzo} files one after another, in this process. */
public class LzoIndexer {
  private static final Logger LOG = LoggerFactory.getLogger(LzoIndexer.class);

  private final Configuration conf;

  /** Finds file systems through {@code conf}. */
  public LzoIndexer(Configuration conf) {
    this.conf = conf;
  }

  /**
   * Indexes a file, or all in a tree or among the matches of a glob, that lack a valid index.
   *
   * @throws IOException if the path is missing; or if a file failed, once the others are done
   */
  public void index(Path lzoPath) throws IOException {
    IndexerFileVisitor files = createVisitor();
    files.visit(lzoPath);
    files.requireSuccess();
  }

  private IndexerFileVisitor createVisitor() {
    return new IndexerFileVisitor(conf, this::indexFile);
  }

  private void indexFile(FileSystem fs, Path lzoFile) throws IOException {
    IndexWriter.writeIndex(fs, lzoFile, Salvage.isEnabled(conf), () -> {});
    LOG.info("Indexed {}", lzoFile);
  }

  /** Applies Hadoop's generic options, indexes each other argument, and exits with 1 on failure. */
  public static void main(String[] args) {
    if (!runCommand(args)) {
      System.exit(1);
    }
  }

  private static boolean runCommand(String[] args) {
    Configuration conf = new Configuration();
    String[] paths;
    try {
      paths = new GenericOptionsParser(conf, args).getRemainingArgs();
    } catch (IOException e) {
      System.err.println("Cannot apply the generic options: " + e);
      return false;
    }
    if (paths.length == 0 || (paths.length == 1 && paths[0].equals("--help"))) {
      printUsage();
      ToolRunner.printGenericCommandUsage(System.out);
      return false;
    }
    IndexerFileVisitor files = new LzoIndexer(conf).createVisitor();
    for (String path : paths) {
      files.visitArgument(path);
    }
    return files.reportSuccess();
  }

  /** Prints the command line on standard output. */
  public static void printUsage() {
    System.out.println(IndexerFileVisitor.formatUsage(LzoIndexer.class));
  }
}
