"""The Kotlin arm: kotlinc in a warm JVM, on the runtime of the Java arm."""
