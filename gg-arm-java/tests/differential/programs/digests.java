import java.security.MessageDigest;

void main() throws Exception {
    var names = "MD2 MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/224 SHA-512/256"
        + " SHA3-224 SHA3-256 SHA3-384 SHA3-512 SHAKE128-256 SHAKE256-512";
    for (String name : names.split(" ")) {
        IO.println(HexFormat.of().formatHex(MessageDigest.getInstance(name).digest(names.repeat(2).getBytes())));
    }
    var digest = MessageDigest.getInstance("SHA-256");
    digest.update(names.getBytes(), 3, 70);
    var copy = (MessageDigest) digest.clone();
    digest.update((byte) 200);
    for (var each : List.of(digest, copy, digest)) {
        IO.println(HexFormat.of().formatHex(each.digest()));
    }
}
