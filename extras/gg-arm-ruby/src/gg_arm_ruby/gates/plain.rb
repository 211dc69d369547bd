require "gg" # IMPORT

GG::Views.open_text("plain", "naïve 日本語 🦀")
