import gg.Files

fun text() = Files.readFile(oops).contents // FAULT
