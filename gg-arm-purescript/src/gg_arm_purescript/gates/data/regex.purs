module Main where

import Prelude

import Data.Array.NonEmpty (catMaybes)
import Data.Array (mapMaybe)
import Data.Maybe (maybe)
import Data.String (Pattern(..), joinWith, stripPrefix)
import Data.String.Regex (match)
import Data.String.Regex.Flags (global)
import Data.String.Regex.Unsafe (unsafeRegex)
import Effect (Effect)
import Gg.Files as Files
import Gg.Views as Views

main :: Effect Unit
main = do
  file <- Files.readFile "access.log" {}
  let pairs = maybe [] catMaybes (match (unsafeRegex "(\\w+)=(\\d+)" global) file.contents)
  Views.openText "regex" (joinWith "," (mapMaybe (stripPrefix (Pattern "ms=")) pairs))
