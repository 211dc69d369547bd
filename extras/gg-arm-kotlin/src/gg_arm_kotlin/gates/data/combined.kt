import com.google.gson.Gson
import gg.Views
import java.io.File
import java.security.MessageDigest
import java.time.Instant
import java.time.ZoneId
import java.time.format.DateTimeFormatter
import java.util.zip.GZIPInputStream
import java.util.zip.GZIPOutputStream
import kotlin.io.path.Path
import kotlin.io.path.createTempFile
import kotlin.io.path.getPosixFilePermissions
import kotlin.io.path.readText
import kotlin.io.path.writeText

data class Order(val item: String, val count: Long)

fun main() {
    val orders = Gson().fromJson(File("orders.json").readText(), Array<Order>::class.java)
    Views.openText("json", Gson().toJson(mapOf("total" to orders.sumOf { it.count })))

    val log = File("access.log")
    val pairs = Regex("""(\w+)=(\d+)""").findAll(log.readText()).map { it.groupValues }
    Views.openText("regex", pairs.filter { it[1] == "ms" }.joinToString(",") { it[2] })

    val berlin = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.of("Europe/Berlin"))
    val instants = listOf("2024-03-31T00:30:00Z", "2024-03-31T01:30:00Z").map(Instant::parse)
    Views.openText("time_zones", instants.joinToString("\n", transform = berlin::format))

    val unpacked = GZIPInputStream(File("access.log.gz").inputStream()).use { it.readBytes() }
    GZIPOutputStream(File("/tmp/again.gz").outputStream()).use { it.write(unpacked) }
    Views.openText("gzip", unpacked.decodeToString())

    Views.openText("sha256", MessageDigest.getInstance("SHA-256").digest(log.readBytes()).toHexString())

    val notes = createTempFile("notes", ".txt")
    notes.writeText("kept for later")
    Views.openText("temporary_file", notes.readText())

    val bits = Path("run.sh").getPosixFilePermissions().sumOf { 256 shr it.ordinal }
    Views.openText("file_modes", bits.toString(8))
}
