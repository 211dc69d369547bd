"""A Kotlin program fails as it would on a JVM, which the Java arm knows how to describe."""

from gg_arm_java.jvm import locate_timeout, render_failure

__all__ = ["locate_timeout", "render_failure"]
