const url = new URL("../b/./c d?x=1&y=é#top", "HTTPS://user:pw@Example.COM:443/a/z/index.html");
console.log(url.href, url.origin, url.host, url.pathname, url.search, url.hash, url.username);
url.searchParams.append("q", "a b&c");
url.searchParams.set("x", "2");
url.port = "8080";
url.hash = "";
console.log(String(url), JSON.stringify({ url }), [...url.searchParams]);
for (const text of ["mailto:a@example.com", "file:///tmp/../a b", "http://[::1]:80", "ssh://git@example.com:22/r.git", "http://a/?", "nope", "http://", "http://a b/"]) {
  console.log(URL.parse(text)?.href, URL.parse(text)?.pathname);
}
console.log(new URL("?n=1", "http://a/b?c#d").href, new URL("//h/p", "http://a/b").href, new URL("", "http://a/b?c#d").href);
const query = new URLSearchParams("?b=%E2%82%AC+1&a&b=%zz");
query.sort();
console.log(query.toString(), query.getAll("b"), query.get("c"), query.size, Object.fromEntries(query));
for (const text of ["http://bücher.de/", "http://0x7f.1/", "https://a.b/c/../d/%2e%2E/e?x=1", "https://a.b:443/c", "https://a.b/c?", "https://a.b//c/.d?q=/"]) {
  const { href, origin, host, pathname, search } = new URL(text);
  console.log(href, origin, host, pathname, search, new URL("/x/y?z=1", text).href);
}
const plain = new URL("/a?b=1", "http://localhost");
plain.pathname = "c d";
plain.searchParams.set("e", "f");
console.log(plain.href, plain.searchParams instanceof URLSearchParams, plain instanceof URL, URL.canParse("/a"));
