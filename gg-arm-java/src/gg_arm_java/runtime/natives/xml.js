// What the JDK's XML parsers load from their own module.

import { dataFile } from "../data.js";
import { create, customise } from "../linker.js";
import { failure } from "../throwing.js";
import { typeNamed } from "../types.js";

const nothingFound = () => null;

/** Returns the English messages of a bundle, which is a class or a file of properties. */
function bundle(name) {
  if (typeNamed(name).header) return create(name);
  const bytes = dataFile(`/${name.replaceAll(".", "/")}.properties`);
  if (!bytes) throw failure("java.lang.UnsupportedOperationException", `the bundle ${name} is not available in gg`);
  const stream = create("java.io.ByteArrayInputStream", "byte[]", bytes);
  return create("java.util.PropertyResourceBundle", "java.io.InputStream", stream);
}

export default {
  // A program cannot call these, and locale data is found another way.
  "java.util.ResourceBundle": { "getBundle(String)": bundle, "getBundle(String,java.util.Locale)": bundle },
  "jdk.xml.internal.XMLSecurityManager": {
    // The JDK's catalogue holds the W3C's DTDs, which gg leaves out.
    "getJDKCatalogResolver()": () =>
      customise("java.lang.Object", {
        "resolveEntity(String,String)": nothingFound,
        "resolve(String,String)": nothingFound,
      }),
  },
};
