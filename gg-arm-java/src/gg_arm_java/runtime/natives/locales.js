// Finding locale data and charsets, without the modules and services that the JDK finds them by.

import { $, create } from "../linker.js";
import { failure } from "../throwing.js";

// library.txt lists the data of the same languages.
const LANGUAGES = ["", "de", "en", "es", "fr", "it", "ja", "ko", "pt", "zh"];

export default {
  "java.nio.charset.Charset": { "defaultCharset()": () => $["sun.nio.cs.UTF_8::INSTANCE_r"] },
  "java.util.ResourceBundle$ResourceBundleProviderHelper": {
    "newResourceBundle(Class)": (mirror) => create(mirror.reflects.name),
  },
  "sun.util.resources.LocaleData$LocaleDataStrategy": {
    "getResourceBundleProviderType(String,java.util.Locale)": () => null,
  },
  "sun.util.cldr.CLDRLocaleProviderAdapter": {
    "isSupportedProviderLocale(java.util.Locale,java.util.Set)"(locale) {
      if (LANGUAGES.includes(locale["getLanguage()"]())) return 1;
      throw failure(
        "java.lang.UnsupportedOperationException",
        `the data of the locale ${locale["toString()"]()} is not available in gg`,
      );
    },
  },
};
