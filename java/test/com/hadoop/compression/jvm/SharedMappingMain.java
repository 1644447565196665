package com.hadoop.compression.jvm;

import com.hadoop.compression.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Binds class loaders to hard links of one file, for which dlopen returns a single mapping. */
final class SharedMappingMain {
  private static final String FILE_NAME = System.mapLibraryName("gplcompression");

  private SharedMappingMain() {}

  public static void main(String[] args) throws Exception {
    Path library = Files.copy(ChildJvm.NATIVE.resolve(FILE_NAME), Paths.get(FILE_NAME));
    List<Operation> operations = new ArrayList<>();
    // The two releases have their fields at different offsets.
    for (String release : new String[] {"0.4.15", "0.4.19"}) {
      Path link = Files.createLink(Paths.get(release + "-" + FILE_NAME), library).toAbsolutePath();
      LibraryClassLoader loader =
          new LibraryClassLoader("com\\.hadoop\\..*", Library.getStubDirectory(release)) {
            @Override
            protected String findLibrary(String name) {
              return link.toString();
            }
          };
      Library.LIBRARY_ONLY.initializeThirdPartyClasses(loader);
      operations.addAll(Library.LIBRARY_ONLY.listOperations(loader));
      operations.forEach(Operation::verify);
    }
    if (Library.countMappings() != 1) {
      throw new AssertionError(Library.countMappings() + " mappings; expected 1");
    }
  }
}
