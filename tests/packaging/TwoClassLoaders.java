import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads snappy-java from the class path entries in {@code args} twice, and prints each version. */
public final class TwoClassLoaders {
  private TwoClassLoaders() {}

  public static void main(String[] args) throws Exception {
    URL[] entries = new URL[args.length];
    for (int index = 0; index < args.length; index++) {
      entries[index] = new File(args[index]).toURI().toURL();
    }
    ClassLoader[] loaders = {new URLClassLoader(entries, null), new URLClassLoader(entries, null)};
    for (ClassLoader loader : loaders) {
      Class<?> snappy = loader.loadClass("org.xerial.snappy.Snappy");
      snappy.getMethod("compress", String.class).invoke(null, "text");
      Class<?> natives = loader.loadClass("org.xerial.snappy.SnappyNative");
      Object instance = natives.getConstructor().newInstance();
      System.out.println(natives.getMethod("nativeLibraryVersion").invoke(instance));
    }
  }
}
