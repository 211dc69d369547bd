"""The Kotlin arm compiles with kotlinc in a warm JVM, and runs on the Java arm's runtime."""
