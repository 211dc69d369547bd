module Main where

import Prelude

import Data.Array (mapMaybe)
import Data.Either (Either(..))
import Data.Foldable (sum)
import Data.Maybe (Maybe(..))
import Data.Tuple (Tuple(..))
import Effect (Effect)
import Effect.Exception (throw)
import Gg (Json(..))
import Gg as Gg
import Gg.Files as Files
import Gg.Views as Views

count :: Json -> Maybe Number
count order = case Gg.field "count" order of
  Just (JNumber number) -> Just number
  _ -> Nothing

main :: Effect Unit
main = do
  file <- Files.readFile "orders.json" {}
  case Gg.parseJson file.contents of
    Right (JArray orders) ->
      Views.openText "json" (Gg.printJson (JObject [ Tuple "total" (JNumber (sum (mapMaybe count orders))) ]))
    _ -> throw "orders.json holds no array"
