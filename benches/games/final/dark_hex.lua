-- Hex in which you do not see the other player's stones. If you try a cell that is taken, you learn so, and try again.
-- Black joins the top to the bottom, and White the left to the right.
--
-- Each player has a board that only they see, with their own stones and the enemy stones that they have run into.
-- It is full of tiles from the start, since the other player would see a new tile appear.
local UNTRIED = 3
local GOALS = { { "top", "bottom" }, { "left", "right" } }

return {
  api = 3, game = "board", name = "Dark hex", players = 2,
  grid = "hex", rows = 4, cols = 4, boards = "each",
  faces = { [UNTRIED] = "?" },
  region_colours = { top = "#333333", bottom = "#333333", left = "#eeeeee", right = "#eeeeee" },

  on_start = function(game)
    for _, cell in ipairs(game:cells()) do
      game:set(cell, UNTRIED)
      game:show_to(cell, game:owner(cell))
    end
  end,

  moves = function(game, add)
    for _, tile in ipairs(game:tiles(UNTRIED)) do
      if game:owner(tile) == game:player() then add(tile) end
    end
  end,

  play = function(game, move)
    local me, enemy = game:player(), game:opponent()
    if game:get(game:on_board(enemy, move.to)) == enemy then
      game:set_kind(move.to, enemy)
      game:again()
    else
      game:set_kind(move.to, me)
      if game:joins(move.to, GOALS[me][1], GOALS[me][2]) then game:win("The two sides are joined.") end
    end
  end,
}
