"""The Java arm compiles with javac and TeaVM, and runs the JDK's own class library in QuickJS."""
