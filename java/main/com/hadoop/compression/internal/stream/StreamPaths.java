package com.hadoop.compression.internal.stream;

import java.io.File;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the path of the file that a stream reads, for error messages. Hadoop gives a codec only the
 * stream and has no API for its path, so this reads the fields of known stream classes. It never
 * calls a stream's {@code toString}, which may print statistics or credentials.
 */
public final class StreamPaths {
  private static final Logger LOG = LoggerFactory.getLogger(StreamPaths.class);

  /** Bounds the number of wrappers, which could form a cycle. */
  private static final int MAX_DEPTH = 16;

  /** By class name, the fields that hold the path or lead to it. The first that exists is used. */
  private static final Map<String, String[]> FIELDS = new HashMap<>();

  static {
    addHadoopClass("fs.ChecksumFileSystem$FSDataBoundedInputStream", "file");
    addHadoopClass("fs.FSInputChecker", "file");
    addHadoopClass("fs.RawLocalFileSystem$LocalFSFileInputStream", "name", "fis");
    addHadoopClass("hdfs.DFSInputStream", "src");
    addHadoopClass("hdfs.web.WebHdfsFileSystem$WebHdfsInputStream", "readRunner");
    addHadoopClass("hdfs.web.WebHdfsFileSystem$ReadRunner", "path");
    addHadoopClass("fs.s3a.S3AInputStream", "uri");
    addHadoopClass("fs.s3a.impl.streams.ObjectInputStream", "uri");
    addHadoopClass("fs.s3a.prefetch.S3APrefetchingInputStream", "inputStream");
    addHadoopClass("fs.s3a.prefetch.S3ARemoteInputStream", "name");
    addHadoopClass("fs.azurebfs.services.AbfsInputStream", "path");
    FIELDS.put("java.io.FileInputStream", new String[] {"path"});
    FIELDS.put(FilterInputStream.class.getName(), new String[] {"in"});
  }

  private StreamPaths() {}

  /** The path, or null if {@code stream} does not reveal one. It uses reflection and no I/O. */
  public static String findPath(InputStream stream) {
    Object current = stream;
    try {
      for (int depth = 0; current != null && depth < MAX_DEPTH; depth++) {
        if (current instanceof Path) {
          return formatPath((Path) current);
        }
        if (current instanceof String || current instanceof File) {
          return current.toString();
        }
        current = unwrap(current);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // The error that is being reported matters more than its path.
      LOG.debug("Cannot find the path of a {}", stream.getClass().getName(), e);
    }
    return null;
  }

  /** The path without a {@code user:password@} part, which older S3A versions accept. */
  public static String formatPath(Path path) {
    URI uri = path.toUri();
    String authority = uri.getAuthority();
    int hostStart = authority == null ? 0 : authority.lastIndexOf('@') + 1;
    return hostStart > 0 && authority.lastIndexOf(':', hostStart) >= 0
        ? uri.getScheme() + "://" + authority.substring(hostStart) + uri.getPath()
        : path.toString();
  }

  private static void addHadoopClass(String className, String... fieldNames) {
    FIELDS.put("org.apache.hadoop." + className, fieldNames);
  }

  private static Object unwrap(Object owner) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      if (type == FSDataInputStream.class) {
        return ((FSDataInputStream) owner).getWrappedStream();
      }
      for (String name : FIELDS.getOrDefault(type.getName(), new String[0])) {
        for (Field field : type.getDeclaredFields()) {
          if (field.getName().equals(name)) {
            return readField(owner, field);
          }
        }
      }
    }
    return null;
  }

  private static Object readField(Object owner, Field field) throws ReflectiveOperationException {
    boolean hasModules = !System.getProperty("java.specification.version").startsWith("1.");
    if (hasModules && field.getDeclaringClass().getClassLoader() == null) {
      return readInheritedField(owner, field);
    }
    field.setAccessible(true);
    return field.get(owner);
  }

  /** From Java 9, a JDK class's field is accessible only if protected, and through a subclass. */
  private static Object readInheritedField(Object owner, Field field)
      throws ReflectiveOperationException {
    Class<?> subclass = owner.getClass();
    if (subclass.getClassLoader() == null) {
      return null;
    }
    Method privateLookupIn =
        MethodHandles.class.getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class);
    MethodHandles.Lookup lookup =
        (MethodHandles.Lookup) privateLookupIn.invoke(null, subclass, MethodHandles.lookup());
    try {
      return lookup.findGetter(subclass, field.getName(), field.getType()).invoke(owner);
    } catch (Throwable e) {
      throw new ReflectiveOperationException(e);
    }
  }
}
