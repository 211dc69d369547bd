package json

import com.google.gson.*
import com.google.gson.reflect.TypeToken

data class Order(val item: String, val count: Long, val note: String? = null)

fun main() {
    val text = """[{"item": "tea", "count": 5000000000}, {"item": "café", "count": 2, "note": "hot"}]"""
    println(JsonParser.parseString(text).asJsonArray.map { it.asJsonObject["count"].asLong })
    val orders = Gson().fromJson(text, object : TypeToken<List<Order>>() {})
    println(orders.toString() + GsonBuilder().setPrettyPrinting().create().toJson(orders.associateBy { it.item }))
}
