// Which module holds the natives of each class. A module's default export maps a class to its
// members by key: a method's function, or for a static field a function that gives its first value.
// Booleans are 0 and 1, and a constructor returns `this`.

const MODULES = {
  objects: `java.lang.Object java.lang.System java.lang.Throwable java.lang.ref.Reference java.util.Arrays
    java.util.Objects java.lang.reflect.Array jdk.internal.misc.CDS jdk.internal.misc.VM
    jdk.internal.access.SharedSecrets jdk.internal.util.ArraysSupport`,
  classes: "java.lang.Class",
  reflection: `java.lang.reflect.AccessibleObject java.lang.reflect.Field java.lang.reflect.Method
    java.lang.reflect.Constructor`,
  strings: "java.lang.String",
  builders: "java.lang.AbstractStringBuilder java.lang.StringBuilder",
  matcher: "java.util.regex.Pattern java.util.regex.Matcher",
  numbers: `java.lang.Integer java.lang.Long java.lang.Double java.lang.Float java.lang.Character java.lang.Math
    java.lang.StrictMath`,
  sorting: "java.util.ComparableTimSort java.util.TimSort",
  big: "java.math.BigInteger",
  environment: `java.lang.Runtime java.lang.IO jdk.internal.util.StaticProperty java.lang.ClassLoader
    java.util.ServiceLoader java.lang.NullPointerException jdk.internal.reflect.Reflection
    jdk.internal.ref.CleanerFactory java.io.DeleteOnExitHook`,
  time: `java.time.ZoneId java.time.Instant java.time.LocalDate java.time.LocalDateTime java.time.OffsetDateTime
    java.time.ZonedDateTime java.time.format.DateTimeFormatter`,
  formats: "java.util.Formatter",
  locales: `java.nio.charset.Charset java.util.ResourceBundle$ResourceBundleProviderHelper
    sun.util.resources.LocaleData$LocaleDataStrategy sun.util.cldr.CLDRLocaleProviderAdapter`,
  memory: `jdk.internal.misc.Unsafe java.lang.invoke.MethodHandles java.lang.invoke.VarHandle
    jdk.internal.invoke.MhUtil java.util.concurrent.ConcurrentHashMap
    java.util.concurrent.atomic.AtomicReferenceFieldUpdater`,
  threads: `java.lang.Thread java.lang.Thread$ThreadIdentifiers java.util.concurrent.locks.LockSupport
    jdk.internal.vm.ContinuationSupport`,
  executors: `java.util.concurrent.Executors java.util.concurrent.ThreadPoolExecutor java.util.concurrent.ForkJoinTask
    java.util.concurrent.ForkJoinPool java.util.concurrent.FutureTask java.util.concurrent.CompletableFuture
    java.util.concurrent.CountDownLatch`,
  streams: `java.io.UnixFileSystem java.io.FileInputStream java.io.FileOutputStream java.io.RandomAccessFile
    java.io.FileDescriptor java.io.FileCleanable`,
  paths: `java.nio.file.Files sun.nio.fs.UnixNativeDispatcher sun.nio.fs.UnixFileAttributes sun.nio.fs.LinuxFileSystem
    sun.nio.ch.IOUtil sun.nio.ch.NativeThreadSet sun.nio.ch.FileChannelImpl sun.nio.ch.FileDispatcherImpl`,
  readers: "java.io.BufferedReader sun.nio.cs.UTF_8$Decoder sun.nio.cs.UTF_8$Encoder",
  scanner: "java.util.Scanner",
  zip: `java.util.zip.ZipUtils java.util.zip.CRC32 java.util.zip.Adler32 java.util.zip.Inflater
    java.util.zip.Deflater jdk.internal.perf.PerfCounter`,
  digests: "java.security.MessageDigest sun.security.provider.DigestBase java.security.SecureRandom",
  gson: "com.google.gson.JsonParser com.google.gson.JsonObject com.google.gson.internal.UnsafeAllocator",
  xml: "java.util.ResourceBundle jdk.xml.internal.XMLSecurityManager",
  wire: "gg.internal.Wire gg.internal.Membrane",
};

export const NATIVE_MODULES = { __proto__: null };
for (const module in MODULES)
  for (const name of MODULES[module].replaceAll("\n   ", "").split(" ")) NATIVE_MODULES[name] = module;
