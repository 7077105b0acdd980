-- Black joins the top to the bottom, and White the left to the right. There is no swap.
local GOALS = { { "top", "bottom" }, { "left", "right" } }

return {
  api = 3, game = "board", name = "Hex", players = 2,
  grid = "hex", rows = 7, cols = 7,
  region_colours = { top = "#333333", bottom = "#333333", left = "#eeeeee", right = "#eeeeee" },

  moves = function(game, add)
    add("empty")
  end,

  play = function(game, move)
    local me = game:player()
    game:set(move.to, me)
    if game:joins(move.to, GOALS[me][1], GOALS[me][2]) then game:win("The two sides are joined.") end
  end,
}
