package com.hadoop.compression.lzo;

import static com.hadoop.compression.testing.ChildJvm.JAR;
import static com.hadoop.compression.testing.ChildJvm.NATIVE;

import com.hadoop.compression.snappy.FastSnappyCodec;
import com.hadoop.compression.testing.ChildJvm;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Doctor as users run it, through Hadoop's RunJar. */
class DoctorTest {
  private static final String SYSTEM_SNAPPY = "org.xerial.snappy.use.systemlib";
  private static final boolean HAS_SNAPPY_JAVA = !VersionInfo.getVersion().startsWith("2.");

  @TempDir Path directory;
  private final Configuration siteConf = new Configuration(false);

  @Test
  void acceptsAndDescribesValidInstallation() throws Exception {
    siteConf.set("mapreduce.map.java.opts", "-Djava.library.path=/opt:" + NATIVE + " -Xmx1g");
    siteConf.set("mapreduce.admin.user.env", "TZ=UTC,LD_LIBRARY_PATH=" + NATIVE);
    runDoctor(createInstalledJvm().setProperty(SYSTEM_SNAPPY, true))
        .assertExitStatus(0)
        .assertPrints(
            NATIVE.resolve("libgplcompression.so").toString(),
            "CPU tier",
            LzopCodec.class.getName(),
            LzoCodec.class.getName(),
            HAS_SNAPPY_JAVA
                ? "hadoop-lzo-rs, through snappy-java"
                : "libhadoop or its Snappy is missing",
            "round trip",
            "map tasks have " + NATIVE,
            "reduce tasks have " + NATIVE,
            "No problems found.");
  }

  @Test
  void acceptsJarThatIsNotOnHadoopClassPath() throws Exception {
    siteConf.set("io.compression.codecs", FastSnappyCodec.class.getName());
    runDoctor(new ChildJvm(directory))
        .assertExitStatus(0)
        .assertPrints(
            "/native/linux-", "is not on Hadoop's", "hadoop-lzo-rs, in the library above");
  }

  @Test
  void reportsPlatformWithoutLibrary() throws Exception {
    assertOneProblem(
        new ChildJvm(directory).addClassPath(JAR).setProperty("os.arch", "riscv64"),
        "no library for linux-riscv64",
        "run install.sh");
  }

  @Test
  void reportsOldHadoopLzoWithoutLoadingIt() throws Exception {
    Path old = directory.resolve("hadoop-lzo-0.4.20.jar");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(old))) {
      jar.putNextEntry(new ZipEntry("com/hadoop/compression/lzo/LzoCodec.class"));
    }
    assertOneProblem(
        new ChildJvm(directory).addClassPath(old).addClassPath(JAR),
        old + " is another hadoop-lzo",
        "remove it");
  }

  @Test
  void reportsUnknownCodecClass() throws Exception {
    siteConf.set("io.compression.codecs", "com.hadoop.compression.lzo.LzoPCodec");
    assertOneProblem(
        createInstalledJvm(),
        "LzoPCodec not found",
        "correct that name",
        "did you mean " + LzopCodec.class.getName());
  }

  @Test
  void appliesSparkSettings() throws Exception {
    String key = "spark.hadoop.io.compression.codec.lzo.class";
    siteConf.set("spark.hadoop.io.compression.codecs", FastSnappyCodec.class.getName());
    assertOneProblem(
        createInstalledJvm().setProperty(key, "com.hadoop.compression.lzo.lzopCodec"),
        "hadoop-lzo-rs, in the library above",
        "did you mean " + LzopCodec.class.getName());
  }

  @Test
  void reportsCoreSiteKeyThatMapredDefaultOverrides() throws Exception {
    Configuration coreSite = new Configuration(false);
    coreSite.set("OLD_KEY", "true");
    // Neither is a problem: one has the default value, and mapred-site.xml sets the other.
    coreSite.set("mapreduce.output.fileoutputformat.compress", "false");
    coreSite.set("mapreduce.map.output.compress.codec", LzopCodec.class.getName());
    siteConf.set("mapreduce.map.output.compress.codec", LzoCodec.class.getName());
    StringWriter xml = new StringWriter();
    coreSite.writeXml(xml);
    // Configuration.set would write the new name too.
    String content = xml.toString().replace("OLD_KEY", "mapred.compress.map.output");
    Files.write(directory.resolve("core-site.xml"), content.getBytes(StandardCharsets.UTF_8));
    assertOneProblem(
        createInstalledJvm(), "mapreduce.map.output.compress (or", "move it to mapred-site.xml");
  }

  @Test
  void reportsConflictingLzoCodec() throws Exception {
    siteConf.set("io.compression.codecs", io.airlift.compress.lzo.LzopCodec.class.getName());
    assertOneProblem(
        createInstalledJvm(), "io.airlift.compress.lzo.LzopCodec", LzopCodec.class.getName());
  }

  @Test
  void reportsTaskOptionsThatLoseLibraryPath() throws Exception {
    siteConf.set("mapreduce.admin.reduce.child.java.opts", "-Djava.library.path=" + NATIVE);
    siteConf.set("mapreduce.reduce.java.opts", "-Xmx2g -Djava.library.path=" + directory);
    assertOneProblem(
        createInstalledJvm(), "mapreduce.reduce.java.opts leaves " + NATIVE, "add that directory");
  }

  @Test
  void reportsTaskEnvironmentThatLosesLibraryPath() throws Exception {
    siteConf.set("mapreduce.admin.user.env", "TZ=UTC");
    siteConf.set("mapreduce.reduce.env", "LD_LIBRARY_PATH=" + NATIVE);
    assertOneProblem(
        createInstalledJvm(), "mapreduce.admin.user.env leaves " + NATIVE, "of map tasks");
  }

  @Test
  void reportsSnappyPropertyWithoutItsLibrary() throws Exception {
    siteConf.set("mapreduce.map.java.opts", "-D" + SYSTEM_SNAPPY + "=true");
    runDoctor(new ChildJvm(directory).addClassPath(JAR).setProperty(SYSTEM_SNAPPY, true))
        .assertExitStatus(1)
        .assertPrints(
            "map tasks are told to load libsnappyjava.so",
            HAS_SNAPPY_JAVA ? "snappy-java does not load" : "Problems found: 1");
  }

  @Test
  void reportsSettingThatBreaksRoundTrip() throws Exception {
    siteConf.setBoolean("hadoop.native.lib", false);
    runDoctor(createInstalledJvm())
        .assertExitStatus(1)
        .assertPrints("hadoop.native.lib is false", "fix:");
  }

  private ChildJvm createInstalledJvm() {
    return new ChildJvm(directory).addClassPath(JAR).setProperty("java.library.path", NATIVE);
  }

  private void assertOneProblem(ChildJvm jvm, String... phrases) throws Exception {
    runDoctor(jvm)
        .assertExitStatus(1)
        .assertPrints("fix:", "Problems found: 1")
        .assertPrints(phrases);
  }

  private ChildJvm.Result runDoctor(ChildJvm jvm) throws Exception {
    try (OutputStream out = Files.newOutputStream(directory.resolve("mapred-site.xml"))) {
      siteConf.writeXml(out);
    }
    return jvm.addClassPath(directory).runHadoopJar(Doctor.class);
  }
}
