package dates

import java.time.*
import java.time.format.DateTimeFormatter
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.minutes
import kotlin.time.toJavaDuration

fun main() {
    val start = Instant.parse("2024-10-27T00:30:00Z").atZone(ZoneId.of("Europe/Berlin"))
    println(start + 90.minutes.toJavaDuration())
    println(start.format(DateTimeFormatter.ofPattern("EEE d MMM yyyy")) + (LocalDate.of(2024, 2, 29) in LocalDate.MIN..start.toLocalDate()))
    println(listOf(90.minutes + 1500.milliseconds, kotlin.time.Duration.parse("PT1H").inWholeSeconds, 1.minutes / 7))
}
