module Main where

import Prelude

import Effect (Effect)
import Gg as Gg
import Gg.Views as Views

main :: Effect Unit
main = do
  Views.openText "before" "the fault"
  Gg.sleep 60000.0 -- FAULT
